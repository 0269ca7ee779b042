// Making a move, legal or not (FIDE 3, 4.7).

#ifndef CORE_GAME_MOVES_H_
#define CORE_GAME_MOVES_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearMove(Hearing& hearing, const event::MakeMove& action);

// Puts the legal `move` on the board for the player to move. Online, that also presses the clock.
Ruling PlayMove(Hearing& hearing, Move move, absl::Duration lag = kNoTime, bool two_hands = false);

}  // namespace arbiter

#endif  // CORE_GAME_MOVES_H_
