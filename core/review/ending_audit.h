// How a game ended, against what it records.

#ifndef CORE_REVIEW_ENDING_AUDIT_H_
#define CORE_REVIEW_ENDING_AUDIT_H_

#include "core/review/main_line.h"

namespace arbiter {

// Sets the review's `outcome`, and reports moves after the end and a result or a claim that is
// wrong. A result that the last position belies is mended.
void JudgeEnding(Audit& audit, Replay& replay);

}  // namespace arbiter

#endif  // CORE_REVIEW_ENDING_AUDIT_H_
