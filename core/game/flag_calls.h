// Telling the referee that time has passed, or that a flag is down.

#ifndef CORE_GAME_FLAG_CALLS_H_
#define CORE_GAME_FLAG_CALLS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearTick(Hearing& hearing, const event::Tick& action);

Ruling HearFlagClaim(Hearing& hearing, const event::ClaimFlag& action);

}  // namespace arbiter

#endif  // CORE_GAME_FLAG_CALLS_H_
