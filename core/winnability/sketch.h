// A position with some of its pieces left out, perhaps a king. Whoever left them out must judge
// which of its moves are legal.

#ifndef CORE_WINNABILITY_SKETCH_H_
#define CORE_WINNABILITY_SKETCH_H_

#include <cstdint>
#include <optional>

#include "core/board/legal_moves.h"

namespace arbiter {

// It has no castling rights.
struct Sketch {
  // Every move but the taking of a king, with no regard for check. Pawns may also capture on
  // `unseen_victims`.
  MoveList Moves(SquareSet unseen_victims = {}) const;
  Sketch After(Move move) const;
  uint64_t Hash() const;
  friend bool operator==(const Sketch&, const Sketch&) = default;

  Board board;
  Color side_to_move = Color::kWhite;
  std::optional<Square> en_passant;  // If a pawn stands ready to capture there.
};

}  // namespace arbiter

#endif  // CORE_WINNABILITY_SKETCH_H_
