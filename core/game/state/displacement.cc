#include "core/game/state/displacement.h"

namespace arbiter {
namespace {

// Moves the piece as the player's hand did, and passes the turn.
Displacement Displace(const Position& position, Square from, Square to,
                      std::optional<Role> promotion, std::optional<Move> castling) {
  const Color mover = position.side_to_move();
  Setup setup = position.setup();
  Board& board = setup.board;
  const Role role = board.RoleAt(from);
  const bool en_passant = role == Role::kPawn && Distance(from, to) == 1 &&
                          from.file() != to.file() && !board.occupied().contains(to) &&
                          from.rank() == RelativeRank(mover, 4) &&
                          to.rank() == RelativeRank(mover, 5);
  setup.halfmove_clock = role == Role::kPawn || board.pieces(Opponent(mover)).contains(to)
                             ? 0
                             : setup.halfmove_clock + 1;
  board.Clear(from);
  if (castling) board.Clear(castling->to());
  if (castling) board.Put({mover, Role::kRook}, castling->rook_target());
  if (en_passant) board.Clear(board.pieces(Opponent(mover), Role::kPawn) & (to - Forward(mover)));
  board.Put(
      {mover, role == Role::kPawn && promotion != Role::kKing ? promotion.value_or(role) : role},
      to);
  setup.castling_rooks -= (role == Role::kKing ? HomeRank(mover) : SquareSet()) | from | to;
  setup.en_passant.reset();
  if (role == Role::kPawn && to.index() - from.index() == 2 * Forward(mover))
    setup.en_passant = from + Forward(mover);
  setup.fullmove_number += static_cast<int>(mover);
  setup.side_to_move = Opponent(mover);
  if (const std::optional<Situation> after = Position::CreateIrregular(setup))
    return {from, to, Irregularity::Kind::kIllegalMove, *after};
  // A position needs its kings, so it keeps the board as it was until the arbiter has ruled.
  setup.board = position.board();
  return {from, to, Irregularity::Kind::kKingTaken, *Position::CreateIrregular(setup)};
}

}  // namespace

std::optional<Displacement> Reconstruct(const Position& position, const Attempt& attempt,
                                        const Violation& violation) {
  const Color mover = position.side_to_move();
  if (const std::optional<Wing> wing = CastlingWing(position, attempt)) {
    const Square king = position.board().king(mover);
    std::optional<Move> castling = CastlingWithRight(position, *wing);
    const SquareSet rooks = position.board().pieces(mover, Role::kRook) & HomeRank(mover);
    if (!castling && rooks && HomeRank(mover).contains(king)) {
      castling = Move::Castling(king, *wing == Wing::kKingside ? rooks.last() : rooks.first());
    }
    if (castling && castling->is_kingside() == (*wing == Wing::kKingside)) {
      return Displace(position, king, castling->king_target(), std::nullopt, castling);
    }
    if (attempt.castling) return std::nullopt;
    return Displace(position, king, attempt.to, std::nullopt, std::nullopt);
  }
  if (!violation.origin || *violation.origin == attempt.to) return std::nullopt;
  Displacement done =
      Displace(position, *violation.origin, attempt.to, attempt.promotion, std::nullopt);
  if (violation.reason == Reason::kPromotionMissing)
    done.kind = Irregularity::Kind::kUnreplacedPawn;
  return done;
}

}  // namespace arbiter
