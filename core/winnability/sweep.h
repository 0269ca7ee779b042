// An exact search that takes all the squares of one king at once. Where one side is down to a few
// pawn moves, nearly every position differs from many others only in where the free king stands, so
// this visits about thirty for the price of one.

#ifndef CORE_WINNABILITY_SWEEP_H_
#define CORE_WINNABILITY_SWEEP_H_

#include <vector>

#include "core/board/position.h"
#include "core/winnability/node_counter.h"
#include "core/winnability/search.h"

namespace arbiter {

struct SweepResult {
  Search::Result result = Search::Result::kGaveUp;
  std::vector<Move> mate_line;
};

// `roamer` is the side whose king is swept. It gives up after `most_steps`, or if there are
// castling rights. `position` must not be mate.
SweepResult Sweep(const Position& position, Color winner, Color roamer, int most_steps,
                  NodeCounter& nodes);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_SWEEP_H_
