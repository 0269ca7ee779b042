#include "core/winnability/structure.h"

#include <algorithm>

namespace arbiter {
namespace {

constexpr int kSmallRoom = 6;

}  // namespace

bool LooksBlocked(const Board& board, Color winner) {
  const SquareSet rammed = RammedPawns(board);
  const SquareSet blockading_king = board.pieces(Opponent(winner), Role::kKing) &
                                    board.pieces(winner, Role::kPawn).shifted(Forward(winner));
  if (!rammed || Unobstructed(board.pieces(winner, Role::kPawn), winner,
                              board.pieces(Role::kPawn) | blockading_king))
    return false;
  // Pieces other than bishops stay harmless only walled in, or behind a wall across the board.
  const SquareSet steps = StraightSteps(board.pieces(winner) & board.straight_sliders()) |
                          KnightSteps(board.pieces(winner, Role::kKnight));
  return !(steps - board.occupied()) || rammed.size() >= 8;
}

bool LooksSealed(const Board& board) {
  const SquareSet rammed = RammedPawns(board);
  for (const Color color : kColors) {
    const Color enemy = Opponent(color);
    const SquareSet last_defenders =
        Unobstructed(rammed & board.pieces(enemy), color, board.pieces(Role::kPawn));
    for (const Role role : {Role::kKing, Role::kQueen, Role::kRook, Role::kKnight, Role::kBishop}) {
      if (!board.pieces(color, role)) continue;
      SquareSet barred = board.pieces(color, Role::kPawn);
      if (role == Role::kKing)
        barred |=
            PawnSteps(enemy, board.pieces(enemy, Role::kPawn)) | KingAttacks(board.king(enemy));
      if (RegionOf({color, role}, board.pieces(color, role), barred) & last_defenders) return false;
    }
  }
  return true;
}

bool LooksCaged(const Board& board, Color color) {
  if (board.straight_sliders()) return false;
  const SquareSet own = board.pieces(color);
  if ((DiagonalSteps(own & board.pieces(Role::kBishop)) |
       KnightSteps(own & board.pieces(Role::kKnight))) -
      own)
    return false;
  const Color enemy = Opponent(color);
  const SquareSet barred = own | PawnSteps(enemy, board.pieces(enemy, Role::kPawn));
  const SquareSet near = KingAttacks(board.king(color)) - barred;
  return ((near | KingSteps(near)) - barred).size() <= 2;
}

int KingRoom(const Board& board, Color color) {
  const SquareSet barred =
      board.occupied() | PawnSteps(Opponent(color), board.pieces(Opponent(color), Role::kPawn));
  return Flood(board.king(color), barred, KingSteps).size();
}

bool LooksShut(const Board& board) {
  return RammedPawns(board) ||
         std::min(KingRoom(board, Color::kWhite), KingRoom(board, Color::kBlack)) <= kSmallRoom;
}

bool LooksLikeRace(const Board& board) {
  const int white = KingRoom(board, Color::kWhite);
  const int black = KingRoom(board, Color::kBlack);
  int room = 0;
  for (const Square square : Officers(board)) {
    room += RegionOf(*board.PieceAt(square), square, board.occupied()).size() - 1;
  }
  return std::min(white, black) <= kSmallRoom && std::max(white, black) > kSmallRoom &&
         room <= kSmallRoom;
}

}  // namespace arbiter
