#ifndef CORE_GAME_SPINE_MOVE_NOTATION_H_
#define CORE_GAME_SPINE_MOVE_NOTATION_H_

#include <string_view>

#include "core/rules/ruleset.h"

namespace arbiter {

// Whether `text`, which names the legal `move`, does so in `notation`. SAN may lack its marks of
// check and its "=", and may name more of the origin than it needs to.
bool IsWrittenIn(MoveNotation notation, std::string_view text, const Situation& position,
                 Move move);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_MOVE_NOTATION_H_
