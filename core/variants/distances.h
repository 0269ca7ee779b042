// Rough measures of how far a side is from a goal, with both sides helping.

#ifndef CORE_VARIANTS_DISTANCES_H_
#define CORE_VARIANTS_DISTANCES_H_

#include "core/board/board.h"

namespace arbiter {

// The fewest king's steps from any of `from` to any of `to`; 8 if either is empty.
int StepsBetween(SquareSet from, SquareSet to);

// The fewest steps that a pawn of `color` needs to promote, more if it is blocked; 0 with no pawn.
int StepsToPromote(const Board& board, Color color);

// The loser must have a king. The winner need not.
int DistanceToMate(const Board& board, Color winner);

}  // namespace arbiter

#endif  // CORE_VARIANTS_DISTANCES_H_
