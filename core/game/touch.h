// Touch-move (FIDE 4.2 to 4.8).

#ifndef CORE_GAME_TOUCH_H_
#define CORE_GAME_TOUCH_H_

#include <vector>

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearTouch(Hearing& hearing, const event::Touch& action);
Ruling HearAdjustment(Hearing& hearing, const event::Adjust& action);
Ruling HearTouchMoveClaim(Hearing& hearing, const event::ClaimTouchMove& action);

// The moves left to a player who has touched these pieces; empty if any legal move will do.
std::vector<Move> MovesOwed(const Situation& position, const std::vector<Square>& touched);

// Binds the side to move, which has touched nothing, to a move that it declared (FIDE 9.5.3).
void BindTo(GameState& state, Move move);

}  // namespace arbiter

#endif  // CORE_GAME_TOUCH_H_
