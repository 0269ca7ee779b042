// Atomic: a capture blows up the capturer, and all but pawns around. Blowing up the king wins, as
// does mate.

#include "core/variants/distances.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

void MoveAndExplode(Setup& setup, Move move) {
  const bool captures =
      move.is_en_passant() || setup.board.pieces(Opponent(setup.side_to_move)).contains(move.to());
  MovePieces(setup, move);
  if (!captures) return;
  const SquareSet blast = (KingAttacks(move.to()) - setup.board.pieces(Role::kPawn)) | move.to();
  setup.board.Clear(blast);
  setup.castling_rooks -= blast;
  for (const Color color : kColors) {
    if (!setup.board.pieces(color, Role::kKing)) setup.castling_rooks -= HomeRank(color);
  }
}

Board BoardAfter(const Position& position, Move move) {
  Setup setup = position.setup();
  MoveAndExplode(setup, move);
  return setup.board;
}

// Beside the other king a king cannot be taken, as that would blow up both.
SquareSet AtomicCheckers(const Board& board, Color color) {
  const SquareSet kings = board.pieces(Role::kKing);
  return kings.several() && !(KingAttacks(kings.first()) & kings) ? board.CheckersOf(color)
                                                                  : SquareSet();
}

class Atomic : public VariantRules {
 public:
  Atomic()
      : VariantRules({.variant = Variant::kAtomic,
                      .name = "Atomic",
                      .keywords = "atomic atom atomicchess",
                      .article = "Atomic rules"}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    const Board& board = at.board();
    const Color waiting = Opponent(at.side_to_move());
    RequireKings(board, at.side_to_move(), 0, 1, faults);
    RequireKings(board, waiting, 1, 1, faults);
    RequireNoPawnsOn(board.pieces(Role::kPawn) & kBackRanks, faults);
    if (faults.empty() && AtomicCheckers(board, waiting))
      RequireNoCheck(at.as_if_chess(), waiting, faults);
  }

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    if (at.board().pieces(Role::kKing).several()) return std::nullopt;
    return WonBy<words::kKingBlownUp, /*kAboutWinner=*/false>(Opponent(at.side_to_move()));
  }

  MoveList Moves(const Situation& at) const override {
    const Board& board = at.board();
    const Color mover = at.side_to_move();
    const Square king = board.king(mover);
    const SquareSet shelter = KingAttacks(board.king(Opponent(mover)));
    const auto is_unsafe = [&](Square square, SquareSet occupied) {
      return !shelter.contains(square) && board.AttackersOf(square, Opponent(mover), occupied);
    };
    MoveList moves;
    AddPieceMoves(at.as_if_chess(), ~board.pieces(Role::kKing), moves);
    // Out of check, a plain move matters only if it opens a line to the king.
    const SquareSet exposing =
        InCheck(at) ? SquareSet::All() : Attacks({mover, Role::kQueen}, king, board.occupied());
    moves.erase_if([&](Move move) {
      if (at.IsCapture(move)) {
        const Board after = BoardAfter(at.as_if_chess(), move);
        return !after.pieces(mover, Role::kKing) || AtomicCheckers(after, mover);
      }
      if (move.from() == king) return is_unsafe(move.to(), board.occupied() - king);
      return exposing.contains(move.from()) &&
             is_unsafe(king, (board.occupied() - move.from()) | move.to());
    });
    AddCastling(at.as_if_chess(), moves, is_unsafe);
    return moves;
  }

  void Play(Setup& setup, Extras& /*extras*/, Move move) const override {
    MoveAndExplode(setup, move);
  }

  bool InCheck(const Situation& at) const override {
    return !AtomicCheckers(at.board(), at.side_to_move()).empty();
  }

  std::optional<Violation> Objection(const Situation& at, Move move) const override {
    const Color mover = at.side_to_move();
    const Square king = at.board().king(mover);
    if (move.from() == king && at.IsCapture(move))
      return Object(Reason::kKingCannotCapture, king, move.to(), words::kKingCannotCapture);
    const Board after = BoardAfter(at.as_if_chess(), move);
    if (!after.pieces(mover, Role::kKing))
      return Object(Reason::kExplodesOwnKing, move.to(), king,
                    words::kExplodesOwnKing(move.to().name(), Name(mover), king.name()));
    if (!at.IsCapture(move)) return std::nullopt;
    const SquareSet checkers = AtomicCheckers(after, mover);
    return Object(Reason::kLeavesKingInCheck, king, checkers,
                  words::kInCheckAfterExplosion(king.name(), PiecesOn(after, checkers)));
  }

  int Distance(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    const Square king = board.king(Opponent(winner));
    const SquareSet fuses = board.pieces(Opponent(winner)) - king;
    if (!fuses) {  // Then it must be mate, which a king only hinders and a queen gives alone.
      Board kingless = board;
      kingless.Clear(board.king(winner));
      // No piece can be taken by the king, so one beside it fills a square.
      const SquareSet own = kingless.pieces(winner);
      return 20 + DistanceToMate(kingless, winner) + 2 * StepsBetween(king, kCorners) +
             3 * StepsBetween(KingAttacks(king), own) +
             (KingAttacks(king).contains(board.king(winner)) ? 4 : 0) +
             (board.pieces(Role::kQueen) ? 0 : 16 + 4 * StepsToPromote(board, winner));
    }
    const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
    const bool only_pawns = !(own - board.pieces(Role::kPawn));
    return 3 * StepsBetween(king, fuses) + StepsBetween(KingAttacks(king), own) +
           (only_pawns ? 3 + 2 * StepsToPromote(board, winner) : 0);
  }

  const PhraseOf<0>* Hopeless(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
    const SquareSet theirs = board.pieces(Opponent(winner)) - board.pieces(Role::kKing);
    const SquareSet bishops = board.pieces(Role::kBishop);
    if (!own) return &words::kLoneAtomicKing;
    // A king takes no square from the other, which is out of check beside it.
    const bool one_colored_bishops = !(own - bishops) && AreOnOneColor(own);
    const bool too_few = one_colored_bishops ||
                         (own.size() <= 2 && !(own - board.pieces(Role::kKnight))) ||
                         own == (board.pieces(Role::kRook) & own.first());
    if (!theirs && too_few) return &words::kNothingToBlowUp;
    // A checked king has two squares of the other colour beside it, and one bishop fills only one.
    if (one_colored_bishops && theirs.size() == 1 && theirs & bishops &&
        !AreOnOneColor(own | theirs))
      return &words::kBishopsNeverMeet;
    return nullptr;
  }

  bool LacksMaterial(const Situation& at, Color winner) const override {
    return HasBareKing(at.board(), winner);
  }

  bool IsDrawnByMaterial(const Situation& at) const override {
    const Board& board = at.board();
    const SquareSet pieces = board.occupied() - board.pieces(Role::kKing);
    const SquareSet bishops = board.pieces(Role::kBishop);
    const SquareSet pawns = board.pieces(Role::kPawn);
    // Locked pawns, with at most one side's bishops, which can reach no enemy pawn.
    if (pieces == (bishops | LockedPawns(board))) {
      if (!bishops) return true;
      const SquareSet others = board.pieces(Opponent(board.PieceAt(bishops.first())->color));
      const SquareSet reach = bishops & kDarkSquares ? kDarkSquares : ~kDarkSquares;
      if (AreOnOneColor(bishops) && !(others & bishops) && !(others & pawns & reach)) return true;
    }
    if (!HasBareKing(board, Color::kWhite) && !HasBareKing(board, Color::kBlack))
      return pieces == bishops && pieces.size() == 2 && !AreOnOneColor(bishops);
    if (pieces == board.pieces(Role::kKnight)) return pieces.size() <= 2;
    return pieces.size() == 1 && !pawns && !board.pieces(Role::kQueen);
  }
};

}  // namespace

const VariantRules* AtomicRules() {
  static const auto* const rules = new Atomic;
  return rules;
}

}  // namespace arbiter
