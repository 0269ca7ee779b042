#include "core/game/state/moves_owed.h"

#include <algorithm>
#include <iterator>

#include "core/board/legal_moves.h"

namespace arbiter {

std::vector<Move> MovesOwed(const Situation& position, const std::vector<Square>& touched) {
  std::vector<Move> owed;
  if (touched.empty()) return owed;
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const MoveList legal = LegalMoves(position);
  const auto select = [&](auto wanted) {
    std::ranges::copy_if(legal, std::back_inserter(owed), wanted);
    return !owed.empty();
  };
  const auto is_own = [&](Square square) { return board.pieces(mover).contains(square); };

  // 4.4.1 and 4.4.3: king, then rook.
  if (touched.size() >= 2 && touched[0] == board.king(mover) &&
      (board.pieces(mover, Role::kRook) & HomeRank(mover)).contains(touched[1])) {
    if (select([&](Move move) { return move.is_castling() && move.to() == touched[1]; }))
      return owed;
    select([&](Move move) { return move.from() == touched[0]; });
    return owed;
  }
  // 4.3.3: one of each colour.
  const auto own = std::ranges::find_if(touched, is_own);
  const auto enemy = std::ranges::find_if_not(touched, is_own);
  if (own != touched.end() && enemy != touched.end() &&
      select([&](Move move) { return move.from() == *own && move.victim() == *enemy; })) {
    return owed;
  }
  // 4.3.1 and 4.3.2. By 4.4.2, a rook touched before the king cannot be castled with.
  SquareSet earlier;
  for (const Square square : touched) {
    const auto moves_it = [&](Move move) {
      return move.from() == square && !(move.is_castling() && earlier.contains(move.to()));
    };
    if (is_own(square) ? select(moves_it)
                       : select([&](Move move) { return move.victim() == square; }))
      break;
    earlier |= square;
  }
  return owed;
}

bool BreaksTouchMove(const Situation& position, const std::vector<Square>& touched, Move move) {
  if (touched.empty()) return false;
  const std::vector<Move> owed = MovesOwed(position, touched);
  return !owed.empty() && std::ranges::find(owed, move) == owed.end();
}

}  // namespace arbiter
