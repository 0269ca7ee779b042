#include "core/winnability/sketch.h"

namespace arbiter {
namespace {

void AddPawnMoves(const Sketch& sketch, Square from, SquareSet victims, MoveList& moves) {
  const Color mover = sketch.side_to_move;
  const SquareSet empty = ~sketch.board.occupied();
  const SquareSet step = SquareSet(from).shifted(Forward(mover)) & empty;
  const SquareSet leap =
      step.shifted(Forward(mover)) & empty & SquareSet::Rank(RelativeRank(mover, 3));
  for (const Square to : step | leap | (PawnAttacks(mover, from) & victims)) {
    if (!kBackRanks.contains(to)) {
      moves.push_back(Move::Normal(Role::kPawn, from, to));
      continue;
    }
    for (const Role role : kPromotionRoles) moves.push_back(Move::Promotion(from, to, role));
  }
  if (sketch.en_passant && PawnAttacks(mover, from).contains(*sketch.en_passant))
    moves.push_back(Move::EnPassant(from, *sketch.en_passant));
}

}  // namespace

MoveList Sketch::Moves(SquareSet unseen_victims) const {
  const SquareSet open = ~(board.pieces(side_to_move) | board.pieces(Role::kKing));
  MoveList moves;
  for (const Square from : board.pieces(side_to_move)) {
    const Role role = board.RoleAt(from);
    if (role == Role::kPawn) {
      AddPawnMoves(*this, from, (board.occupied() | unseen_victims) & open, moves);
      continue;
    }
    for (const Square to : Attacks({side_to_move, role}, from, board.occupied()) & open)
      moves.push_back(Move::Normal(role, from, to));
  }
  return moves;
}

Sketch Sketch::After(Move move) const {
  Sketch next{board, Opponent(side_to_move)};
  next.board.Clear(SquareSet(move.from()) | move.victim());
  next.board.Toggle({side_to_move, move.promotion().value_or(move.role())}, move.to());
  const SquareSet passed = Between(move.from(), move.to());
  if (move.role() == Role::kPawn &&
      PawnSteps(side_to_move, passed) & board.pieces(next.side_to_move, Role::kPawn))
    next.en_passant = passed.first();
  return next;
}

uint64_t Sketch::Hash() const {
  auto hash = static_cast<uint64_t>(side_to_move);
  for (const SquareSet squares :
       {board.pieces(Color::kWhite), board.occupied(), board.pieces(Role::kKing),
        board.diagonal_sliders(), board.straight_sliders()}) {
    hash = (hash ^ squares.bits()) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace arbiter
