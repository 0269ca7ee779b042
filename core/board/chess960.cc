#include "core/board/chess960.h"

namespace arbiter {

Position Chess960Start(int number) {
  Setup setup{.variant = Variant::kChess960};
  for (int file = 0; file < 8; ++file) {
    setup.board.Put({Color::kWhite, Role::kPawn}, {file, 1});
    setup.board.Put({Color::kBlack, Role::kPawn}, {file, 6});
  }
  // Puts a piece for each side on the free file among `allowed` that has `skipped` before it.
  const auto place = [&setup](Role role, int skipped, SquareSet allowed = SquareSet::All()) {
    SquareSet free = (SquareSet::Rank(0) & allowed) - setup.board.occupied();
    for (; skipped > 0; --skipped) ++free;
    for (const Color color : kColors)
      setup.board.Put({color, role}, {free.first().file(), RelativeRank(color, 0)});
  };
  place(Role::kBishop, number % 4, ~kDarkSquares);
  place(Role::kBishop, number / 4 % 4, kDarkSquares);
  place(Role::kQueen, number / 16 % 6);
  // The ten pairs of the five free files, in order.
  int first = 0;
  int second = number / 96;
  for (; second >= 4 - first; ++first) second -= 4 - first;
  place(Role::kKnight, first);
  place(Role::kKnight, first + second);
  for (const Role role : {Role::kRook, Role::kKing, Role::kRook}) place(role, 0);
  setup.castling_rooks = setup.board.pieces(Role::kRook);
  return Position::CreateUnchecked(setup);
}

}  // namespace arbiter
