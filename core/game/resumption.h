#ifndef CORE_GAME_RESUMPTION_H_
#define CORE_GAME_RESUMPTION_H_

#include "core/game/game.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

// Takes over the history and the times of a game that began elsewhere.
void BringIn(Hearing& hearing, const Resumption& game);

}  // namespace arbiter

#endif  // CORE_GAME_RESUMPTION_H_
