#ifndef CORE_WINNABILITY_MATERIAL_H_
#define CORE_WINNABILITY_MATERIAL_H_

#include "core/board/board.h"

namespace arbiter {

// Whether no play with these pieces can ever lead to a mate by `winner`: a lone king; a lone knight
// against nothing but queens; or bishops of one colour, with no pawn, knight or other bishop about.
inline bool LacksMatingMaterial(const Board& board, Color winner) {
  const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
  if (!own) return true;
  if (board.pieces(Role::kPawn) || own & board.straight_sliders()) return false;
  if (own & board.pieces(Role::kKnight)) {
    return !own.several() && !(board.pieces(Opponent(winner)) - board.pieces(Role::kKing) -
                               board.pieces(Role::kQueen));
  }
  const SquareSet bishops = board.pieces(Role::kBishop);
  return !board.pieces(Role::kKnight) && (!(bishops & kDarkSquares) || !(bishops - kDarkSquares));
}

inline bool IsInsufficientMaterial(const Board& board) {
  return LacksMatingMaterial(board, Color::kWhite) && LacksMatingMaterial(board, Color::kBlack);
}

// Whether `color` has a lone king, or a king and one bishop or knight.
inline bool HasAtMostOneMinor(const Board& board, Color color) {
  const SquareSet own = board.pieces(color) - board.pieces(Role::kKing);
  return !own.several() && !(own - board.pieces(Role::kKnight) - board.pieces(Role::kBishop));
}

}  // namespace arbiter

#endif  // CORE_WINNABILITY_MATERIAL_H_
