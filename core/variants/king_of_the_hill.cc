// King of the hill: a king that reaches the centre wins, as does mate.

#include "core/variants/distances.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

class KingOfTheHill : public VariantRules {
 public:
  KingOfTheHill()
      : VariantRules({.variant = Variant::kKingOfTheHill,
                      .name = "King of the Hill",
                      .keywords = "kingofthehill koth",
                      .article = "King of the hill rules"}) {}

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    const SquareSet arrived = at.board().pieces(Role::kKing) & kCentre;
    if (!arrived) return std::nullopt;
    return WonBy<words::kKingInTheCentre>(at.board().PieceAt(arrived.first())->color);
  }

  int Distance(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    int guards = 0;
    for (const Square square : kCentre)
      guards += board.AttackersOf(square, Opponent(winner), board.occupied()).size();
    return 8 * StepsBetween(board.king(winner), kCentre) + guards;
  }
};

}  // namespace

const VariantRules* KingOfTheHillRules() {
  static const auto* const rules = new KingOfTheHill;
  return rules;
}

}  // namespace arbiter
