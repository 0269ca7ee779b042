// Giving up time before the first move, as in an arena tournament.

#ifndef CORE_GAME_BERSERK_H_
#define CORE_GAME_BERSERK_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearBerserk(Hearing& hearing, const event::Berserk& action);

}  // namespace arbiter

#endif  // CORE_GAME_BERSERK_H_
