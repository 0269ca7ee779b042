#include "core/board/reachability.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

// The pieces that can only have come from pawns.
int PromotedPieces(const Board& board, Color color) {
  const auto beyond = [](SquareSet pieces, int usual) {
    return std::max(pieces.size() - usual, 0);
  };
  const SquareSet bishops = board.pieces(color, Role::kBishop);
  return beyond(board.pieces(color, Role::kQueen), 1) +
         beyond(board.pieces(color, Role::kRook), 2) +
         beyond(board.pieces(color, Role::kKnight), 2) + beyond(bishops & kDarkSquares, 1) +
         beyond(bishops - kDarkSquares, 1);
}

}  // namespace

std::vector<std::string> SignsOfUnreachability(const Position& position) {
  const Board& board = position.board();
  std::vector<std::string> signs;
  for (const Color color : kColors) {
    const int pawns = board.pieces(color, Role::kPawn).size();
    if (pawns > 8) {
      signs.push_back(absl::StrCat(Name(color), " has ", pawns, " pawns"));
    } else if (pawns + PromotedPieces(board, color) > 8) {
      signs.push_back(
          absl::StrCat(Name(color), " has more pieces than its missing pawns could have become"));
    }
  }
  const SquareSet checkers = position.Checkers();
  if (!checkers.several()) return signs;
  // In a double check one piece was uncovered, so it slides; and the other did not come along its
  // line.
  if (checkers.size() > 2 || !(checkers & (board.diagonal_sliders() | board.straight_sliders())) ||
      Between(checkers.first(), checkers.last()).contains(board.king(position.side_to_move()))) {
    signs.push_back(absl::StrCat(Name(position.side_to_move()), " is in check from ",
                                 checkers.size(), " pieces, as no one move could bring about"));
  }
  return signs;
}

}  // namespace arbiter
