// Games and rulings, from core to the API.

#ifndef SERVICE_API_GAME_CODEC_H_
#define SERVICE_API_GAME_CODEC_H_

#include "absl/status/status.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/ruling.h"
#include "core/game/state/state.h"

namespace arbiter {

// Errors name fields inside "include".
absl::Status CheckInclude(const v1::Include& include);

void Encode(Ruling&& ruling, v1::Ruling* out);
void Encode(const GameState& state, const v1::Include& include, v1::Game* out);

}  // namespace arbiter

#endif  // SERVICE_API_GAME_CODEC_H_
