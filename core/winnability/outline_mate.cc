#include "core/winnability/outline_mate.h"

#include <algorithm>

#include "core/winnability/structure.h"

namespace arbiter {
namespace {

class OutlineMateTest {
 public:
  explicit OutlineMateTest(const Outline& outline)
      : outline_(outline),
        board_(outline.exact.board),
        loser_(outline.exact.side_to_move),
        winner_(Opponent(loser_)),
        king_(board_.king(loser_)),
        blockers_(board_.occupied() - king_) {}

  bool Passes(bool loose_check) const {
    const SquareSet checkers = board_.CheckersOf(loser_);
    if (!checkers && !loose_check) return false;
    SquareSet flights;
    for (const Square flight : KingAttacks(king_) - board_.pieces(loser_)) {
      if (!board_.AttackersOf(flight, winner_, blockers_)) flights |= flight;
    }
    if (checkers && CanClose(flights, nullptr) && !CanSurelyTake(checkers.first())) return true;
    for (const LoosePiece& checker : outline_.loose()) {
      if (!loose_check || checker.piece.color != winner_) continue;
      for (const Square from : Attacks(checker.piece, king_, blockers_) & checker.region) {
        if (CanClose(flights - Attacks(checker.piece, from, blockers_), &checker)) return true;
      }
    }
    return false;
  }

 private:
  // Whether the loose pieces, but for `busy`, could attack or fill all of `flights`.
  bool CanClose(SquareSet flights, const LoosePiece* busy) const {
    std::array<SquareSet, Outline::kMostLoose> fillers;
    size_t count = 0;
    for (const LoosePiece& each : outline_.loose()) {
      if (each.piece.color == loser_) fillers[count++] = each.region;
      if (each.piece.color == loser_ || &each == busy) continue;
      for (const Square flight : flights) {
        if (each.Reaches(flight, blockers_)) flights -= flight;
      }
    }
    return CanFill(flights, std::span(fillers.data(), count));
  }

  // Whether an exact piece takes `checker` legally, wherever the loose ones are.
  bool CanSurelyTake(Square checker) const {
    for (const Square defender : outline_.SureAttackers(checker, loser_) - king_) {
      const SquareSet occupied = board_.occupied() - defender;
      const auto checks = [&](const LoosePiece& each) {
        return each.piece.color == winner_ && each.Reaches(king_, occupied);
      };
      if (!(board_.AttackersOf(king_, winner_, occupied) - checker) &&
          std::ranges::none_of(outline_.loose(), checks))
        return true;
    }
    return false;
  }

  const Outline& outline_;
  const Board& board_;
  const Color loser_, winner_;
  const Square king_;
  const SquareSet blockers_;  // Not the king, which cannot shelter behind itself.
};

}  // namespace

bool MightBeMate(const Outline& outline, bool loose_check) {
  return OutlineMateTest(outline).Passes(loose_check);
}

}  // namespace arbiter
