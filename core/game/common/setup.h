// A game that began wrongly (FIDE 7.2, 7.3, A.5.1).

#ifndef CORE_GAME_COMMON_SETUP_H_
#define CORE_GAME_COMMON_SETUP_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// Acts on a report, or a complaint, that came in time.
Ruling UpholdWrongSetup(Hearing& hearing, const event::ReportSetup& action);

}  // namespace arbiter

#endif  // CORE_GAME_COMMON_SETUP_H_
