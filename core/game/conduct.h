// Conduct, absence and giving up (FIDE 5.1.2, 6.7, 11, 12.9).

#ifndef CORE_GAME_CONDUCT_H_
#define CORE_GAME_CONDUCT_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearMisconduct(Hearing& hearing, const event::ReportConduct& action);
Ruling HearSpectatorReport(Hearing& hearing, const event::ReportSpectator& action);
Ruling HearAbsence(Hearing& hearing, const event::ReportAbsence& action);
Ruling HearResignation(Hearing& hearing, const event::Resign& action);
Ruling HearAbandonment(Hearing& hearing, const event::Abandon& action);

}  // namespace arbiter

#endif  // CORE_GAME_CONDUCT_H_
