// Racing kings: the first king to the eighth rank wins, and no move may give check.

#include <algorithm>

#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

constexpr SquareSet kGoal = SquareSet::Rank(7);

// The mover's pieces that would attack the other king.
SquareSet ChecksAfter(const Position& position, Move move) {
  Board board = position.board();
  board.Carry(move.from(), move.to());
  return board.CheckersOf(Opponent(position.side_to_move()));
}

class RacingKings : public VariantRules {
 public:
  RacingKings()
      : VariantRules({.variant = Variant::kRacingKings,
                      .name = "Racing Kings",
                      .keywords = "racingkings racing race",
                      .article = "Racing kings rules",
                      .start = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
                      .castles = false}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    VariantRules::FindFaults(at, faults);
    if (faults.empty()) RequireNoCheck(at.as_if_chess(), at.side_to_move(), faults);
    if (at.board().pieces(Role::kPawn)) faults.emplace_back("there are pawns");
  }

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    const Board& board = at.board();
    const SquareSet arrived = board.pieces(Role::kKing) & kGoal;
    if (!arrived) return std::nullopt;
    if (arrived.several())
      return VariantEnding{std::nullopt, words::kRaceDrawn.english, &words::kRaceDrawn};
    const Color leader = board.PieceAt(arrived.first())->color;
    // White moved first, so Black may draw by arriving on the very next move.
    if (leader == Color::kWhite && at.side_to_move() == Color::kBlack) {
      for (const Square step :
           (KingAttacks(board.king(Color::kBlack)) & kGoal) - board.pieces(Color::kBlack)) {
        if (!board.AttackersOf(step, Color::kWhite, board.occupied())) return std::nullopt;
      }
    }
    return WonBy<words::kRaceWon>(leader);
  }

  MoveList Moves(const Situation& at) const override {
    MoveList moves = VariantRules::Moves(at);
    const Board& board = at.board();
    const Square king = board.king(Opponent(at.side_to_move()));
    const SquareSet diagonal = BishopAttacks(king, board.occupied());
    const SquareSet straight = RookAttacks(king, board.occupied());
    const SquareSet checking[] = {{},       KnightAttacks(king), diagonal,
                                  straight, diagonal | straight, {}};
    // Only a piece that the king sees can uncover a check.
    moves.erase_if([&](Move move) {
      return checking[static_cast<int>(move.role())].contains(move.to()) ||
             ((diagonal | straight).contains(move.from()) && ChecksAfter(at.as_if_chess(), move));
    });
    return moves;
  }

  std::optional<Violation> Objection(const Situation& at, Move move) const override {
    if (at.board().pieces(Role::kKing).contains(move.to()) ||
        CheckersAfter(at.as_if_chess(), move.from(), move.to()))
      return std::nullopt;
    const Square king = at.board().king(Opponent(at.side_to_move()));
    return Object(Reason::kGivesCheck, SquareSet(move.to()) | king,
                  ChecksAfter(at.as_if_chess(), move), words::kGivesCheck(king.name()));
  }

  int Distance(const Situation& at, Color winner) const override {
    return 4 * (7 - at.board().king(winner).rank()) +
           (at.board().king(Opponent(winner)).rank() >= 6 ? 1 : 0);
  }
};

}  // namespace

const VariantRules* RacingKingsRules() {
  static const auto* const rules = new RacingKings;
  return rules;
}

}  // namespace arbiter
