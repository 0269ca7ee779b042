// The arbiter's say over the result itself.

#ifndef CORE_GAME_RESULTS_H_
#define CORE_GAME_RESULTS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearDeclaration(Hearing& hearing, const event::DeclareResult& action);
Ruling HearReopening(Hearing& hearing, const event::Reopen& action);

// In a game that ended by a move which only an electronic board showed.
Ruling CorrectMisreadEnding(Hearing& hearing, const event::CorrectPosition& action);

}  // namespace arbiter

#endif  // CORE_GAME_RESULTS_H_
