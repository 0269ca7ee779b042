// Crazyhouse: a captured piece changes sides, and may be dropped on any empty square.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/variants/distances.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// In both pockets together.
int InHand(const Situation& at, Role role) {
  const auto& [white, black] = at.extras().pockets.values;
  return white[static_cast<int>(role)] + black[static_cast<int>(role)];
}

int CountPieces(const Situation& at) {
  int count = at.board().occupied().size();
  for (const Role role : kRoles) count += InHand(at, role);
  return count;
}

class Crazyhouse : public VariantRules {
 public:
  Crazyhouse()
      : VariantRules({.variant = Variant::kCrazyhouse,
                      .name = "Crazyhouse",
                      .keywords = "crazyhouse zh house",
                      .article = "Crazyhouse rules",
                      .has_pockets = true}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    VariantRules::FindFaults(at, faults);
    const Board& board = at.board();
    const Extras& extras = at.extras();
    if (extras.promoted -
        (board.occupied() - board.pieces(Role::kPawn) - board.pieces(Role::kKing)))
      faults.emplace_back("a pawn or a king is marked as promoted");
    const int pawns =
        (board.pieces(Role::kPawn) | extras.promoted).size() + InHand(at, Role::kPawn);
    if (InHand(at, Role::kKing) > 0) faults.emplace_back("a pocket holds a king");
    if (pawns > 16)
      faults.push_back(
          absl::StrCat("the board and the pockets hold ", pawns, " pawns, promoted or not"));
    if (CountPieces(at) > 32)
      faults.push_back(absl::StrCat("the board and the pockets hold ", CountPieces(at), " pieces"));
  }

  MoveList Moves(const Situation& at) const override {
    MoveList moves = VariantRules::Moves(at);
    const Extras::Pocket& pocket = at.extras().pockets[at.side_to_move()];
    if (pocket == Extras::Pocket()) return moves;
    SquareSet targets = ~at.board().occupied();
    for (const Square checker : at.as_if_chess().Checkers())
      targets &= Between(checker, at.board().king(at.side_to_move()));
    for (size_t role = 0; role < pocket.size(); ++role) {
      if (pocket[role] == 0) continue;
      for (const Square to : kRoles[role] == Role::kPawn ? targets - kBackRanks : targets)
        moves.push_back(Move::Drop(kRoles[role], to));
    }
    return moves;
  }

  void Play(Setup& setup, Extras& extras, Move move) const override {
    Extras::Pocket& pocket = extras.pockets[setup.side_to_move];
    const Square victim = move.victim();
    if (move.is_drop()) {
      --pocket[static_cast<int>(move.role())];
    } else if (setup.board.pieces(Opponent(setup.side_to_move)).contains(victim)) {
      ++pocket[static_cast<int>(extras.promoted.contains(victim) ? Role::kPawn
                                                                 : setup.board.RoleAt(victim))];
    }
    const bool promoted = move.promotion() || extras.promoted.contains(move.from());
    extras.promoted -= SquareSet(move.from()) | move.to();
    if (promoted) extras.promoted |= move.to();
    MovePieces(setup, move);
  }

  std::optional<Violation> Objection(const Situation& at, Move move) const override {
    if (!move.is_drop()) return std::nullopt;
    const Board& board = at.board();
    const Color mover = at.side_to_move();
    const Square to = move.to();
    if (at.extras().pockets[mover][static_cast<int>(move.role())] == 0)
      return Object(Reason::kNotInHand, to, {}, words::kNotInHand(Name(mover), Name(move.role())));
    if (board.occupied().contains(to))
      return Object(Reason::kDropOnOccupiedSquare, to, {},
                    words::kDropOnOccupiedSquare(PiecesOn(board, to)));
    if (move.role() == Role::kPawn && kBackRanks.contains(to))
      return Object(Reason::kPawnDropOnEndRank, to, {}, words::kPawnDropOnEndRank);
    return Object(Reason::kLeavesKingInCheck, board.king(mover), at.as_if_chess().Checkers(),
                  words::kStillInCheck(board.king(mover).name(),
                                       PiecesOn(board, at.as_if_chess().Checkers())));
  }

  // A piece in the loser's hand could block the check.
  int Distance(const Situation& at, Color winner) const override {
    const Extras::Pocket& pocket = at.extras().pockets[Opponent(winner)];
    return DistanceToMate(at.board(), winner) + (pocket == Extras::Pocket() ? 0 : 2);
  }

  // Any piece may change sides, so only what both have together counts.
  const PhraseOf<0>* Hopeless(const Situation& at, Color /*winner*/) const override {
    const SquareSet on_board =
        (at.board().pieces(Role::kKnight) | at.board().pieces(Role::kBishop)) -
        at.extras().promoted;
    const int minors = on_board.size() + InHand(at, Role::kKnight) + InHand(at, Role::kBishop);
    return minors <= 1 && CountPieces(at) == 2 + minors ? &words::kOneMinorInAll : nullptr;
  }
};

}  // namespace

const VariantRules* CrazyhouseRules() {
  static const auto* const rules = new Crazyhouse;
  return rules;
}

}  // namespace arbiter
