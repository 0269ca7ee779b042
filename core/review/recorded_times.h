// The clock times in a game's comments, as sites, boards and engine runners write them.

#ifndef CORE_REVIEW_RECORDED_TIMES_H_
#define CORE_REVIEW_RECORDED_TIMES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "core/clock/ceiling.h"
#include "core/notation/pgn_reader.h"

namespace arbiter {

// The time that a move took.
struct TimeUsed {
  absl::Duration time;
  absl::Duration error;  // The most that rounding may have added.
};

struct RecordedTimes {
  struct Ply {
    std::optional<absl::Duration> shown;  // On the mover's clock after the move.
    std::optional<TimeUsed> used;
    bool adjusted = false;   // The record says that the time control does not explain `shown`.
    bool unclocked = false;  // A book move that the clock did not count.
  };

  bool empty() const;

  std::vector<Ply> plies;                             // One for each of the game's.
  absl::Duration rounding = ClockCeiling::kRounding;  // Of each time shown.
  bool by_runner = false;               // Its clocks started with the game as written.
  std::vector<std::string_view> notes;  // What was assumed, or could not be read.
};

// Reads "[%clk 1:29:58]", "[%emt 0:00:02]" and an engine's "+0.30/12 1.0s, tl=9.1s". The `periods`,
// if there are any, settle whether "1:30" is in hours or in minutes.
RecordedTimes ReadTimes(const PgnGame& game, const ByColor<Periods>& periods);

// The time that opens a runner's comment, as in "{+0.30/12 1.0s}" or "{0.25s}".
std::optional<TimeUsed> EnginesTimeUsed(std::string_view comments);

}  // namespace arbiter

#endif  // CORE_REVIEW_RECORDED_TIMES_H_
