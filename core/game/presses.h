// Completing a move (FIDE 6.2).

#ifndef CORE_GAME_PRESSES_H_
#define CORE_GAME_PRESSES_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearPress(Hearing& hearing, const event::PressClock& action);

}  // namespace arbiter

#endif  // CORE_GAME_PRESSES_H_
