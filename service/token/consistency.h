#ifndef SERVICE_TOKEN_CONSISTENCY_H_
#define SERVICE_TOKEN_CONSISTENCY_H_

#include "absl/status/status.h"
#include "core/game/state/state.h"

namespace arbiter {

// Whether the parts of a state fit together, so that it is safe to rule on. It does not replay the
// game; `History::IsSound` does.
bool IsConsistent(const GameState& state);

// The error for a token whose state is not.
absl::Status NotAGame();

}  // namespace arbiter

#endif  // SERVICE_TOKEN_CONSISTENCY_H_
