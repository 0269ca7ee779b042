// The parts of a `Game` that only a page asks for.

#ifndef SERVICE_API_PAGE_CODEC_H_
#define SERVICE_API_PAGE_CODEC_H_

#include "absl/time/time.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/state.h"
#include "core/rules/mate_oracle.h"

namespace arbiter {

// Completes a `Game` that shows `state` at `time`. `include` must have been checked.
void EncodePage(const GameState& state, const v1::Include& include, absl::Time time,
                MateOracle& oracle, v1::Game* out);

}  // namespace arbiter

#endif  // SERVICE_API_PAGE_CODEC_H_
