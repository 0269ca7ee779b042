// A king that is set in the centre to signal the result can look like a legal move.

#ifndef CORE_GAME_FOLLOWER_SIGNAL_H_
#define CORE_GAME_FOLLOWER_SIGNAL_H_

#include <optional>

#include "core/game/follower/following.h"

namespace arbiter {

// Whether `move` by `mover` took the king to where the signal in `frame` has it.
bool IsStepOfSignal(Color mover, Move move, const Board& frame);

// Whether the game's last ply was evidently such a step, when `frame` first shows the signal at
// `time`: it came after a pause, and the other king followed it at once.
bool LastPlyBeganSignal(const Following& following, const Board& frame, absl::Time time);

// Takes such a step off the end of the leading account and returns it, if the referee has not been
// told of it or `even_if_told`.
std::optional<Move> StrikeStepOfSignal(Following& following, const Board& frame, bool even_if_told);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_SIGNAL_H_
