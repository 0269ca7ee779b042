// The quick test: sound but incomplete, and cheap enough to run after every move.

#ifndef CORE_WINNABILITY_QUICK_H_
#define CORE_WINNABILITY_QUICK_H_

#include <cstdint>
#include <optional>

#include "core/board/position.h"

namespace arbiter {

// The argument that settled a question.
enum class Stage : uint8_t {
  kNone,
  kMaterial,    // The pieces cannot mate.
  kNarrowTree,  // Every line ends within a few moves.
  kBlockade,    // The pieces can never get to a mate.
  kClosure,     // Every reachable position was visited.
  kSearch,      // A mate was found.
};

// The argument that proves `winner` can never mate, or nothing if none is found at once. Usually
// examines two or three positions, and never more than 250,000.
std::optional<Stage> QuickUnwinnable(const Position& position, Color winner);

// The same, adding its work to `nodes`. If `nodes` ends above `limit`, it may have been cut short.
std::optional<Stage> QuickUnwinnable(const Position& position, Color winner, int64_t& nodes,
                                     int64_t limit);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_QUICK_H_
