// A walk through a game's tokens that knows the position in every variation.

#ifndef CORE_REVIEW_VARIATIONS_H_
#define CORE_REVIEW_VARIATIONS_H_

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/review/audit.h"

namespace arbiter {

// A token, with what it means where it stands.
struct PlacedToken {
  const PgnGame::Token& token;
  int main_ply = 0;  // The last written ply of the main line so far, this one included.
  int depth = 0;
  bool is_move = false;  // Legal or not.
  // The position of a move, unless an earlier one was illegal, and the move if it is legal.
  const Situation* before = nullptr;
  std::optional<Move> move;
  int half_moves = 0;  // In a variation: since White's first move, which is 0.
};

// The moves of the main line, as far as they are legal. They include `added` that are not written,
// before the ply at index `added_at`.
struct MainLine {
  Situation start;
  std::span<const Move> moves;
  int added_at = 0;
  int added = 0;
};

// The game must have no `problems`.
void WalkTokens(const PgnGame& game, const MainLine& main_line, Language language,
                absl::FunctionRef<void(const PlacedToken&)> visit);

// Reports the first bad move of each variation. A null move is allowed there.
void CheckVariations(Audit& audit, const MainLine& main_line);

}  // namespace arbiter

#endif  // CORE_REVIEW_VARIATIONS_H_
