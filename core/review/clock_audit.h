#ifndef CORE_REVIEW_CLOCK_AUDIT_H_
#define CORE_REVIEW_CLOCK_AUDIT_H_

#include <optional>
#include <string>

#include "core/board/position.h"
#include "core/notation/pgn_reader.h"

namespace arbiter {

struct ClockFault {
  int ply;  // Counting from 1; 0 for a TimeControl tag that cannot be read.
  std::string message;
};

// The first recorded time that the game's time control rules out, allowing a second for rounding.
// An unknown or untimed control has no faults.
std::optional<ClockFault> AuditClocks(const PgnGame& game, const Position& start, int plies);

}  // namespace arbiter

#endif  // CORE_REVIEW_CLOCK_AUDIT_H_
