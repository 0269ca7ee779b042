// Judges an ending that is only on record.

#ifndef CORE_REVIEW_RECORDED_ENDING_H_
#define CORE_REVIEW_RECORDED_ENDING_H_

#include "core/review/audit.h"
#include "core/review/stated_ending.h"
#include "core/variants/line.h"

namespace arbiter {

// The outcome of a game that the board did not end. It differs from the recorded result only where
// that is proved wrong.
Outcome RecordedEnding(Audit& audit, const StatedEnding& stated, const Line& line);

// Reports a stated ending that the last position, or the recorded result, belies.
void CheckStatedEnding(Audit& audit, const StatedEnding& stated, const Line& line);

}  // namespace arbiter

#endif  // CORE_REVIEW_RECORDED_ENDING_H_
