// Time controls as text. The readers check the form; `Validate` checks the amounts.

#ifndef CORE_CLOCK_TIME_CONTROL_TEXT_H_
#define CORE_CLOCK_TIME_CONTROL_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/clock/time_control.h"

namespace arbiter {

// What a time with no unit is in, where the form leaves that open, as "90+30" does.
enum class BareTime : uint8_t { kMinutes, kSeconds };

struct TimeControlReading {
  ByColor<Periods> periods;
  std::string assumed;  // A sentence, if the text left something to custom.
};

// Any of the forms below; White's and Black's, as "5+0.05; 10+0.1"; or words, as in "90 minutes for
// 40 moves, then 30 minutes, with 30 seconds a move".
absl::StatusOr<TimeControlReading> ReadTimeControl(std::string_view text, BareTime bare);

// The next two are that reader, for one side.

// As players write it, with the base in minutes and the rest in seconds unless a unit is given:
// "5+3", "½+0", "G/45;d5", "40/90, SD/30; +30", "90min+30s", "3 days", "10s/move". An increment
// or delay named once, at the end, holds throughout. "-" and "inf" give no periods.
absl::StatusOr<Periods> ParseShorthand(std::string_view text);

// As in PGN's TimeControl tag, all in seconds: "40/5400+30:1800+30", "2700d5", "300b2".
// Also as engine runners write one period: "40/1:30+1" for 90 seconds, "hg60" for an hourglass.
absl::StatusOr<Periods> ParsePgnTimeControl(std::string_view text);

// The inverse of `ParsePgnTimeControl`. PGN has no time per move; the nearest form is "1/86400".
std::string ToPgnTimeControl(const Periods& periods);

// Takes a last period of that form for a time per move.
void ReadAsTimePerMove(Periods& periods);

// Seconds as an exact decimal: "90", "0.02".
std::string FormatSeconds(absl::Duration duration);

}  // namespace arbiter

#endif  // CORE_CLOCK_TIME_CONTROL_TEXT_H_
