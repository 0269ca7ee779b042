// The kings that players put in the centre of an electronic board, which its software takes for
// moves.

#ifndef CORE_REVIEW_RESULT_SIGNAL_H_
#define CORE_REVIEW_RESULT_SIGNAL_H_

#include "core/review/main_line.h"

namespace arbiter {

// The plies at the end of the game, two at most, that put a king in the centre. None in a variant.
int TrailingKingMoves(const Audit& audit, const Situation& start);
// Warns that the last `plies` are an electronic board's signal. If it is whole, mending drops them.
void ReportSignal(Audit& audit, int plies, Replay& replay);

}  // namespace arbiter

#endif  // CORE_REVIEW_RESULT_SIGNAL_H_
