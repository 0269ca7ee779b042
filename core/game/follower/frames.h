// Which moves lead from a position to the pieces as they now stand.

#ifndef CORE_GAME_FOLLOWER_FRAMES_H_
#define CORE_GAME_FOLLOWER_FRAMES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "core/board/position.h"

namespace arbiter {

// The squares on which two boards differ.
SquareSet Differences(const Board& a, const Board& b);

// Whether `seen` is `board`, perhaps with some pieces lifted off.
inline bool IsPartOf(const Board& seen, const Board& board) {
  return !(Differences(seen, board) & seen.occupied());
}

// Every series of `plies` legal moves, one or two, that leaves exactly `seen`.
std::vector<std::vector<Move>> LinesTo(const Position& position, const Board& seen, int plies);

// Whether `seen` is a legal move half made: pieces lifted or sliding, the king castled before its
// rook, a pawn not yet exchanged on the last rank, or one taken en passant and not yet removed.
bool ShowsMoveUnderWay(const Position& position, const Board& seen);

// The one legal move whose piece `seen` shows on its new square, while others are lifted.
std::optional<Move> MoveShownInPart(const Position& position, const Board& seen);

// Electronic boards are told the result by setting both kings in the centre: on light squares if
// White won, on dark ones if Black did, and on one of each for a draw.
struct KingsSignal {
  std::optional<Color> winner;
};
std::optional<KingsSignal> ReadKingsSignal(const Board& seen);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_FRAMES_H_
