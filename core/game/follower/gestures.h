// What a board shows of a move while a hand is making it.

#ifndef CORE_GAME_FOLLOWER_GESTURES_H_
#define CORE_GAME_FOLLOWER_GESTURES_H_

#include "core/game/follower/account.h"

namespace arbiter {

// The squares on which `move` puts a piece down.
inline SquareSet Landing(Move move) {
  return move.is_castling() ? SquareSet(move.king_target()) | move.rook_target() : move.to();
}

// Whether `final` moves the piece that `first` moved.
inline bool MovesSamePiece(Move first, Move final) {
  return first.from() == final.from() || (final.is_castling() && first.from() == final.to());
}

// Whether a hand that has shown `first` could be on its way to `final`.
bool Continues(Move first, Move final);

inline bool IsKingToCentre(Move move) {
  return move.is_normal() && move.role() == Role::kKing && kCentre.contains(move.to());
}

// The strays of `frame` that may be part of the next move from `position`, or of the kings' signal.
SquareSet StraysOfNextMove(const Position& position, const Board& frame);
// With those that may be part of the last ply of `account`, going on.
SquareSet StraysUnderWay(const Position& anchor, const Account& account, const Board& frame);

// Whether the last ply of `account` has not landed, or may be only the start of something longer: a
// capture further on, castling, or the kings' signal.
bool LastPlyMayGoOn(const Position& anchor, const Account& account, const Board& frame);

// The pieces that were missing while a move was made, and that no next move would lift.
SquareSet Undetected(const Account& account, const Board& frame);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_GESTURES_H_
