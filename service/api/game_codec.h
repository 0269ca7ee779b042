// A game, from core to the API.

#ifndef SERVICE_API_GAME_CODEC_H_
#define SERVICE_API_GAME_CODEC_H_

#include "absl/status/status.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/ruling.h"
#include "core/game/state/state.h"
#include "core/rules/mate_oracle.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// Errors name fields inside "include".
absl::Status CheckInclude(const v1::Include& include);

// What it takes to show a game, besides its state.
struct Showing {
  absl::Time time;
  ByColor<std::vector<size_t>> actions;
  std::vector<size_t> arbiter_actions;
};
// `time` is no earlier than the game's latest event.
Showing Show(const GameState& state, const v1::Include& include, absl::Time time,
             MateOracle& oracle);

// As the API's `Game`. `include` must have been checked.
void Write(const GameState& state, const v1::Include& include, const Showing& showing,
           WireWriter& out);

}  // namespace arbiter

#endif  // SERVICE_API_GAME_CODEC_H_
