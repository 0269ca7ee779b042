#include "core/game/follower/gestures.h"

#include <algorithm>

#include "core/board/legal_moves.h"
#include "core/game/follower/frames.h"

namespace arbiter {
namespace {

// The squares whose pieces `move` lifts.
SquareSet Lifting(Move move) { return SquareSet(move.from()) | move.victim(); }

// The pieces of `frame` that stand where `move` passes or ends.
SquareSet OnTheWay(const Position& position, Move move, const Board& frame) {
  SquareSet pieces = frame.pieces(move.role());
  SquareSet way = Between(move.from(), move.to()) | move.to();
  if (move.promotion()) pieces |= frame.pieces(*move.promotion());
  if (move.is_castling()) {
    pieces |= frame.pieces(Role::kRook);
    way |= CastlingPath(move) | move.from();
  }
  return way & pieces & frame.pieces(position.side_to_move());
}

// A king that has been set in the centre before the other. A step that the rules forbid is an
// illegal move instead, unless the other king has been lifted.
SquareSet HalfOfSignal(const Position& position, const Board& frame) {
  const SquareSet kings = frame.pieces(Role::kKing);
  const Color mover = position.side_to_move();
  const SquareSet steps = KingAttacks(position.board().king(mover)) & frame.pieces(mover);
  return (kings & kCentre) - (kings.several() ? steps : SquareSet());
}

}  // namespace

bool Continues(Move first, Move final) {
  if (!MovesSamePiece(first, final)) return false;
  if (final.is_castling()) return CastlingPath(final).contains(first.to());
  return first.to() == final.to() || Between(final.from(), final.to()).contains(first.to()) ||
         Between(first.from(), first.to()).contains(final.to());
}

SquareSet StraysOfNextMove(const Position& position, const Board& frame) {
  SquareSet under_way = HalfOfSignal(position, frame);
  for (const Move move : LegalMoves(position)) {
    // Either piece may begin castling, and the new piece may be put down before the pawn is lifted.
    if (!move.is_normal() || !frame.occupied().contains(move.from()))
      under_way |= OnTheWay(position, move, frame);
  }
  return under_way & Strays(position.board(), frame);
}

SquareSet StraysUnderWay(const Position& anchor, const Account& account, const Board& frame) {
  SquareSet under_way = StraysOfNextMove(account.position, frame);
  if (account.movable > 0) {
    const Position before = PositionAfter(anchor, account.line, account.plies() - 1);
    for (const Move move : LegalMoves(before)) {
      if (Continues(account.line.back(), move)) under_way |= OnTheWay(before, move, frame);
    }
  }
  return under_way & Strays(account.position.board(), frame);
}

bool LastPlyMayGoOn(const Position& anchor, const Account& account, const Board& frame) {
  const SquareSet missing = Missing(account.position.board(), frame);
  if (!missing || account.line.empty()) return false;
  const Move last = account.line.back();
  if (missing & Landing(last)) return true;
  if (IsKingToCentre(last) && missing & account.position.board().pieces(Role::kKing)) return true;
  return std::ranges::any_of(
      LegalMoves(PositionAfter(anchor, account.line, account.plies() - 1)),
      [&](Move longer) { return Continues(last, longer) && !(Lifting(longer) & missing).empty(); });
}

SquareSet Undetected(const Account& account, const Board& frame) {
  SquareSet unseen = Missing(account.position.board(), frame) & account.excused;
  if (!unseen) return unseen;
  for (const Move move : LegalMoves(account.position)) unseen -= Lifting(move);
  return unseen;
}

}  // namespace arbiter
