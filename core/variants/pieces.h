// How pieces move when kings do not matter: the parts that variants are built from.

#ifndef CORE_VARIANTS_PIECES_H_
#define CORE_VARIANTS_PIECES_H_

#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/board/legal_moves.h"

namespace arbiter {

// Adds the mover's moves onto `targets`, but for castling. En passant goes by the pawn taken. A
// pawn on its first rank may step two, and one on the last becomes any of `promotions`.
void AddPieceMoves(const Position& position, SquareSet targets, MoveList& moves,
                   std::span<const Role> promotions = kPromotionRoles);

// Adds castling. `is_unsafe` is given a square of the king's, and what then stands on the board.
void AddCastling(const Position& position, MoveList& moves,
                 absl::FunctionRef<bool(Square, SquareSet)> is_unsafe);

// Makes a move or a drop, and passes the turn. It names an en passant square whenever a pawn stands
// ready to capture there.
void MovePieces(Setup& setup, Move move);

inline bool HasBareKing(const Board& board, Color color) {
  return !(board.pieces(color) - board.pieces(Role::kKing));
}
inline bool AreOnOneColor(SquareSet squares) {
  return !(squares & kDarkSquares) || !(squares - kDarkSquares);
}
// The pawns that stand face to face with an enemy pawn.
SquareSet LockedPawns(const Board& board);

// Each adds a clause to `faults` if it is not met.
void RequireKings(const Board& board, Color color, int least, int most,
                  std::vector<std::string>& faults);
void RequireNoPawnsOn(SquareSet misplaced, std::vector<std::string>& faults);
void RequireNoCheck(const Position& position, Color color, std::vector<std::string>& faults);

}  // namespace arbiter

#endif  // CORE_VARIANTS_PIECES_H_
