// Moves sent before their turn. No ruling names one until it is played.

#ifndef CORE_GAME_PREMOVES_H_
#define CORE_GAME_PREMOVES_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearPremove(Hearing& hearing, const event::Premove& action);

// If the turn of the waiting premove has come, plays it and adds it to `ruling`, or drops it.
// Returns whether it was played.
bool PlayPremove(Hearing& hearing, Ruling& ruling);

}  // namespace arbiter

#endif  // CORE_GAME_PREMOVES_H_
