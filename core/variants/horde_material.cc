#include "core/variants/horde_material.h"

#include <algorithm>
#include <array>

#include "core/variants/distances.h"
#include "core/variants/pieces.h"

namespace arbiter {
namespace {

// Black's pieces, as the walls that they could make around their own king.
struct Walls {
  Walls(const Board& board, SquareSet horde_bishops) {
    const SquareSet black = board.pieces(Color::kBlack);
    const SquareSet bishop_squares = horde_bishops - kDarkSquares ? ~kDarkSquares : kDarkSquares;
    const auto count = [&](Role role, SquareSet where = SquareSet::All()) {
      return (black & board.pieces(role) & where).size();
    };
    all = black.size() - 1;
    pawns = count(Role::kPawn);
    knights = count(Role::kKnight);
    rooks = count(Role::kRook);
    queens = count(Role::kQueen);
    like_bishops = count(Role::kBishop, bishop_squares);
    unlike_bishops = count(Role::kBishop, ~bishop_squares);
    bishops = like_bishops + unlike_bishops;
  }

  int all, pawns, knights, bishops, rooks, queens;
  int like_bishops, unlike_bishops;  // By the colour of the horde's.
};

bool LonePieceMatesOnLichess(Role role, const Walls& black) {
  const int most_bishops_of_a_color = std::max(black.like_bishops, black.unlike_bishops);
  switch (role) {
    case Role::kQueen:
      return black.pawns + black.rooks > 0 || most_bishops_of_a_color >= 2;
    case Role::kRook:
      return black.pawns + std::min(black.rooks, 1) + std::min(black.knights, 1) >= 2;
    case Role::kBishop:
      return black.pawns + black.unlike_bishops >= 2;
    case Role::kKnight:
      return black.all >= 3 &&
             black.pawns + black.knights + std::min(black.rooks, 1) + std::min(black.bishops, 1) >=
                 2 &&
             (most_bishops_of_a_color < 2 || black.all - most_bishops_of_a_color >= 2);
    default:
      return LonePieceMatesOnLichess(Role::kQueen, black) ||
             LonePieceMatesOnLichess(Role::kKnight, black);
  }
}

}  // namespace

bool HordeCouldMate(const Board& board) {
  const SquareSet horde = board.pieces(Color::kWhite);
  const int walls = board.pieces(Color::kBlack).size() - 1;
  if (horde.several())
    return walls > 0 || horde.size() > 2 ||
           !(horde - board.pieces(Role::kKnight) - board.pieces(Role::kBishop)).empty();
  // Even a king in the corner has three squares, of which a lone piece covers at most so many: a
  // queen two, a rook or a bishop one, and a knight none.
  constexpr int kWallsNeeded[] = {1, 3, 2, 2, 1};
  return horde && walls >= kWallsNeeded[static_cast<int>(board.RoleAt(horde.first()))];
}

int DistanceToHordeMate(const Board& board) { return DistanceToMate(board, Color::kWhite); }

bool HordeLacksMaterialOnLichess(const Board& board) {
  const SquareSet horde = board.pieces(Color::kWhite);
  const SquareSet bishops = horde & board.pieces(Role::kBishop);
  const Walls black(board, bishops);
  // A third bishop on a colour adds nothing.
  const int useful_bishops =
      std::min((bishops & kDarkSquares).size(), 2) + std::min((bishops - kDarkSquares).size(), 2);
  const int force = (horde - bishops).size() + useful_bishops;
  const int knights = (horde & board.pieces(Role::kKnight)).size();
  const bool bishop_pair = !AreOnOneColor(bishops);
  if (force <= 1) return force == 0 || !LonePieceMatesOnLichess(board.RoleAt(horde.first()), black);
  if (force >= 4 || horde & (board.pieces(Role::kPawn) | board.pieces(Role::kQueen))) return false;
  if (horde & board.pieces(Role::kRook))
    return force == 2 && bishops && black.all == black.like_bishops && black.all == 0;
  if (force == 3) return knights == 1 && !bishop_pair && black.all == 0;
  if (knights == 2) return black.pawns + black.knights + black.bishops == 0;
  if (bishop_pair)
    return black.pawns + black.bishops == 0 &&
           (black.knights == 0 || black.rooks + black.queens == 0);
  if (knights == 1)
    return black.pawns + black.unlike_bishops == 0 && black.all - black.like_bishops < 2;
  return black.pawns + black.knights + black.unlike_bishops < 2;
}

}  // namespace arbiter
