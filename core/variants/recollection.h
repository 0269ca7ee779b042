// The earlier positions of a line in a variant, where a move cannot be taken back by itself.

#ifndef CORE_VARIANTS_RECOLLECTION_H_
#define CORE_VARIANTS_RECOLLECTION_H_

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/variants/situation.h"

namespace arbiter {

// It keeps every position that it is told of. For a line that was stored it knows only the start.
// Then the moves alone rule out nearly every repetition, and it replays them only if they leave a
// doubt. That fills a cache, so such a one must not be shared between threads.
class Recollection {
 public:
  // The line as it stands.
  struct Past {
    const Situation& position;
    std::span<const Move> moves;
    int repeatable_plies;
  };

  Recollection() = default;
  // The position before each move.
  explicit Recollection(std::vector<Situation> earlier) : earlier_(std::move(earlier)) {}
  static Recollection OfStartAlone(const Situation& start);

  void Add(const Situation& before_move);
  void Truncate(int plies);
  // Replays the moves, if it has not got their positions.
  void Complete(std::span<const Move> moves) const;

  // Whether the position, or the one after the legal move `next`, stood `times` times before.
  bool StoodBefore(const Past& past, std::optional<Move> next, int times) const;

 private:
  // A position that, as far as the moves show, was the present one but for a few squares.
  struct Likeness {
    int ago;
    SquareSet differing;
  };

  static std::vector<Likeness> FindLikenesses(const Past& past);
  // How many plies ago the `times`th position that may be the same stood; 0 if there are fewer.
  int FarthestCandidate(const Past& past, std::optional<Move> next, int times) const;
  bool IsSureCycle(const Past& past, std::optional<Move> next, int ago, int times) const;

  mutable std::vector<Situation> earlier_;
  mutable bool has_start_alone_ = false;
  mutable std::optional<std::vector<Likeness>> likenesses_;
};

}  // namespace arbiter

#endif  // CORE_VARIANTS_RECOLLECTION_H_
