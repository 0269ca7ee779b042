#include "core/board/violation.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/board/legal_moves.h"

namespace arbiter {
namespace {

using absl::StrCat;

std::string WhichAttack(const Board& board, SquareSet attackers) {
  return StrCat("which ", NamePieces(board, attackers),
                attackers.several() ? " attack." : " attacks.");
}

Violation ExplainCastling(const Position& position, Wing wing) {
  constexpr std::string_view kForNow = "FIDE 3.8.2.2";
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const Square king = board.king(mover);
  const std::optional<Move> castling = CastlingWithRight(position, wing);
  if (!castling) {
    return MakeViolation(Reason::kCastlingRightLost, "FIDE 3.8.2.1", king, {},
                         StrCat(Name(mover), " may no longer castle ",
                                wing == Wing::kKingside ? "kingside" : "queenside",
                                ": the king or that rook has moved, or the rook was taken."));
  }
  if (const SquareSet blockers = CastlingPath(*castling) & board.occupied()) {
    return MakeViolation(Reason::kCastlingPathBlocked, kForNow, blockers, {},
                         StrCat("Castling is blocked by ", NamePieces(board, blockers), "."));
  }
  if (const SquareSet checkers = position.Checkers()) {
    return MakeViolation(
        Reason::kCastlingOutOfCheck, kForNow, king, checkers,
        StrCat("The king cannot castle while in check from ", NamePieces(board, checkers), "."));
  }
  const Square target = castling->king_target();
  for (const Square crossed : Between(king, target)) {
    if (const SquareSet attackers = board.AttackersOf(crossed, Opponent(mover), board.occupied())) {
      return MakeViolation(
          Reason::kCastlingThroughCheck, kForNow, crossed, attackers,
          StrCat("The king would cross ", crossed.name(), ", ", WhichAttack(board, attackers)));
    }
  }
  const SquareSet attackers =
      board.AttackersOf(target, Opponent(mover), board.occupied() - king - castling->to());
  return MakeViolation(
      Reason::kCastlingIntoCheck, kForNow, target, attackers,
      StrCat("The king would end on ", target.name(), ", ", WhichAttack(board, attackers)));
}

// Where the piece could go on an empty board, with something to capture wherever that helps.
SquareSet Reach(Piece piece, Square from, bool leaps_from_first_rank = false) {
  SquareSet range = Attacks(piece, from, {});
  if (piece.role == Role::kPawn) {
    range |= SquareSet(from).shifted(Forward(piece.color));
    if (RelativeRank(piece.color, from.rank()) == 1 || (leaps_from_first_rank && from.rank() == 0))
      range |= from + 2 * Forward(piece.color);
  }
  return range;
}

Violation WrongMovement(Role role, SquareSet from, Square to) {
  constexpr std::pair<std::string_view, std::string_view> kRules[] = {
      {"FIDE 3.7",
       "moves one square forward, or two from its first square, and captures one square diagonally "
       "forward"},
      {"FIDE 3.6", "moves two squares one way and one square across"},
      {"FIDE 3.2", "moves along diagonals"},
      {"FIDE 3.3", "moves along ranks and files"},
      {"FIDE 3.4", "moves along ranks, files and diagonals"},
      {"FIDE 3.8.1", "moves one square at a time"}};
  const auto& [article, rule] = kRules[static_cast<int>(role)];
  const std::string subject =
      from.several() ? StrCat("No ", Name(role), " can")
                     : StrCat("The ", Name(role), " on ", from.first().name(), " cannot");
  return MakeViolation(Reason::kWrongMovement, article, from, to,
                       StrCat(subject, " reach ", to.name(), ": a ", Name(role), " ", rule, "."));
}

std::optional<Violation> ExplainPawnCapture(const Position& position, Square from, Square to,
                                            bool heeds_check = true) {
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  if (board.occupied().contains(to)) return std::nullopt;
  const Square beside(to.file(), from.rank());
  if (from.rank() != RelativeRank(mover, 4) ||
      !board.pieces(Opponent(mover), Role::kPawn).contains(beside)) {
    return MakeViolation(
        Reason::kNothingToCapture, "FIDE 3.7.3", from, to,
        StrCat("A pawn moves diagonally only to capture, and ", to.name(), " is empty."));
  }
  // A position forgets an en passant square that cannot be used, so check is examined first.
  const Square king = heeds_check ? board.king(mover) : from;
  if (const SquareSet checkers =
          heeds_check
              ? board.AttackersOf(king, Opponent(mover), (board.occupied() - from - beside) | to) -
                    beside
              : SquareSet()) {
    const bool pinned = !position.InCheck() && CheckersAfter(position, from, to);
    return MakeViolation(pinned ? Reason::kPinned : Reason::kLeavesKingInCheck, "FIDE 3.9.2",
                         SquareSet(from) | king, checkers,
                         StrCat("Capturing en passant would leave the king on ", king.name(),
                                " in check from ", NamePieces(board, checkers), "."));
  }
  return MakeViolation(
      Reason::kEnPassantExpired, "FIDE 3.7.3.2", SquareSet(from) | to, beside,
      StrCat("The pawn on ", beside.name(),
             " can be taken en passant only on the move right after it advances two squares."));
}

std::optional<Violation> ExplainCheck(const Position& position, Square from, Square to) {
  const Board& board = position.board();
  const Square king = board.king(position.side_to_move());
  const SquareSet checkers = CheckersAfter(position, from, to);
  if (!checkers) return std::nullopt;
  if (from == king) {
    return MakeViolation(
        Reason::kKingIntoCheck, "FIDE 3.9.2", to, checkers,
        StrCat("The king cannot move to ", to.name(), ", ", WhichAttack(board, checkers)));
  }
  if (const SquareSet standing = checkers & position.Checkers()) {
    return MakeViolation(Reason::kLeavesKingInCheck, "FIDE 3.9.2", king, standing,
                         StrCat("The king on ", king.name(), " would still be in check from ",
                                NamePieces(board, standing), "."));
  }
  return MakeViolation(Reason::kPinned, "FIDE 3.9.2", from, checkers | king,
                       StrCat(NamePieces(board, from), " is pinned to the king on ", king.name(),
                              " by ", NamePieces(board, checkers), "."));
}

Violation ExplainPromotion(const Attempt& attempt, Role role, Square from) {
  constexpr std::string_view kArticle = "FIDE 3.7.3.3";
  constexpr std::string_view kChoices = "a queen, rook, bishop or knight";
  const SquareSet squares = SquareSet(from) | attempt.to;
  if (!attempt.promotion) {
    return MakeViolation(
        Reason::kPromotionMissing, kArticle, squares, {},
        StrCat("A pawn reaching ", attempt.to.name(), " must be promoted: name ", kChoices, "."));
  }
  return MakeViolation(
      Reason::kPromotionInvalid, kArticle, squares, {},
      role == Role::kPawn && kBackRanks.contains(attempt.to)
          ? StrCat("A pawn is promoted to ", kChoices, ", never a ", Name(*attempt.promotion), ".")
          : "Only a pawn that reaches the last rank is promoted.");
}

// What stands in the way of the piece on `from`, whose range includes `to`.
std::optional<Violation> ExplainObstacle(const Position& position, Square from, Square to) {
  const Board& board = position.board();
  const Role role = board.RoleAt(from);
  if (board.pieces(position.side_to_move()).contains(to)) {
    return MakeViolation(Reason::kOwnPieceOnTarget, "FIDE 3.1", from, to,
                         StrCat(Name(position.side_to_move()), "'s own ", Name(board.RoleAt(to)),
                                " stands on ", to.name(), "."));
  }
  const bool pushes = role == Role::kPawn && from.file() == to.file();
  if (const SquareSet blockers =
          (Between(from, to) | (pushes ? to : SquareSet())) & board.occupied()) {
    return MakeViolation(
        Reason::kPathBlocked, pushes ? "FIDE 3.7" : "FIDE 3.5", from, blockers,
        StrCat(NamePieces(board, from), " is blocked by ", NamePieces(board, blockers), "."));
  }
  return std::nullopt;
}

// Why the piece on `from`, whose range includes the target, may not go there.
Violation ExplainWithinRange(const Position& position, const Attempt& attempt, Square from) {
  const Board& board = position.board();
  const Square to = attempt.to;
  const Role role = board.RoleAt(from);
  if (auto violation = ExplainObstacle(position, from, to)) return *std::move(violation);
  if (board.pieces(Role::kKing).contains(to)) {
    return MakeViolation(Reason::kCapturesKing, "FIDE 1.4.1", from, to,
                         "A king is never captured.");
  }
  if (!LegalOrigins(position, attempt).contains(from)) {
    if (role == Role::kPawn && from.file() != to.file()) {
      if (auto violation = ExplainPawnCapture(position, from, to)) return *std::move(violation);
    }
    if (auto violation = ExplainCheck(position, from, to)) return *std::move(violation);
  }
  return ExplainPromotion(attempt, role, from);
}

Violation ExplainAmbiguity(const Position& position, const Attempt& attempt, SquareSet origins) {
  Violation violation =
      MakeViolation(Reason::kAmbiguous, "FIDE Appendix C", origins, {},
                    StrCat(NamePieces(position.board(), origins), " can each move to ",
                           attempt.to.name(), ": say which."));
  for (const Move move : LegalMoves(position)) {
    if (origins.contains(move.from()) && move.to() == attempt.to &&
        (!attempt.promotion || !move.promotion() || move.promotion() == attempt.promotion)) {
      violation.candidates.push_back(move);
    }
  }
  return violation;
}

// The opponent's pieces that the attempt would fit, were it their turn.
SquareSet OpponentsCandidates(const Position& position, const Attempt& attempt) {
  Setup turned = position.setup();
  turned.side_to_move = Opponent(turned.side_to_move);
  turned.en_passant.reset();
  const Position theirs = Position::CreateUnchecked(turned);
  if (!attempt.origins.several()) return Candidates(theirs, attempt);
  return theirs.board().pieces(turned.side_to_move, Role::kKing) ? LegalOrigins(theirs, attempt)
                                                                 : SquareSet();
}

// Why none of the mover's pieces has the target in its range.
Violation ExplainOutOfRange(const Position& position, const Attempt& attempt,
                            SquareSet candidates) {
  const Color mover = position.side_to_move();
  if (const SquareSet theirs = candidates ? SquareSet() : OpponentsCandidates(position, attempt)) {
    return MakeViolation(
        Reason::kNotYourTurn, "FIDE 1.2", theirs.first(), {},
        StrCat("It is ", Name(mover), "'s move, and ", NamePieces(position.board(), theirs.first()),
               " is ", Name(Opponent(mover)), "'s."));
  }
  if (candidates) {
    Violation violation =
        WrongMovement(position.board().RoleAt(candidates.first()), candidates, attempt.to);
    if (!candidates.several()) violation.origin = candidates.first();
    return violation;
  }
  const bool named_square = attempt.origins.size() == 1;
  return MakeViolation(Reason::kNoPiece, "FIDE 3.10.2", named_square ? attempt.origins : attempt.to,
                       {},
                       StrCat(Name(mover), " has no ", attempt.role ? Name(*attempt.role) : "piece",
                              named_square ? StrCat(" on ", attempt.origins.first().name())
                                           : StrCat(" that could move to ", attempt.to.name()),
                              "."));
}

}  // namespace

Violation MakeViolation(Reason reason, std::string_view article, SquareSet where, SquareSet causes,
                        std::string message) {
  Violation violation{.reason = reason, .article = article, .message = std::move(message)};
  violation.message[0] = absl::ascii_toupper(violation.message[0]);
  for (const Square square : where) violation.squares.push_back(square);
  for (const Square square : causes - where) violation.squares.push_back(square);
  return violation;
}

std::string NamePieces(const Board& board, SquareSet squares) {
  std::string text;
  for (const Square square : squares) {
    absl::StrAppend(&text, text.empty() ? "the " : " and the ", Name(board.RoleAt(square)), " on ",
                    square.name());
  }
  return text;
}

Violation ExplainMovement(const Position& position, const Attempt& attempt) {
  const Board& board = position.board();
  const SquareSet candidates = Candidates(position, attempt);
  std::optional<Violation> blocked;
  for (const Square from : candidates) {
    const Role role = board.RoleAt(from);
    if (!Reach({position.side_to_move(), role}, from, /*leaps_from_first_rank=*/true)
             .contains(attempt.to))
      continue;
    blocked = ExplainObstacle(position, from, attempt.to);
    if (blocked) continue;
    const bool takes_with_pawn = role == Role::kPawn && from.file() != attempt.to.file() &&
                                 position.en_passant() != attempt.to;
    if (auto violation = takes_with_pawn
                             ? ExplainPawnCapture(position, from, attempt.to, /*heeds_check=*/false)
                             : std::nullopt)
      return *std::move(violation);
    return ExplainPromotion(attempt, role, from);
  }
  return blocked ? *std::move(blocked) : ExplainOutOfRange(position, attempt, candidates);
}

Violation Explain(const Position& position, const Attempt& attempt) {
  if (const std::optional<Wing> wing = CastlingWing(position, attempt))
    return ExplainCastling(position, *wing);
  const SquareSet legal = LegalOrigins(position, attempt);
  if (legal.several()) return ExplainAmbiguity(position, attempt, legal);

  const Board& board = position.board();
  const SquareSet candidates = Candidates(position, attempt);
  SquareSet in_range;
  SquareSet unblocked;
  for (const Square from : candidates) {
    if (!Reach({position.side_to_move(), board.RoleAt(from)}, from).contains(attempt.to)) continue;
    in_range |= from;
    if (!(Between(from, attempt.to) & board.occupied())) unblocked |= from;
  }
  if (!in_range) return ExplainOutOfRange(position, attempt, candidates);

  // The player most likely meant the piece that comes closest to having the move.
  const SquareSet meant = legal ? legal : (unblocked ? unblocked : in_range);
  Violation violation = ExplainWithinRange(position, attempt, meant.first());
  if (!meant.several()) violation.origin = meant.first();
  return violation;
}

}  // namespace arbiter
