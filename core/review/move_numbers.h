// What the move numbers say that the moves do not.

#ifndef CORE_REVIEW_MOVE_NUMBERS_H_
#define CORE_REVIEW_MOVE_NUMBERS_H_

#include "core/review/audit.h"

namespace arbiter {

// By how much the number written before the ply at `index` exceeds its own, if one is written.
std::optional<int> NumberAhead(const PgnGame& game, const Situation& start, int index);

// Reports a first move whose number gives it to the other side than the position does.
void CheckFirstMover(Audit& audit, const Situation& start);

// Warns of the first place where the numbers skip or go back.
void CheckMoveNumbers(Audit& audit, const Situation& start);

}  // namespace arbiter

#endif  // CORE_REVIEW_MOVE_NUMBERS_H_
