// Horde: White has pawns and no king, and must mate. Black must take everything.

#include <algorithm>
#include <utility>

#include "core/variants/distances.h"
#include "core/variants/horde_material.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

MoveList HordeMoves(const Position& position) {
  const Board& board = position.board();
  MoveList moves;
  AddPieceMoves(position, ~board.pieces(Role::kKing), moves);
  if (position.side_to_move() == Color::kWhite) return moves;
  // Out of check, a piece matters only if it opens a line to the king.
  const Square king = board.king(Color::kBlack);
  const SquareSet exposing =
      position.InCheck() ? SquareSet::All()
                         : Attacks({Color::kBlack, Role::kQueen}, king, board.occupied()) | king;
  moves.erase_if([&](Move move) {
    if (move.is_en_passant()) return !position.EnPassantCapturers().contains(move.from());
    return exposing.contains(move.from()) && CheckersAfter(position, move.from(), move.to());
  });
  AddCastling(position, moves, [&board](Square square, SquareSet occupied) {
    return !board.AttackersOf(square, Color::kWhite, occupied).empty();
  });
  return moves;
}

// Lichess's test, with `mover` to move: the horde has no move, or will have none after any of
// Black's; and its last piece cannot be taken at once.
bool IsFortress(const Position& position, Color mover) {
  const Board& board = position.board();
  const SquareSet horde = board.pieces(Color::kWhite);
  if (horde.size() == 1 && board.AttackersOf(horde.first(), Color::kBlack, board.occupied()))
    return false;
  Setup setup = position.setup();
  if (std::exchange(setup.side_to_move, mover) != mover) setup.en_passant.reset();
  const MoveList moves = HordeMoves(Position::CreateUnchecked(setup));
  return std::ranges::all_of(moves, [&setup, mover](Move move) {
    if (mover == Color::kWhite) return false;
    Setup after = setup;
    MovePieces(after, move);
    return after.board.pieces(Color::kWhite) &&
           HordeMoves(Position::CreateUnchecked(after)).empty();
  });
}

class Horde : public VariantRules {
 public:
  Horde()
      : VariantRules(
            {.variant = Variant::kHorde,
             .name = "Horde",
             .keywords = "horde hordechess",
             .article = "Horde rules",
             .start =
                 "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    const Board& board = at.board();
    RequireKings(board, Color::kWhite, 0, 0, faults);
    RequireKings(board, Color::kBlack, 1, 1, faults);
    RequireNoPawnsOn((board.pieces(Role::kPawn) & kBackRanks) -
                         (board.pieces(Color::kWhite) & HomeRank(Color::kWhite)),
                     faults);
    if (faults.empty() && at.side_to_move() == Color::kWhite)
      RequireNoCheck(at.as_if_chess(), Color::kBlack, faults);
  }

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    if (at.board().pieces(Color::kWhite)) return std::nullopt;
    return WonBy<words::kHordeTaken>(Color::kBlack);
  }

  MoveList Moves(const Situation& at) const override { return HordeMoves(at.as_if_chess()); }

  bool InCheck(const Situation& at) const override {
    return at.side_to_move() == Color::kBlack && at.as_if_chess().Checkers();
  }

  int Distance(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    const SquareSet horde = board.pieces(Color::kWhite);
    if (winner == Color::kWhite) return DistanceToHordeMate(board);
    const bool can_hunt = !(board.pieces(Color::kBlack) & board.straight_sliders()).empty();
    return 8 * horde.size() +
           StepsBetween(board.pieces(Color::kBlack) - board.pieces(Role::kPawn), horde) +
           (can_hunt ? 0 : 4);
  }

  const PhraseOf<0>* Hopeless(const Situation& at, Color winner) const override {
    return winner == Color::kWhite && !HordeCouldMate(at.board()) ? &words::kHordeTooSmall
                                                                  : nullptr;
  }

  bool LacksMaterial(const Situation& at, Color winner) const override {
    return (winner == Color::kWhite && HordeLacksMaterialOnLichess(at.board())) ||
           IsFortress(at.as_if_chess(), Opponent(winner));
  }
  bool IsDrawnByMaterial(const Situation& at) const override {
    return IsFortress(at.as_if_chess(), Color::kWhite) &&
           IsFortress(at.as_if_chess(), Color::kBlack);
  }
};

}  // namespace

const VariantRules* HordeRules() {
  static const auto* const rules = new Horde;
  return rules;
}

}  // namespace arbiter
