// Three-check: the third check wins, as does mate.

#include "core/variants/distances.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

class ThreeCheck : public VariantRules {
 public:
  ThreeCheck()
      : VariantRules({.variant = Variant::kThreeCheck,
                      .name = "Three-check",
                      .keywords = "threecheck 3check threecheckchess 3checkchess",
                      .article = "Three-check rules",
                      .counts_checks = true}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    VariantRules::FindFaults(at, faults);
    const auto [white, black] = at.extras().checks_given.values;
    if (white > kChecksToWin || black > kChecksToWin || white + black == 2 * kChecksToWin)
      faults.emplace_back("more checks were given than a game can have");
  }

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    for (const Color color : kColors) {
      if (at.extras().checks_given[color] == kChecksToWin) return WonBy<words::kThirdCheck>(color);
    }
    return std::nullopt;
  }

  void Play(Setup& setup, Extras& extras, Move move) const override {
    MovePieces(setup, move);
    if (setup.board.CheckersOf(setup.side_to_move))
      ++extras.checks_given[Opponent(setup.side_to_move)];
  }

  int Distance(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
    const bool only_pawns = !(own - board.pieces(Role::kPawn));
    return 30 * (kChecksToWin - at.extras().checks_given[winner]) +
           StepsBetween(own, board.king(Opponent(winner))) +
           (only_pawns ? 8 + 2 * StepsToPromote(board, winner) : 0);
  }

  const PhraseOf<0>* Hopeless(const Situation& at, Color winner) const override {
    return LacksMaterial(at, winner) ? &words::kLoneKing : nullptr;
  }
  bool LacksMaterial(const Situation& at, Color winner) const override {
    return HasBareKing(at.board(), winner);
  }
  bool IsDrawnByMaterial(const Situation& at) const override {
    return at.board().occupied().size() == 2;
  }
};

}  // namespace

const VariantRules* ThreeCheckRules() {
  static const auto* const rules = new ThreeCheck;
  return rules;
}

}  // namespace arbiter
