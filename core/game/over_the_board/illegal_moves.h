// Claiming and penalising illegal moves (FIDE 7.5, A.5.2).

#ifndef CORE_GAME_OVER_THE_BOARD_ILLEGAL_MOVES_H_
#define CORE_GAME_OVER_THE_BOARD_ILLEGAL_MOVES_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// Puts right an open breach other than touch-move, with its penalty if it was completed.
Ruling UpholdIllegalMove(Hearing& hearing, const Irregularity& breach);

}  // namespace arbiter

#endif  // CORE_GAME_OVER_THE_BOARD_ILLEGAL_MOVES_H_
