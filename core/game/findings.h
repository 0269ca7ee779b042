// What an arbiter finds to have happened, having come after it.

#ifndef CORE_GAME_FINDINGS_H_
#define CORE_GAME_FINDINGS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearTouchFinding(Hearing& hearing, const event::ReportTouch& action);
Ruling HearIllegalMoveFinding(Hearing& hearing, const event::ReportIllegalMove& action);
Ruling HearFlagFinding(Hearing& hearing, const event::ReportFlag& action);

}  // namespace arbiter

#endif  // CORE_GAME_FINDINGS_H_
