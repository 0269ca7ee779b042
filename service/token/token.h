// The state token, whose frame is the same in every format:
//   format (1 byte), signed (1), total length (4), the state, [signature (20)], CRC-32C (4).
// The length catches every truncation and the CRC every flipped bit; only the signature stops a
// deliberate change.

#ifndef SERVICE_TOKEN_TOKEN_H_
#define SERVICE_TOKEN_TOKEN_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/game/state/state.h"
#include "service/token/keyring.h"

namespace arbiter {

std::string SealToken(const GameState& state, const Keyring& keys);
// `UNAVAILABLE` for an intact token that a later release wrote.
absl::StatusOr<GameState> OpenToken(std::string_view token, const Keyring& keys);
// The same into `state`, which must be as newly made.
absl::Status OpenToken(std::string_view token, const Keyring& keys, GameState& state);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_TOKEN_H_
