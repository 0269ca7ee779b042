// Touch-move (FIDE 4.2 to 4.8).

#ifndef CORE_GAME_OVER_THE_BOARD_TOUCH_H_
#define CORE_GAME_OVER_THE_BOARD_TOUCH_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::Touch& action);
Ruling Hear(Hearing& hearing, const event::ClaimTouchMove& action);

}  // namespace arbiter

#endif  // CORE_GAME_OVER_THE_BOARD_TOUCH_H_
