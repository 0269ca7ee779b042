// The claim to a draw in the last two minutes (FIDE III.5).

#ifndef CORE_GAME_QUICKPLAY_H_
#define CORE_GAME_QUICKPLAY_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearQuickplayClaim(Hearing& hearing, const event::ClaimQuickplayDraw& action);

}  // namespace arbiter

#endif  // CORE_GAME_QUICKPLAY_H_
