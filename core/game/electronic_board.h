// Following a game by what an electronic board sees. The plies that its last change showed stay
// open to revision: a piece may be slid on, and castling may begin with the rook.

#ifndef CORE_GAME_ELECTRONIC_BOARD_H_
#define CORE_GAME_ELECTRONIC_BOARD_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearBoard(Hearing& hearing, const event::SeeBoard& action);

}  // namespace arbiter

#endif  // CORE_GAME_ELECTRONIC_BOARD_H_
