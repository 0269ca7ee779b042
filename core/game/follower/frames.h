// A frame is the placement of the pieces that an electronic board reports at one moment.

#ifndef CORE_GAME_FOLLOWER_FRAMES_H_
#define CORE_GAME_FOLLOWER_FRAMES_H_

#include <optional>
#include <string>

#include "core/board/board.h"

namespace arbiter {

// The squares on which two boards differ.
inline SquareSet Differences(const Board& a, const Board& b) {
  SquareSet differing = a.pieces(Color::kWhite) ^ b.pieces(Color::kWhite);
  for (const Role role : kRoles) differing |= a.pieces(role) ^ b.pieces(role);
  return differing;
}

// Where `frame` shows a piece that `board` does not have there.
inline SquareSet Strays(const Board& board, const Board& frame) {
  return Differences(board, frame) & frame.occupied();
}

// Where `board` has a piece and `frame` shows none.
inline SquareSet Missing(const Board& board, const Board& frame) {
  return board.occupied() - frame.occupied();
}

// Whether `frame` is much more like `board` when it is turned by 180 degrees.
bool IsTurnedRound(const Board& board, const Board& frame);

// Both kings in the centre, which tells an electronic board the result.
struct KingsSignal {
  std::optional<Color> winner;
};
std::optional<KingsSignal> ReadKingsSignal(const Board& frame);

// "e2, e5".
std::string ListOf(SquareSet squares);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_FRAMES_H_
