// The shape of a position, in a few bit operations. The `Looks` tests only decide whether a proof
// is worth attempting, so they can cost a proof but never make a wrong one.

#ifndef CORE_WINNABILITY_STRUCTURE_H_
#define CORE_WINNABILITY_STRUCTURE_H_

#include <span>

#include "core/board/board.h"

namespace arbiter {

// A slider passes only squares it could also stop on, so single steps give its whole range.
inline SquareSet Steps(Piece piece, SquareSet from) {
  switch (piece.role) {
    case Role::kPawn:
      return PawnSteps(piece.color, from);
    case Role::kKnight:
      return KnightSteps(from);
    case Role::kBishop:
      return DiagonalSteps(from);
    case Role::kRook:
      return StraightSteps(from);
    default:
      return KingSteps(from);
  }
}

// All that repeated steps reach from `from` without entering `barred`.
template <typename Step>
SquareSet Flood(SquareSet from, SquareSet barred, Step step) {
  for (SquareSet fresh = from; fresh; from |= fresh) fresh = step(fresh) - barred - from;
  return from;
}

// All that `piece` reaches in that way.
inline SquareSet RegionOf(Piece piece, SquareSet from, SquareSet barred) {
  return Flood(from, barred, [piece](SquareSet squares) { return Steps(piece, squares); });
}

// The pieces that are neither pawn nor king.
inline SquareSet Officers(const Board& board) {
  return board.occupied() - board.pieces(Role::kPawn) - board.pieces(Role::kKing);
}

// Whether each square of `squares` can be given a piece of its own from `fillers`, as far as
// Hall's condition shows on single squares and on the whole set.
inline bool CanFill(SquareSet squares, std::span<const SquareSet> fillers) {
  SquareSet filled;
  int useful = 0;
  for (const SquareSet filler : fillers) {
    filled |= filler;
    useful += filler & squares ? 1 : 0;
  }
  return !(squares - filled) && useful >= squares.size();
}

// The pawns of both sides that stand head to head.
inline SquareSet RammedPawns(const Board& board) {
  const SquareSet black = board.pieces(Color::kWhite, Role::kPawn).shifted(8) &
                          board.pieces(Color::kBlack, Role::kPawn);
  return black | black.shifted(-8);
}

// Those of `squares` with none of `obstacles` ahead on their file, as a pawn of `color` sees it.
inline SquareSet Unobstructed(SquareSet squares, Color color, SquareSet obstacles) {
  SquareSet shadow = obstacles.shifted(-Forward(color));
  for (const int ranks : {1, 2, 4}) shadow |= shadow.shifted(-ranks * Forward(color));
  return squares - shadow;
}

// The winner has no free pawn, and no piece that could roam the board.
bool LooksBlocked(const Board& board, Color winner);

// No piece can simply walk up to a rammed pawn and, by taking it, open a file.
bool LooksSealed(const Board& board);

// `color` has little but pawns and a king with hardly a square, and faces no rook or queen.
bool LooksCaged(const Board& board, Color color);

// How many squares the king of `color` could walk to if nothing else moved.
int KingRoom(const Board& board, Color color);

// Some pawns are rammed, or a king is shut in.
bool LooksShut(const Board& board);

// One king is shut in, the other is free, and no other piece but pawns has much room.
bool LooksLikeRace(const Board& board);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_STRUCTURE_H_
