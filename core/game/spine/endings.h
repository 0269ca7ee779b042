// Ending a game by something other than its last move.

#ifndef CORE_GAME_SPINE_ENDINGS_H_
#define CORE_GAME_SPINE_ENDINGS_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

// Ends the game as the board stands. `remark` goes into the ruling, not the outcome.
Ruling End(Hearing& hearing, Outcome outcome, const Wording& remark = {});

// Ends the game by something other than the board. No result rests on an irregular move, so one is
// first taken off the board; then `judge` gives the outcome.
Ruling EndOffTheBoard(Hearing& hearing, std::optional<Color> loser,
                      absl::FunctionRef<Outcome()> judge);

// The same for an outcome that does not depend on the position.
Ruling EndOffTheBoard(Hearing& hearing, Result result, Termination termination,
                      const Article& article, const Wording& wording);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_ENDINGS_H_
