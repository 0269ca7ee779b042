#include "core/variants/line.h"

#include "core/variants/variant_rules.h"

namespace arbiter {

bool Line::WouldHaveOccurred(Move move, int times) const {
  if (repeatable_plies_ + 1 < 4 * (times - 1)) return false;
  if (position_.is_variant()) return earlier_.StoodBefore(past(), move, times - 1);
  const Situation next = position_.After(move);
  return next.halfmove_clock() > 0 && next.castling_rooks() == position_.castling_rooks() &&
         StoodBefore(next, 1, times - 1);
}

int Line::AdvanceInVariant(Situation& position, Move move, int repeatable_plies) {
  position.Play(move);
  return position.rules().facts().has_pockets
             ? repeatable_plies + 1
             : std::min(repeatable_plies + 1, position.halfmove_clock());
}

bool Line::StoodBefore(const Situation& position, int nearest, int times) const {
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
