// Telling the referee what the board has shown.

#ifndef CORE_GAME_FOLLOWER_TELLING_H_
#define CORE_GAME_FOLLOWER_TELLING_H_

#include "core/game/follower/following.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

// Makes `line` the game's plies after its final ones, as far as the referee takes them. It must
// differ from those told, and play must not be stopped.
Ruling Tell(Hearing& hearing, Following& following, const Plies& line);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_TELLING_H_
