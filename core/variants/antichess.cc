// Antichess: captures are compulsory, the king is an ordinary piece, and having no move wins.

#include <algorithm>

#include "core/variants/distances.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

constexpr Role kAnyPiece[] = {Role::kQueen, Role::kRook, Role::kBishop, Role::kKnight, Role::kKing};

class Antichess : public VariantRules {
 public:
  Antichess()
      : VariantRules({.variant = Variant::kAntichess,
                      .name = "Antichess",
                      .keywords = "antichess anti",
                      .article = "Antichess rules",
                      .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
                      .promotions = kAnyPiece,
                      .castles = false}) {}

  void FindFaults(const Situation& at, std::vector<std::string>& faults) const override {
    RequireNoPawnsOn(at.board().pieces(Role::kPawn) & kBackRanks, faults);
    if (!at.board().occupied()) faults.emplace_back("the board is empty");
  }

  std::optional<VariantEnding> Ending(const Situation& at) const override {
    const Board& board = at.board();
    for (const Color color : kColors) {
      if (!board.pieces(color)) return WonBy<words::kNoPiecesLeft>(color);
    }
    const Color mover = at.side_to_move();
    const bool can_push =
        !(board.pieces(mover, Role::kPawn).shifted(Forward(mover)) - board.occupied()).empty();
    if (can_push || !Moves(at).empty()) return std::nullopt;
    return WonBy<words::kNoMoveLeft>(mover);
  }

  MoveList Moves(const Situation& at) const override {
    MoveList moves;
    AddPieceMoves(at.as_if_chess(), at.board().pieces(Opponent(at.side_to_move())), moves,
                  kAnyPiece);
    if (moves.empty()) AddPieceMoves(at.as_if_chess(), ~at.board().occupied(), moves, kAnyPiece);
    return moves;
  }

  bool InCheck(const Situation& /*at*/) const override { return false; }

  std::optional<Violation> Objection(const Situation& at, Move move) const override {
    const MoveList captures = Moves(at);
    SquareSet takers;
    for (const Move capture : captures) takers |= capture.from();
    Violation violation = Object(Reason::kCaptureCompulsory, move.from(), takers,
                                 words::kCaptureCompulsory(PiecesOn(at.board(), takers)));
    violation.candidates.assign(captures.begin(), captures.end());
    return violation;
  }

  int Distance(const Situation& at, Color winner) const override {
    const Board& board = at.board();
    const SquareSet theirs = board.pieces(Opponent(winner));
    const bool only_pawns = !(theirs - board.pieces(Role::kPawn));
    return 10 * board.pieces(winner).size() + 4 * std::max(4 - theirs.size(), 0) +
           StepsBetween(board.pieces(winner), theirs) / 2 +
           (only_pawns ? StepsToPromote(board, Opponent(winner)) : 0);
  }

  const PhraseOf<0>* Hopeless(const Situation& at, Color winner) const override {
    if (LacksMaterial(at, winner)) return &words::kKnightMustCapture;
    const Board& board = at.board();
    const SquareSet own = board.pieces(winner);
    const SquareSet theirs = board.pieces(Opponent(winner));
    const SquareSet out_of_reach = theirs & kDarkSquares ? ~kDarkSquares : kDarkSquares;
    // With no pawn, and fewer pieces than squares of a colour, some piece can always move.
    const bool keeps_a_bishop = !(theirs - board.pieces(Role::kBishop)) && AreOnOneColor(theirs) &&
                                own & board.pieces(Role::kBishop) & out_of_reach &&
                                !(own & board.pieces(Role::kPawn)) && own.size() < 32;
    return keeps_a_bishop ? &words::kBishopOutOfReach : nullptr;
  }

  // A knight changes colour with each move, so only one of two can ever come within reach.
  bool LacksMaterial(const Situation& at, Color winner) const override {
    const SquareSet pieces = at.board().occupied();
    return pieces.size() == 2 && pieces == at.board().pieces(Role::kKnight) &&
           AreOnOneColor(pieces) != (winner == at.side_to_move());
  }

  // Bishops that never meet, with any pawns locked where no enemy bishop goes.
  bool IsDrawnByMaterial(const Situation& at) const override {
    const Board& board = at.board();
    const SquareSet bishops = board.pieces(Role::kBishop);
    const SquareSet white = board.pieces(Color::kWhite);
    const SquareSet black = board.pieces(Color::kBlack);
    return board.occupied() == (bishops | LockedPawns(board)) && bishops & white &&
           bishops & black && AreOnOneColor(white) && AreOnOneColor(black) &&
           !AreOnOneColor(white | black);
  }
};

}  // namespace

const VariantRules* AntichessRules() {
  static const auto* const rules = new Antichess;
  return rules;
}

}  // namespace arbiter
