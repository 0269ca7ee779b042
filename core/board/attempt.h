// What a player tried to play, and the legal move it names. Any attempt may be put to any position:
// one that fits no move resolves to nothing, and violation.h says why.

#ifndef CORE_BOARD_ATTEMPT_H_
#define CORE_BOARD_ATTEMPT_H_

#include <cstdint>
#include <optional>

#include "core/board/move.h"
#include "core/board/position.h"

namespace arbiter {

enum class Wing : uint8_t { kKingside, kQueenside };

// A move as described, before it is matched to a position. It may be illegal or ambiguous.
struct Attempt {
  // If set, the other fields are unused.
  std::optional<Wing> castling;
  // Unset only if `origins` is one square, and then whatever stands there moves.
  std::optional<Role> role;
  SquareSet origins = SquareSet::All();
  Square to;
  std::optional<Role> promotion;
  bool drop = false;  // Crazyhouse: `role` comes from the hand.
};

// The attempt that names exactly `move`.
Attempt AttemptAt(Move move);

// `Resolve` for hot loops: a bare move comes back in a register, an optional one through memory.
inline constexpr Move kNoMove = Move::FromBits(0);
Move ResolveOrNoMove(const Position& position, const Attempt& attempt);

// The one legal move that `attempt` names, if there is exactly one.
inline std::optional<Move> Resolve(const Position& position, const Attempt& attempt) {
  const Move move = ResolveOrNoMove(position, attempt);
  if (move == kNoMove) return std::nullopt;
  return move;
}

// The mover's pieces that fit the description in `attempt`.
SquareSet Candidates(const Position& position, const Attempt& attempt);

// Those of the candidates that can legally move to the target, whatever the promotion named.
SquareSet LegalOrigins(const Position& position, const Attempt& attempt);

// The wing on which `attempt` tries to castle, be it written as O-O, as the king's two steps or
// as the king taking its own rook.
std::optional<Wing> CastlingWing(const Position& position, const Attempt& attempt);

// Castling on `wing`, if the side to move still has that right.
std::optional<Move> CastlingWithRight(const Position& position, Wing wing);

}  // namespace arbiter

#endif  // CORE_BOARD_ATTEMPT_H_
