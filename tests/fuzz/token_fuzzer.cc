#include <random>

#include "core/game/game.h"
#include "core/game/game_pgn.h"
#include "core/game/view.h"
#include "service/token/state_format.h"
#include "service/token/token.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random_events.h"

namespace arbiter {

// Anyone can forge an unsigned token's checksum, so the state inside is fuzzed directly, and must
// be safe to play on. Input that is no state seeds a real game, whose state it then corrupts.
void Fuzz(std::string_view input) {
  OpenToken(input, Keyring()).IgnoreError();
  std::mt19937 random(static_cast<uint32_t>(std::hash<std::string_view>()(input.substr(0, 2))));
  MateOracle oracle({.node_budget = 300, .total_nodes = 5000});
  absl::StatusOr<GameState> state = ReadState(1 + static_cast<int>(input.size() % 2), input);
  if (!state.ok()) {
    Game real = Game::Start(RandomGameOptions(random), oracle);
    for (int i = 0; i < 25; ++i)
      real.Apply(RandomEvent(real.state(), random), oracle).IgnoreError();
    std::string bytes;
    const int format = AppendState(real.state(), bytes);
    ARBITER_DCHECK(ReadState(format, bytes).ok());
    for (size_t i = 2; i + 2 < input.size(); i += 3) {
      bytes[(static_cast<uint8_t>(input[i]) * 256U + static_cast<uint8_t>(input[i + 1])) %
            bytes.size()] = input[i + 2];
    }
    state = ReadState(format, bytes);
  }
  if (!state.ok()) return;
  Game game(*state);
  for (int i = 0; i < 15; ++i) game.Apply(RandomEvent(game.state(), random), oracle).IgnoreError();
  ToPgn(game.state());
  ViewOf(game.state());
  SealToken(game.state(), Keyring());
}

}  // namespace arbiter
