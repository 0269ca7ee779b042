#ifndef CORE_REVIEW_CLOCK_AUDIT_H_
#define CORE_REVIEW_CLOCK_AUDIT_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "core/board/position.h"
#include "core/clock/time_control.h"
#include "core/notation/pgn_reader.h"

namespace arbiter {

// What the TimeControl tags say; untimed if they are missing or unknown.
absl::StatusOr<TimeControl> RecordedControl(const PgnGame& game);

struct ClockFault {
  int ply;  // Counting from 1; 0 for a TimeControl tag that cannot be read.
  std::string message;
};

// The first recorded time that the game's time control rules out, allowing a second for rounding.
// An unknown or untimed control has no faults.
std::optional<ClockFault> AuditClocks(const PgnGame& game, const Position& start, int plies);

}  // namespace arbiter

#endif  // CORE_REVIEW_CLOCK_AUDIT_H_
