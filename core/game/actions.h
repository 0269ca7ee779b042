// What a player or the arbiter could do now. Each action is tried on a copy of the game, so the
// list cannot disagree with the referee.

#ifndef CORE_GAME_ACTIONS_H_
#define CORE_GAME_ACTIONS_H_

#include <cstddef>
#include <vector>

#include "absl/time/time.h"
#include "core/game/state/state.h"
#include "core/rules/mate_oracle.h"

namespace arbiter {

// The actions, by their index in `Action`, that the player could send at `time` in their own words
// and not be refused. `time` must be one that an event may have. The work is charged to `oracle`.
std::vector<size_t> OpenActions(const GameState& state, Color player, absl::Time time,
                                MateOracle& oracle);

// The same for the arbiter. Ticks and a board's frames are left out, as no person sends them.
std::vector<size_t> OpenActionsOfArbiter(const GameState& state, absl::Time time,
                                         MateOracle& oracle);

}  // namespace arbiter

#endif  // CORE_GAME_ACTIONS_H_
