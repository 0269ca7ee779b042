// Turns what the follower knows into what a game's state holds, and back.

#ifndef CORE_GAME_FOLLOWER_MEMORY_H_
#define CORE_GAME_FOLLOWER_MEMORY_H_

#include <optional>

#include "core/game/follower/following.h"
#include "core/game/state/board_memory.h"

namespace arbiter {

// How many of the accounts, from the best on, fit into a token's share.
int AccountsThatFit(const Following& following);

// It leaves unset what says how the game stands to the board.
BoardMemory Pack(const Following& following);

// It leaves `told` empty. Only a forged memory gives nothing.
std::optional<Following> Unpack(const BoardMemory& memory, Variant variant, Effort& effort);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_MEMORY_H_
