// Between the blockade, which plays no moves, and the search, which plays them all: a search
// through outlines. It knows whose turn it is and what has been taken, however many pieces wander
// about. docs/winnability.md argues why it is sound.

#ifndef CORE_WINNABILITY_OUTLINE_SEARCH_H_
#define CORE_WINNABILITY_OUTLINE_SEARCH_H_

#include "core/board/position.h"
#include "core/winnability/node_counter.h"

namespace arbiter {

// True only if `winner` can never mate. `position` must not be mate.
bool OutlineHasNoMate(const Position& position, Color winner, int most_steps, NodeCounter& nodes);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_OUTLINE_SEARCH_H_
