#include "core/game/follower/frames.h"

#include <algorithm>
#include <utility>

#include "core/board/legal_moves.h"

namespace arbiter {

SquareSet Differences(const Board& a, const Board& b) {
  SquareSet differing = a.pieces(Color::kWhite) ^ b.pieces(Color::kWhite);
  for (const Role role : kRoles) differing |= a.pieces(role) ^ b.pieces(role);
  return differing;
}

std::vector<std::vector<Move>> LinesTo(const Position& position, const Board& seen, int plies) {
  std::vector<std::vector<Move>> lines;
  for (const Move move : LegalMoves(position)) {
    const Position next = position.After(move);
    if (plies == 1) {
      if (next.board() == seen) lines.push_back({move});
    } else if (!(Differences(next.board(), seen) & seen.pieces(position.side_to_move()))) {
      for (const Move reply : LegalMoves(next)) {
        if (next.After(reply).board() == seen) lines.push_back({move, reply});
      }
    }
  }
  return lines;
}

bool ShowsMoveUnderWay(const Position& position, const Board& seen) {
  return IsPartOf(seen, position.board()) ||
         std::ranges::any_of(LegalMoves(position), [&](Move move) {
           if (IsPartOf(seen, position.After(move).board())) return true;
           for (const Square passed : Between(move.from(), move.to()) & seen.occupied()) {
             Board sliding = position.board();
             sliding.Carry(move.from(), passed);
             if (IsPartOf(seen, sliding)) return true;
           }
           if (move.is_normal()) return false;
           Board halfway = position.board();
           halfway.Carry(move.from(), move.is_castling() ? move.king_target() : move.to());
           return IsPartOf(seen, halfway);
         });
}

std::optional<Move> MoveShownInPart(const Position& position, const Board& seen) {
  if (IsPartOf(seen, position.board())) return std::nullopt;
  std::optional<Move> shown;
  for (const Move move : LegalMoves(position)) {
    if (IsPartOf(seen, position.After(move).board()) && std::exchange(shown, move))
      return std::nullopt;
  }
  return shown;
}

std::optional<KingsSignal> ReadKingsSignal(const Board& seen) {
  for (const Color color : kColors) {
    const SquareSet kings = seen.pieces(color, Role::kKing);
    if (kings.size() != 1 || !(kings & kCentre)) return std::nullopt;
  }
  const int on_dark = (seen.pieces(Role::kKing) & kDarkSquares).size();
  if (on_dark == 1) return KingsSignal();
  return KingsSignal{on_dark == 0 ? Color::kWhite : Color::kBlack};
}

}  // namespace arbiter
