// The bytes of a game's state. Stored tokens must open for ever: see frozen/ and later.proto.

#ifndef SERVICE_TOKEN_STATE_FORMAT_H_
#define SERVICE_TOKEN_STATE_FORMAT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/game/state/state.h"

namespace arbiter {

// Appends the state in format 1 if that can hold it, so that older replicas can read it, and
// otherwise in format 2. Returns the format.
int AppendState(const GameState& state, std::string& out);

// `UNAVAILABLE` if a later release wrote it. Whatever it returns is safe to rule on, even if
// forged.
absl::StatusOr<GameState> ReadState(int format, std::string_view bytes);
// The same into `state`, which must be as newly made.
absl::Status ReadState(int format, std::string_view bytes, GameState& state);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_STATE_FORMAT_H_
