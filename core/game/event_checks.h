// Telling a malformed event from one that gets a ruling.

#ifndef CORE_GAME_EVENT_CHECKS_H_
#define CORE_GAME_EVENT_CHECKS_H_

#include "absl/status/status.h"
#include "core/game/state/event.h"
#include "core/game/state/state.h"

namespace arbiter {

// Fails if no event may be as early as `time`.
absl::Status CheckTime(const GameState& state, absl::Time time);

absl::Status CheckEvent(const GameState& state, const Event& event);

}  // namespace arbiter

#endif  // CORE_GAME_EVENT_CHECKS_H_
