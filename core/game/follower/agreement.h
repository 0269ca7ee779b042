// How far the accounts agree, and so what the referee may be told.

#ifndef CORE_GAME_FOLLOWER_AGREEMENT_H_
#define CORE_GAME_FOLLOWER_AGREEMENT_H_

#include <span>
#include <vector>

#include "core/game/follower/following.h"

namespace arbiter {

// The best account and its rivals.
std::span<const Account> Contenders(const Following& following);

// The best account, or a rival of it that leaves the game's plies as they are.
const Account& Lead(const Following& following);

struct Agreement {
  const Account& lead;
  Plies line;     // What the game should have after its final plies.
  PlySet unsure;  // The plies of `lead` that some rival makes otherwise.
  // More plies were played than `line` has, and the next frame is not expected to tell which.
  bool is_stuck = false;
};

// With `assume`, it goes on by the leading account where it would be stuck.
Agreement Agree(const Following& following, bool assume);

// The index after the run of doubtful plies that follows index `after`, or 0 if there is none. Both
// sides may be in doubt, or only one.
int EndOfDoubt(const PlySet& doubtful, int after);

// The moves that could be the game's next, where it is stuck.
std::vector<Move> Candidates(const Following& following, Effort& effort);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_AGREEMENT_H_
