// The arbiter's answers to the questions of referrals.h.

#ifndef CORE_GAME_DECISIONS_H_
#define CORE_GAME_DECISIONS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearDecision(Hearing& hearing, const event::Decide& action);

}  // namespace arbiter

#endif  // CORE_GAME_DECISIONS_H_
