// The deadline for each first move, while the clocks wait.

#ifndef CORE_GAME_SPINE_FIRST_MOVES_H_
#define CORE_GAME_SPINE_FIRST_MOVES_H_

#include <optional>

#include "core/game/spine/hearing.h"

namespace arbiter {

// When the side to move will have missed it, if it is running.
std::optional<absl::Time> FirstMoveDeadline(const GameState& state);

void SpendFirstMoveTime(GameState& state, absl::Duration elapsed);
void EndIfFirstMoveIsMissed(Hearing& hearing);

// Whether the game must be played, as in a tournament: no player may abort it, even by leaving.
bool MustBePlayed(const GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_FIRST_MOVES_H_
