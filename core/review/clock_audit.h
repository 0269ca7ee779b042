// Recorded clock times, against the time control.

#ifndef CORE_REVIEW_CLOCK_AUDIT_H_
#define CORE_REVIEW_CLOCK_AUDIT_H_

#include "absl/status/statusor.h"
#include "core/clock/time_control_text.h"
#include "core/review/audit.h"

namespace arbiter {

// What `stand_in` says, or if it is empty the TimeControl tags. Untimed if they are missing
// or unknown. The clock times settle whether "90+30" is in seconds or minutes.
absl::StatusOr<TimeControlReading> RecordedControl(const PgnGame& game,
                                                   std::string_view stand_in = "");

// Reports the times of the first `plies` that the control rules out, allowing for rounding. A note
// says what could not be checked.
void AuditClocks(Audit& audit, const Situation& start, int plies);

}  // namespace arbiter

#endif  // CORE_REVIEW_CLOCK_AUDIT_H_
