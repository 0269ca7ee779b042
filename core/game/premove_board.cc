#include "core/game/premove_board.h"

#include "core/board/attacks.h"

namespace arbiter {

PremoveBoard::PremoveBoard(const Situation& position)
    : position_(position),
      player_(Opponent(position.side_to_move())),
      board_(position.board()),
      extras_(position.extras()),
      castling_rooks_(position.castling_rooks() & board_.pieces(player_)) {}

Square PremoveBoard::CastlingTarget(Move castling) const {
  return *Square::Parse(ToUci(castling, position_.variant()).substr(2));
}

SquareSet PremoveBoard::Targets(Square from) const {
  if (!board_.pieces(player_).contains(from)) return {};
  const Role role = board_.RoleAt(from);
  SquareSet targets = Attacks({player_, role}, from, SquareSet());
  if (role == Role::kPawn) {
    const SquareSet step = SquareSet(from).shifted(Forward(player_));
    const int rank = player_ == Color::kWhite ? from.rank() : 7 - from.rank();
    targets |= step | (rank <= 1 ? step.shifted(Forward(player_)) : SquareSet());
  }
  for (const Square rook : role == Role::kKing ? castling_rooks_ : SquareSet())
    targets |= CastlingTarget(Move::Castling(from, rook));
  return targets;
}

SquareSet PremoveBoard::DropTargets(Role role) const {
  if (extras_.pockets[player_][static_cast<size_t>(role)] == 0) return {};
  return role == Role::kPawn ? ~kBackRanks : SquareSet::All();
}

std::optional<Move> PremoveBoard::CastlingFor(const Attempt& attempt) const {
  for (const Square rook : castling_rooks_) {
    const Move castling = Move::Castling(board_.king(player_), rook);
    if (attempt.castling ? (attempt.castling == Wing::kKingside) == castling.is_kingside()
                         : attempt.origins == castling.from() &&
                               (attempt.to == rook || attempt.to == CastlingTarget(castling)))
      return castling;
  }
  return std::nullopt;
}

bool PremoveBoard::Make(std::string_view text) {
  const std::optional<Attempt> attempt = ReadMove(position_, text);
  if (!attempt) return false;
  if (attempt->drop) {
    if (!attempt->role || !DropTargets(*attempt->role).contains(attempt->to)) return false;
    --extras_.pockets[player_][static_cast<size_t>(*attempt->role)];
    board_.Put({player_, *attempt->role}, attempt->to);
  } else if (const std::optional<Move> castling = CastlingFor(*attempt)) {
    board_.Clear(SquareSet(castling->from()) | castling->to());
    board_.Put({player_, Role::kKing}, castling->king_target());
    board_.Put({player_, Role::kRook}, castling->rook_target());
    castling_rooks_ = {};
  } else {
    if (attempt->castling) return false;
    SquareSet origins, unblocked;
    for (const Square from : attempt->origins & board_.pieces(player_)) {
      if (attempt->role.value_or(board_.RoleAt(from)) != board_.RoleAt(from) ||
          !Targets(from).contains(attempt->to))
        continue;
      origins |= from;
      if (!(Between(from, attempt->to) & board_.pieces(player_))) unblocked |= from;
    }
    if (origins.several()) origins = unblocked;
    if (origins.size() != 1) return false;
    const Role role = board_.RoleAt(origins.first());
    castling_rooks_ -= role == Role::kKing ? SquareSet::All() : origins;
    board_.Clear(origins);
    board_.Put({player_, attempt->promotion.value_or(role)}, attempt->to);
  }
  castling_rooks_ &= board_.pieces(Role::kRook);
  if (!board_.pieces(player_, Role::kKing)) castling_rooks_ = {};
  return true;
}

}  // namespace arbiter
