// The arbiter's say over the result itself.

#ifndef CORE_GAME_RESULTS_H_
#define CORE_GAME_RESULTS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearDeclaration(Hearing& hearing, const event::DeclareResult& action);
Ruling HearReopening(Hearing& hearing, const event::Reopen& action);

}  // namespace arbiter

#endif  // CORE_GAME_RESULTS_H_
