// A piece that seemed to have landed may still be in a hand: it slides on, or goes back.

#ifndef CORE_GAME_FOLLOWER_REVISIONS_H_
#define CORE_GAME_FOLLOWER_REVISIONS_H_

#include <vector>

#include "core/game/follower/account.h"
#include "core/game/follower/lines.h"

namespace arbiter {

// The accounts in which one of the movable plies of `account` went otherwise, as the strays of
// `frame` suggest. Each has paid for its change, but not yet for the frame.
std::vector<Account> Revisions(const Position& anchor, const Account& account, const Board& frame,
                               Effort& effort);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_REVISIONS_H_
