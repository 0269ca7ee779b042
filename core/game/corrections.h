// Interruptions and the arbiter's corrections (FIDE 6.10, 6.11, 7.6).

#ifndef CORE_GAME_CORRECTIONS_H_
#define CORE_GAME_CORRECTIONS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearStop(Hearing& hearing, const event::StopClocks& action);
Ruling HearResumption(Hearing& hearing, const event::ResumeClocks& action);
Ruling HearClockCorrection(Hearing& hearing, const event::CorrectClock& action);
Ruling HearPositionCorrection(Hearing& hearing, const event::CorrectPosition& action);

}  // namespace arbiter

#endif  // CORE_GAME_CORRECTIONS_H_
