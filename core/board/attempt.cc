#include "core/board/attempt.h"

#include <cstdlib>

#include "core/board/legal_moves.h"

namespace arbiter {
namespace {

// Where a pawn of the mover could step or capture onto `to` from, blockers and en passant aside.
[[gnu::always_inline]] inline SquareSet PawnOrigins(const Position& position, Square to) {
  const Color mover = position.side_to_move();
  const SquareSet behind = SquareSet(to).shifted(-Forward(mover));
  const SquareSet pushes =
      behind | (behind.shifted(-Forward(mover)) & SquareSet::Rank(RelativeRank(mover, 1)));
  return position.board().occupied().contains(to) ? PawnAttacks(Opponent(mover), to) : pushes;
}

// Written to branch little on the kind of move, which in a real game cannot be predicted.
[[gnu::always_inline]] inline SquareSet LegalOriginsOf(const Position& position, Role role,
                                                       SquareSet candidates, Square to) {
  const Board& board = position.board();
  if ((board.pieces(position.side_to_move()) | board.pieces(Role::kKing)).contains(to)) return {};
  const SquareSet in_range =
      Range(role, to) | (PawnOrigins(position, to) & board.pieces(Role::kPawn));
  SquareSet legal;
  for (const Square from : in_range& candidates) {
    legal |= (Between(from, to) & board.occupied()) | CheckersAfter(position, from, to)
                 ? SquareSet()
                 : SquareSet(from);
  }
  if (position.en_passant() == to) legal |= position.EnPassantCapturers() & candidates;
  return legal;
}

}  // namespace

Attempt AttemptAt(Move move) {
  if (move.is_castling())
    return {.castling = move.is_kingside() ? Wing::kKingside : Wing::kQueenside};
  return {
      .role = move.role(), .origins = move.from(), .to = move.to(), .promotion = move.promotion()};
}

SquareSet Candidates(const Position& position, const Attempt& attempt) {
  const SquareSet own = attempt.origins & position.board().pieces(position.side_to_move());
  return attempt.role ? own & position.board().pieces(*attempt.role) : own;
}

SquareSet LegalOrigins(const Position& position, const Attempt& attempt) {
  const SquareSet candidates = Candidates(position, attempt);
  if (!candidates) return {};
  return LegalOriginsOf(position, position.board().RoleAt(candidates.first()), candidates,
                        attempt.to);
}

std::optional<Wing> CastlingWing(const Position& position, const Attempt& attempt) {
  if (attempt.castling) return attempt.castling;
  const Color mover = position.side_to_move();
  const Square king = position.board().king(mover);
  const Square to = attempt.to;
  if (attempt.origins != king || attempt.role.value_or(Role::kKing) != Role::kKing ||
      attempt.promotion || !HomeRank(mover).contains(king) || !HomeRank(mover).contains(to)) {
    return std::nullopt;
  }
  const Wing wing = to.file() > king.file() ? Wing::kKingside : Wing::kQueenside;
  const bool onto_rook = position.board().pieces(mover, Role::kRook).contains(to);
  const bool leap =
      std::abs(to.file() - king.file()) > 1 && to.file() == (wing == Wing::kKingside ? 6 : 2);
  const bool castles = position.variant() != Variant::kStandard
                           ? position.castling_rooks().contains(to) || (leap && !onto_rook)
                           : king.file() == 4 && (leap || (onto_rook && kCorners.contains(to)));
  return castles ? std::optional(wing) : std::nullopt;
}

std::optional<Move> CastlingWithRight(const Position& position, Wing wing) {
  const Color mover = position.side_to_move();
  for (const Square rook : position.castling_rooks() & HomeRank(mover)) {
    const Move castling = Move::Castling(position.board().king(mover), rook);
    if (castling.is_kingside() == (wing == Wing::kKingside)) return castling;
  }
  return std::nullopt;
}

Move ResolveOrNoMove(const Position& position, const Attempt& attempt) {
  const bool may_castle =
      attempt.castling ||
      attempt.origins == position.board().pieces(position.side_to_move(), Role::kKing);
  if (const std::optional<Wing> wing =
          may_castle ? CastlingWing(position, attempt) : std::nullopt) {
    const std::optional<Move> castling = CastlingWithRight(position, *wing);
    return castling && IsLegal(position, *castling) ? *castling : kNoMove;
  }
  const SquareSet candidates = Candidates(position, attempt);
  if (!candidates) return kNoMove;
  const Role role = attempt.role ? *attempt.role : position.board().RoleAt(candidates.first());
  const Square to = attempt.to;
  const SquareSet origins = LegalOriginsOf(position, role, candidates, to);
  if (origins.size() != 1) return kNoMove;
  const Square from = origins.first();
  const bool promotes = kBackRanks.contains(to) && role == Role::kPawn;
  if (promotes != attempt.promotion.has_value()) return kNoMove;
  if (promotes) {
    if (attempt.promotion == Role::kPawn || attempt.promotion == Role::kKing) return kNoMove;
    return Move::Promotion(from, to, *attempt.promotion);
  }
  if (position.en_passant() == to && role == Role::kPawn) return Move::EnPassant(from, to);
  return Move::Normal(role, from, to);
}

}  // namespace arbiter
