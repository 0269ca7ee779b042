#include "core/variants/line.h"

#include "core/variants/variant_rules.h"

namespace arbiter {

bool Line::WouldHaveOccurred(Move move, int times) const {
  if (repeatable_plies_ + 1 < 4 * (times - 1)) return false;
  const Situation next = position_.After(move);
  const bool may_repeat =
      next.is_variant() ||
      (next.halfmove_clock() > 0 && next.castling_rooks() == position_.castling_rooks());
  return may_repeat && StoodBefore(next, 1, times - 1);
}

int Line::AdvanceInVariant(Situation& position, Move move, int repeatable_plies) {
  position.Play(move);
  return position.rules().facts().has_pockets
             ? repeatable_plies + 1
             : std::min(repeatable_plies + 1, position.halfmove_clock());
}

bool Line::StoodBefore(const Situation& position, int nearest, int times) const {
  if (position.is_variant()) {
    int count = 0;
    for (int ago = nearest; ago <= std::min<int>(repeatable_plies_, std::ssize(earlier_)); ago += 2)
      count += earlier_[earlier_.size() - ago].Repeats(position) ? 1 : 0;
    return count >= times;
  }
  const Board& board = position.board();
  // Most calls end here: few earlier boards even have the same squares occupied.
  SquareSet differing = position_.board().occupied() ^ board.occupied();
  int farthest = 0;
  for (int ago = 1; ago <= repeatable_plies_; ++ago) {
    const Move move = moves_[moves_.size() - ago];
    differing ^= SquareSet(move.from()) | move.to();
    farthest = differing ? farthest : ago;
  }
  if (farthest < 4 * times - 1) return false;  // It takes four plies to come back.
  Board earlier = position_.board();
  int count = 0;
  for (int ago = 1; ago <= farthest; ++ago) {
    const Move move = moves_[moves_.size() - ago];
    earlier.Carry(move.to(), move.from());
    if ((ago - nearest) % 2 == 0 && earlier == board) ++count;
  }
  return count >= times;
}

}  // namespace arbiter
