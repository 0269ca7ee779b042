// What touching pieces obliges a player to play (FIDE 4.3 to 4.5).

#ifndef CORE_GAME_STATE_MOVES_OWED_H_
#define CORE_GAME_STATE_MOVES_OWED_H_

#include <vector>

#include "core/variants/situation.h"

namespace arbiter {

// The moves left to a player who has touched these pieces; empty if any legal move will do.
std::vector<Move> MovesOwed(const Situation& position, const std::vector<Square>& touched);

// Whether a player who has touched these pieces may not play the legal `move`.
bool BreaksTouchMove(const Situation& position, const std::vector<Square>& touched, Move move);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_MOVES_OWED_H_
