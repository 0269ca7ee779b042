#include "core/game/follower/lines.h"

#include <algorithm>
#include <utility>

#include "core/board/legal_moves.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/gestures.h"

namespace arbiter {
namespace {

constexpr int kStepsToListMoves = 6;
constexpr int kStepsForALine = 60;  // With what its finder then does with it.

// Each stray takes a move, but castling places two.
int FewestMoves(const Position& position, SquareSet strays, Color color) {
  const SquareSet home = HomeRank(color);
  const bool may_castle = (strays & home).several() && position.castling_rooks() & home;
  return strays.size() - (may_castle ? 1 : 0);
}

class LineSearch {
 public:
  LineSearch(const Board& frame, const Wanted& wanted, Effort& effort)
      : frame_(frame), wanted_(wanted), effort_(effort) {}

  std::vector<Plies> From(const Position& position) && {
    Visit(position, wanted_.plies);
    return std::move(found_);
  }

 private:
  void Visit(const Position& position, int plies) {
    effort_.Spend(1);
    const Board& board = position.board();
    const Color mover = position.side_to_move();
    const SquareSet strays = Strays(board, frame_);
    const SquareSet own = strays & frame_.pieces(mover);
    const int spare = (plies + 1) / 2 - FewestMoves(position, own, mover);
    const int their_spare = plies / 2 - FewestMoves(position, strays - own, Opponent(mover));
    const int strays_to_spare = wanted_.most_strays + std::min(their_spare, 0);
    if (strays_to_spare + std::min(spare, 0) < 0) return;
    // Only a capture makes the board have fewer pieces that the frame lacks.
    if (board.occupied().size() - frame_.occupied().size() - plies > wanted_.most_missing) return;
    if (plies == 0) {
      if (strays.size() > wanted_.most_strays) return;
      effort_.Spend(kStepsForALine);
      if (strays) effort_.SpendOnMovesOf(position);
      found_.push_back(line_);
      return;
    }
    const MoveList moves = LegalMoves(position);
    effort_.Spend(kStepsToListMoves + moves.size() / 8);
    const SquareSet targets = spare + strays_to_spare > 0 ? SquareSet::All() : own;
    for (const Move move : moves) {
      if (!(Landing(move) & targets) || effort_.exhausted()) continue;
      line_.push_back(move);
      Visit(position.After(move), plies - 1);
      line_.pop_back();
    }
  }

  const Board& frame_;
  const Wanted& wanted_;
  Effort& effort_;
  Plies line_;
  std::vector<Plies> found_;
};

}  // namespace

void Effort::Charge() {
  oracle_.Charge(uncharged_ / kStepsInANode);
  charged_ += std::exchange(uncharged_, 0);
}

int FewestPlies(const Position& position, const Board& frame) {
  const SquareSet strays = Strays(position.board(), frame);
  int plies = 0;
  for (const Color color : kColors)
    plies += FewestMoves(position, strays & frame.pieces(color), color);
  return plies;
}

std::vector<Plies> LinesTo(const Position& position, const Board& frame, const Wanted& wanted,
                           Effort& effort) {
  if (wanted.plies < 1 || wanted.plies > kLongestGap) return {};
  return LineSearch(frame, wanted, effort).From(position);
}

}  // namespace arbiter
