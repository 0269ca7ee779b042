// Reads the sequence of frames. It keeps the most plausible accounts of them, with a cost for each
// oddity, and knows nothing of the referee.

#ifndef CORE_GAME_FOLLOWER_DECODER_H_
#define CORE_GAME_FOLLOWER_DECODER_H_

#include "absl/time/time.h"
#include "core/game/follower/following.h"

namespace arbiter {

// A piece that has stood for longer than this has been released.
inline constexpr absl::Duration kTimeToMakeAMove = absl::Seconds(10);

// Carries every account on to `frame`, in each way that it could have got there.
void ReadFrame(Following& following, const Board& frame, absl::Time time, Effort& effort);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_DECODER_H_
