#ifndef CORE_GAME_SPINE_SETTLE_H_
#define CORE_GAME_SPINE_SETTLE_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// The one step after time has passed and after every event. From what is recorded it derives the
// rest: which breaches have lapsed, whether the board or a flag ends the game, whether play is
// stopped, whose clock runs and who keeps score. `board_changed` is false only if the position,
// and whether the last move is open to objection, are as they were at the last call.
void Settle(Hearing& hearing, bool board_changed);

// How the board, as it stands, will end the game at the next `Settle`; or `kNone`.
Termination EndingOnTheBoard(const Hearing& hearing);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_SETTLE_H_
