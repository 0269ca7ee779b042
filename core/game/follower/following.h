// All that the follower knows of a board, and its way into and out of the game's state.

#ifndef CORE_GAME_FOLLOWER_FOLLOWING_H_
#define CORE_GAME_FOLLOWER_FOLLOWING_H_

#include <vector>

#include "absl/time/time.h"
#include "core/game/follower/account.h"
#include "core/game/follower/lines.h"
#include "core/game/state/state.h"

namespace arbiter {

struct Following {
  int final_plies = 0;            // Of the game's. No board changes these.
  Position anchor;                // After them.
  Plies told;                     // The game's plies since.
  Board frame;                    // The latest.
  absl::Time landed_at;           // When the leading account last changed its line.
  std::vector<Account> accounts;  // At least one, and the best first.
  // The pieces that still stand as they did before somebody changed the game's position.
  SquareSet to_put_back;
  // What touch-move bound the side to move to after `touched_at` plies, should its piece go back.
  std::vector<Square> touched;
  int touched_at = 0;
};

// The game must be of chess, in a position that is not illegal. Whatever has been done to it since
// the last frame prevails.
Following Recall(GameState& state, Effort& effort);

// Makes final the plies that can be, and keeps as many accounts as a token has room for.
void Keep(Following following, GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_FOLLOWING_H_
