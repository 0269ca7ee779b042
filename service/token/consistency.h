#ifndef SERVICE_TOKEN_CONSISTENCY_H_
#define SERVICE_TOKEN_CONSISTENCY_H_

#include "core/game/state/state.h"

namespace arbiter {

// Whether the parts of a state fit together, so that it is safe to rule on. It does not replay the
// game; `History::IsSound` does.
bool IsConsistent(const GameState& state);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_CONSISTENCY_H_
