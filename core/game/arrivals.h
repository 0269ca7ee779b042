// A move that races its flag.

#ifndef CORE_GAME_ARRIVALS_H_
#define CORE_GAME_ARRIVALS_H_

#include <string>

#include "core/game/hearing.h"

namespace arbiter {

// Before flags are judged: weighs the lag of the move in `event`, or notes that a real clock's
// reading comes with it.
void NoteArrival(Hearing& hearing, const Event& event);

// In a finished game: remembers the first move to come after its player's flag. Returns a sentence
// that says so, after a space, or nothing.
Wording RememberLateMove(Hearing& hearing, const Event& event);

}  // namespace arbiter

#endif  // CORE_GAME_ARRIVALS_H_
