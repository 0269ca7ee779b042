// Between the blockade, which plays no moves, and the search, which plays them all: a search
// through outlines. It knows whose turn it is and what has been taken, however many pieces wander
// about. docs/winnability.md argues why it is sound.

#ifndef CORE_WINNABILITY_OUTLINE_SEARCH_H_
#define CORE_WINNABILITY_OUTLINE_SEARCH_H_

#include "core/board/position.h"
#include "core/winnability/node_counter.h"

namespace arbiter {

enum class OutlineResult : uint8_t {
  kNoMate,      // `winner` can never mate.
  kOutOfSteps,  // More might settle it.
  kFutile,      // It met what might be a mate, or cannot go on for another reason.
};
// `position` must not be mate.
OutlineResult SearchOutlines(const Position& position, Color winner, int most_steps,
                             NodeCounter& nodes);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_OUTLINE_SEARCH_H_
