#include "core/variants/pieces.h"

#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

void AddPawnMoves(const Position& position, SquareSet targets, MoveList& moves,
                  std::span<const Role> promotions) {
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const int up = Forward(mover);
  const SquareSet last_rank = HomeRank(Opponent(mover));
  const auto add = [&](SquareSet reached, int offset) {
    for (const Square to : (reached & targets) - last_rank)
      moves.push_back(Move::Normal(Role::kPawn, to - offset, to));
    for (const Square to : reached & targets & last_rank) {
      for (const Role role : promotions) moves.push_back(Move::Promotion(to - offset, to, role));
    }
  };
  const SquareSet pawns = board.pieces(mover, Role::kPawn);
  const SquareSet ahead = pawns.shifted(up);
  const SquareSet one = ahead - board.occupied();
  add(one, up);
  add((one & (SquareSet::Rank(RelativeRank(mover, 1)) | SquareSet::Rank(RelativeRank(mover, 2))))
              .shifted(up) -
          board.occupied(),
      2 * up);
  add(ahead.east() & board.pieces(Opponent(mover)), up + 1);
  add(ahead.west() & board.pieces(Opponent(mover)), up - 1);
  if (const std::optional<Square> passed = position.en_passant();
      passed && targets.contains(*passed - up)) {
    for (const Square from : PawnAttacks(Opponent(mover), *passed) & pawns)
      moves.push_back(Move::EnPassant(from, *passed));
  }
}

template <Role kRole>
void AddMovesOf(const Position& position, SquareSet targets, MoveList& moves) {
  const Piece piece{position.side_to_move(), kRole};
  for (const Square from : position.board().pieces(piece.color, kRole)) {
    for (const Square to : Attacks(piece, from, position.board().occupied()) & targets)
      moves.push_back(Move::Normal(kRole, from, to));
  }
}

}  // namespace

void AddPieceMoves(const Position& position, SquareSet targets, MoveList& moves,
                   std::span<const Role> promotions) {
  targets -= position.board().pieces(position.side_to_move());
  AddPawnMoves(position, targets, moves, promotions);
  AddMovesOf<Role::kKnight>(position, targets, moves);
  AddMovesOf<Role::kBishop>(position, targets, moves);
  AddMovesOf<Role::kRook>(position, targets, moves);
  AddMovesOf<Role::kQueen>(position, targets, moves);
  AddMovesOf<Role::kKing>(position, targets, moves);
}

void AddCastling(const Position& position, MoveList& moves,
                 absl::FunctionRef<bool(Square, SquareSet)> is_unsafe) {
  const SquareSet occupied = position.board().occupied();
  for (const Square rook : position.castling_rooks() & HomeRank(position.side_to_move())) {
    const Square king = position.board().king(position.side_to_move());
    const Move castling = Move::Castling(king, rook);
    if (CastlingPath(castling) & occupied) continue;
    bool safe =
        !is_unsafe(castling.king_target(), (occupied - king - rook) | castling.rook_target());
    for (const Square crossed : Between(king, castling.king_target()) | king)
      safe = safe && !is_unsafe(crossed, occupied - king);
    if (safe) moves.push_back(castling);
  }
}

void MovePieces(Setup& setup, Move move) {
  const Color mover = setup.side_to_move;
  Board& board = setup.board;
  const bool resets = (move.role() == Role::kPawn && !move.is_drop()) ||
                      board.pieces(Opponent(mover)).contains(move.to());
  setup.halfmove_clock = resets ? 0 : setup.halfmove_clock + 1;
  setup.fullmove_number += static_cast<int>(mover);
  setup.side_to_move = Opponent(mover);
  setup.castling_rooks -= SquareSet(move.from()) | move.to() |
                          (move.role() == Role::kKing ? HomeRank(mover) : SquareSet());
  setup.en_passant.reset();
  board.Clear(SquareSet(move.from()) | move.to() | move.victim());
  if (move.is_castling()) board.Toggle({mover, Role::kRook}, move.rook_target());
  board.Toggle({mover, move.promotion().value_or(move.role())},
               move.is_castling() ? move.king_target() : move.to());
  if (move.role() != Role::kPawn || move.from().rank() != RelativeRank(mover, 1) ||
      move.to().rank() != RelativeRank(mover, 3))
    return;
  const Square passed = move.from() + Forward(mover);
  if (PawnAttacks(mover, passed) & board.pieces(Opponent(mover), Role::kPawn))
    setup.en_passant = passed;
}

SquareSet LockedPawns(const Board& board) {
  const SquareSet black = board.pieces(Color::kWhite, Role::kPawn).shifted(8) &
                          board.pieces(Color::kBlack, Role::kPawn);
  return black | black.shifted(-8);
}

void RequireKings(const Board& board, Color color, int least, int most,
                  std::vector<std::string>& faults) {
  const int kings = board.pieces(color, Role::kKing).size();
  if (kings < least) faults.push_back(absl::StrCat(Name(color), " has no king"));
  if (kings > most)
    faults.push_back(absl::StrCat(
        Name(color), kings == 1 ? " has a king" : absl::StrCat(" has ", kings, " kings")));
}

void RequireNoPawnsOn(SquareSet misplaced, std::vector<std::string>& faults) {
  if (misplaced) faults.push_back(absl::StrCat("a pawn stands on ", misplaced.first().name()));
}

void RequireNoCheck(const Position& position, Color color, std::vector<std::string>& faults) {
  if (!position.board().CheckersOf(color)) return;
  faults.push_back(
      absl::StrCat(Name(color), " is in check",
                   color == position.side_to_move() ? "" : " but it is not that side's move"));
}

}  // namespace arbiter
