#ifndef CORE_GAME_SPINE_PRONOUNCE_H_
#define CORE_GAME_SPINE_PRONOUNCE_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// Closes the hearing. What the procedure `found` is followed by all that comes of it, which is any
// reply that was waiting for its move, and any ending; and the whole is put into English.
void Pronounce(Hearing& hearing, Ruling& found);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PRONOUNCE_H_
