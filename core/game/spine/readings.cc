#include "core/game/spine/readings.h"

#include "core/clock/ceiling.h"
#include "core/clock/time_control_text.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Wording ReadPeriods(Clock& clock, Color color, absl::Duration reading) {
  const bool is_early = clock.ShowsNextPeriod(color, reading) && !clock.IsOwedPeriod(color);
  clock.FollowReading(color, reading);
  return is_early ? words::kPeriodAddedEarly(Name(color)) : Wording();
}

Wording ReadPeriods(Clock& clock, ByColor<std::optional<absl::Duration>>& readings) {
  Wording doubts;
  for (const Color color : {clock.turn(), Opponent(clock.turn())}) {
    if (!readings[color]) continue;
    const Color other = Opponent(color);
    const bool was_owed = clock.IsOwedPeriod(other);
    doubts += ReadPeriods(clock, color, *readings[color]);
    if (was_owed && !clock.IsOwedPeriod(other) && readings[other] == kNoTime)
      readings[other].reset();
  }
  return doubts;
}

Wording DoubtAboutPeriod(const Clock& clock, Color color, absl::Duration reading) {
  const PeriodPlace place = clock.place(color);
  if (clock.control().add_period_at_zero || !place.is_start || place.ordinal == 0 ||
      place.period->per_move)
    return {};
  const absl::Duration used = clock.turn() == color ? clock.state().turn_elapsed : kNoTime;
  if (reading + used + ClockCeiling::kRounding >= place.period->time) return {};
  return words::kPeriodNotShown(Name(color), FormatSeconds(place.period->time));
}

}  // namespace arbiter
