// Who must write the moves down (FIDE 8.1, 8.4, A.2).

#ifndef CORE_GAME_STATE_SCOREKEEPING_H_
#define CORE_GAME_STATE_SCOREKEEPING_H_

#include "core/game/state/state.h"

namespace arbiter {

bool MustKeepScore(const GameState& state, Color color);

// Under five minutes, with less than 30 seconds added for each move.
bool InTimePressure(const GameState& state, Color color);

// Notes who has fallen short of time in the current period.
void UpdateScorekeeping(GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_SCOREKEEPING_H_
