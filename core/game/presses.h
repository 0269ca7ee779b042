// Completing a move (FIDE 6.2).

#ifndef CORE_GAME_PRESSES_H_
#define CORE_GAME_PRESSES_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearPress(Hearing& hearing, const event::PressClock& action);

// Records the press that `mover` owes, with all that it earns.
void RecordPress(GameState& state, Color mover, absl::Duration lag);

// Completes the move that `mover` has just made, without waiting to be told of the press.
void ImplyPress(GameState& state, Color mover);

}  // namespace arbiter

#endif  // CORE_GAME_PRESSES_H_
