#ifndef CORE_GAME_SPINE_PRONOUNCE_H_
#define CORE_GAME_SPINE_PRONOUNCE_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// Closes the hearing, and gives its ruling: what the procedure `found`, then all that follows from
// it. That is a reply which was waiting for its move, and any ending.
Ruling Pronounce(Hearing& hearing, Ruling&& found);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PRONOUNCE_H_
