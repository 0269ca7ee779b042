// Games and rulings, from core to the API.

#ifndef SERVICE_API_GAME_CODEC_H_
#define SERVICE_API_GAME_CODEC_H_

#include "absl/status/status.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/ruling.h"
#include "core/game/state/state.h"
#include "core/rules/mate_oracle.h"

namespace arbiter {

// Errors name fields inside "include".
absl::Status CheckInclude(const v1::Include& include);

void Encode(Ruling&& ruling, v1::Ruling* out);
// The game as it shows at `time`, which is no earlier than its latest event.
void Encode(const GameState& state, const v1::Include& include, absl::Time time, MateOracle& oracle,
            v1::Game* out);

}  // namespace arbiter

#endif  // SERVICE_API_GAME_CODEC_H_
