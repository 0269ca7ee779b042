#include "core/board/violation.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "core/board/legal_moves.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Wording WhichAttack(const Board& board, SquareSet attackers) {
  return (attackers.several() ? words::kWhichAttack
                              : words::kWhichAttacks)(PiecesOn(board, attackers));
}

Violation ExplainCastling(const Position& position, Wing wing) {
  constexpr std::string_view kForNow = "FIDE 3.8.2.2";
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const Square king = board.king(mover);
  const std::optional<Move> castling = CastlingWithRight(position, wing);
  if (!castling) {
    return Violated(
        Reason::kCastlingRightLost, "FIDE 3.8.2.1", king, {},
        words::kCastlingRightLost(Name(mover),
                                  wing == Wing::kKingside ? words::kKingside : words::kQueenside));
  }
  if (const SquareSet blockers = CastlingPath(*castling) & board.occupied()) {
    return Violated(Reason::kCastlingPathBlocked, kForNow, blockers, {},
                    words::kCastlingBlocked(PiecesOn(board, blockers)));
  }
  if (const SquareSet checkers = position.Checkers()) {
    return Violated(Reason::kCastlingOutOfCheck, kForNow, king, checkers,
                    words::kCastlingOutOfCheck(PiecesOn(board, checkers)));
  }
  const Square target = castling->king_target();
  for (const Square crossed : Between(king, target)) {
    if (const SquareSet attackers = board.AttackersOf(crossed, Opponent(mover), board.occupied())) {
      return Violated(Reason::kCastlingThroughCheck, kForNow, crossed, attackers,
                      words::kCastlingThroughCheck(crossed.name(), WhichAttack(board, attackers)));
    }
  }
  const SquareSet attackers =
      board.AttackersOf(target, Opponent(mover), board.occupied() - king - castling->to());
  return Violated(Reason::kCastlingIntoCheck, kForNow, target, attackers,
                  words::kCastlingIntoCheck(target.name(), WhichAttack(board, attackers)));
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
  constexpr std::pair<std::string_view, const PhraseOf<0>*> kRules[] = {
      {"FIDE 3.7", &words::kHowPawnsMove},   {"FIDE 3.6", &words::kHowKnightsMove},
      {"FIDE 3.2", &words::kHowBishopsMove}, {"FIDE 3.3", &words::kHowRooksMove},
      {"FIDE 3.4", &words::kHowQueensMove},  {"FIDE 3.8.1", &words::kHowKingsMove}};
  const auto& [article, rule] = kRules[static_cast<int>(role)];
  return Violated(Reason::kWrongMovement, article, from, to,
                  from.several()
                      ? words::kNoneReaches(Name(role), to.name(), *rule)
                      : words::kCannotReach(Name(role), from.first().name(), to.name(), *rule));
}

std::optional<Violation> ExplainPawnCapture(const Position& position, Square from, Square to,
                                            bool heeds_check = true) {
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  if (board.occupied().contains(to)) return std::nullopt;
  const Square beside(to.file(), from.rank());
  if (from.rank() != RelativeRank(mover, 4) ||
      !board.pieces(Opponent(mover), Role::kPawn).contains(beside)) {
    return Violated(Reason::kNothingToCapture, "FIDE 3.7.3", from, to,
                    words::kNothingToCapture(to.name()));
  }
  // A position forgets an en passant square that cannot be used, so check is examined first.
  const Square king = heeds_check ? board.king(mover) : from;
  if (const SquareSet checkers =
          heeds_check
              ? board.AttackersOf(king, Opponent(mover), (board.occupied() - from - beside) | to) -
                    beside
              : SquareSet()) {
    const bool pinned = !position.InCheck() && CheckersAfter(position, from, to);
    return Violated(pinned ? Reason::kPinned : Reason::kLeavesKingInCheck, "FIDE 3.9.2",
                    SquareSet(from) | king, checkers,
                    words::kEnPassantExposesKing(king.name(), PiecesOn(board, checkers)));
  }
  return Violated(Reason::kEnPassantExpired, "FIDE 3.7.3.2", SquareSet(from) | to, beside,
                  words::kEnPassantExpired(beside.name()));
}

std::optional<Violation> ExplainCheck(const Position& position, Square from, Square to) {
  const Board& board = position.board();
  const Square king = board.king(position.side_to_move());
  const SquareSet checkers = CheckersAfter(position, from, to);
  if (!checkers) return std::nullopt;
  if (from == king) {
    return Violated(Reason::kKingIntoCheck, "FIDE 3.9.2", to, checkers,
                    words::kKingIntoCheck(to.name(), WhichAttack(board, checkers)));
  }
  if (const SquareSet standing = checkers & position.Checkers()) {
    return Violated(Reason::kLeavesKingInCheck, "FIDE 3.9.2", king, standing,
                    words::kStillInCheck(king.name(), PiecesOn(board, standing)));
  }
  return Violated(Reason::kPinned, "FIDE 3.9.2", from, checkers | king,
                  words::kPinned(PiecesOn(board, from), king.name(), PiecesOn(board, checkers)));
}

Violation ExplainPromotion(const Attempt& attempt, Role role, Square from) {
  constexpr std::string_view kArticle = "FIDE 3.7.3.3";

  const SquareSet squares = SquareSet(from) | attempt.to;
  if (!attempt.promotion) {
    return Violated(Reason::kPromotionMissing, kArticle, squares, {},
                    words::kPromotionMissing(attempt.to.name()));
  }
  return Violated(Reason::kPromotionInvalid, kArticle, squares, {},
                  role == Role::kPawn && kBackRanks.contains(attempt.to)
                      ? words::kPromotionToWrongPiece(Name(*attempt.promotion))
                      : words::kOnlyPawnsPromote);
}

// What stands in the way of the piece on `from`, whose range includes `to`.
std::optional<Violation> ExplainObstacle(const Position& position, Square from, Square to) {
  const Board& board = position.board();
  const Role role = board.RoleAt(from);
  if (board.pieces(position.side_to_move()).contains(to)) {
    return Violated(
        Reason::kOwnPieceOnTarget, "FIDE 3.1", from, to,
        words::kOwnPieceOnTarget(Name(position.side_to_move()), Name(board.RoleAt(to)), to.name()));
  }
  const bool pushes = role == Role::kPawn && from.file() == to.file();
  if (const SquareSet blockers =
          (Between(from, to) | (pushes ? to : SquareSet())) & board.occupied()) {
    return Violated(Reason::kPathBlocked, pushes ? "FIDE 3.7" : "FIDE 3.5", from, blockers,
                    words::kPathBlocked(PiecesOn(board, from), PiecesOn(board, blockers)));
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
    return Violated(Reason::kCapturesKing, "FIDE 1.4.1", from, to, words::kKingNeverCaptured);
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
  std::vector<Move> candidates;
  for (const Move move : LegalMoves(position)) {
    if (origins.contains(move.from()) && move.to() == attempt.to &&
        (!attempt.promotion || !move.promotion() || move.promotion() == attempt.promotion)) {
      candidates.push_back(move);
    }
  }
  return Ambiguity(position.board(), origins, attempt.to, std::move(candidates));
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
    return Violated(Reason::kNotYourTurn, "FIDE 1.2", theirs.first(), {},
                    words::kOpponentsPiece(Name(mover), PiecesOn(position.board(), theirs.first()),
                                           Name(Opponent(mover))));
  }
  if (candidates) {
    Violation violation =
        WrongMovement(position.board().RoleAt(candidates.first()), candidates, attempt.to);
    if (!candidates.several()) violation.origin = candidates.first();
    return violation;
  }
  const bool named_square = attempt.origins.size() == 1;
  const Wording role = attempt.role ? words::kRole(Name(*attempt.role)) : words::kAnyPiece;
  const Square square = named_square ? attempt.origins.first() : attempt.to;
  return Violated(
      Reason::kNoPiece, "FIDE 3.10.2", square, {},
      (named_square ? words::kNoPieceOn : words::kNoPieceFor)(Name(mover), role, square.name()));
}

}  // namespace

Violation Violated(Reason reason, std::string_view article, SquareSet where, SquareSet causes,
                   Wording wording) {
  Violation violation{.reason = reason,
                      .article = article,
                      .message = wording.English(),
                      .wording = std::move(wording)};
  for (const Square square : where) violation.squares.push_back(square);
  for (const Square square : causes - where) violation.squares.push_back(square);
  return violation;
}

Wording PiecesOn(const Board& board, SquareSet squares) {
  std::vector<Wording> pieces;
  for (const Square square : squares)
    pieces.push_back(words::kPieceOn(Name(board.RoleAt(square)), square.name()));
  return Linked(words::kBoth, pieces);
}

Violation Ambiguity(const Board& board, SquareSet origins, Square to, std::vector<Move> moves) {
  Violation violation = Violated(Reason::kAmbiguous, "FIDE Appendix C", origins, {},
                                 words::kSayWhich(PiecesOn(board, origins), to.name()));
  violation.candidates = std::move(moves);
  return violation;
}

Violation MakeViolation(Reason reason, std::string_view article, SquareSet where, SquareSet causes,
                        std::string message) {
  message[0] = absl::ascii_toupper(message[0]);
  return Violated(reason, article, where, causes, words::kStored(message));
}

std::string NamePieces(const Board& board, SquareSet squares) {
  return PiecesOn(board, squares).English();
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
