// The check that a game must pass before repair gives it back in any form but its own. It trusts
// neither the writer nor the reader: it reads the output again, and accounts for the input's text.

#ifndef CORE_REVIEW_SAFEGUARD_H_
#define CORE_REVIEW_SAFEGUARD_H_

#include <string_view>

#include "core/review/rewrite.h"

namespace arbiter {

// Whether `pgn` is one game that has all of `game`: each tag, move, number, comment and mark, and
// its result. A move may be spelt otherwise. Whatever else differs must be quoted in a note of
// `changes`, and that note must be in `pgn`.
bool KeepsEverything(const PgnGame& game, Language language, const Changes& changes,
                     std::string_view pgn);

}  // namespace arbiter

#endif  // CORE_REVIEW_SAFEGUARD_H_
