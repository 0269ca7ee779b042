#include "core/game/follower/frames.h"

#include "absl/strings/str_join.h"
#include "core/rules/signalled_winner.h"

namespace arbiter {

bool IsTurnedRound(const Board& board, const Board& frame) {
  const int strays = Strays(board, frame).size();
  if (strays < 3) return false;
  Board turned;
  for (const Square square : frame.occupied())
    turned.Put(*frame.PieceAt(square), Square(63 - square.index()));
  return Strays(board, turned).size() <= strays / 4;
}

std::optional<KingsSignal> ReadKingsSignal(const Board& frame) {
  for (const Color color : kColors) {
    const SquareSet kings = frame.pieces(color, Role::kKing);
    if (kings.size() != 1 || !(kings & kCentre)) return std::nullopt;
  }
  return KingsSignal{SignalledWinner(frame.king(Color::kWhite), frame.king(Color::kBlack))};
}

std::string ListOf(SquareSet squares) {
  return absl::StrJoin(squares, ", ",
                       [](std::string* out, Square square) { *out += square.name(); });
}

}  // namespace arbiter
