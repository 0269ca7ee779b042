// What an illegal move does to a real board.

#ifndef CORE_GAME_STATE_DISPLACEMENT_H_
#define CORE_GAME_STATE_DISPLACEMENT_H_

#include <optional>

#include "core/board/attempt.h"
#include "core/board/violation.h"
#include "core/game/state/state.h"

namespace arbiter {

struct Displacement {
  Square from, to;
  Irregularity::Kind kind;
  Situation after;
};

// Nothing if the attempt does not say which piece went where. `violation` is its explanation.
std::optional<Displacement> Reconstruct(const Position& position, const Attempt& attempt,
                                        const Violation& violation);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_DISPLACEMENT_H_
