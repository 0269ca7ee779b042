// Interruptions and the arbiter's corrections (FIDE 6.10, 6.11, 7.6).

#ifndef CORE_GAME_COMMON_CORRECTIONS_H_
#define CORE_GAME_COMMON_CORRECTIONS_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::CorrectPosition& action);

}  // namespace arbiter

#endif  // CORE_GAME_COMMON_CORRECTIONS_H_
