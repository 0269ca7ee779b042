#include "core/clock/ceiling.h"

#include <algorithm>

#include "core/clock/periods_at_zero.h"

namespace arbiter {

ClockCeiling::ClockCeiling(const ByColor<Periods>& periods, bool adds_at_zero)
    : periods_(periods), adds_at_zero_(adds_at_zero) {
  for (const Color color : kColors) {
    const Period& first = periods[color].front();
    most_[color] = std::max(first.time + first.increment, first.delay);
  }
}

absl::Duration ClockCeiling::delay(Color color) const {
  return PlaceAfter(periods_[color], moves_[color]).period->delay;
}

void ClockCeiling::Move(Color color) {
  const PeriodPlace was = PlaceAfter(periods_[color], moves_[color]);
  const PeriodPlace now = PlaceAfter(periods_[color], ++moves_[color]);
  most_[color] += std::max(was.period->increment, now.period->increment);
  if (now.ordinal != was.ordinal && !adds_at_zero_) most_[color] += now.period->time;
  if (now.period->per_move) most_[color] = now.period->time;
  if (now.period->hourglass) {
    for (absl::Duration& most : most_.values)
      most = now.period->time + periods_[Opponent(color)].front().time;
  }
}

absl::Duration ClockCeiling::NextPeriod(Color color) const {
  const Periods& periods = periods_[color];
  if (!adds_at_zero_ || !HasPeriodAfter(periods, periods_added_)) return kNoTime;
  return TimeOfPeriods(periods, periods_added_, periods_added_ + 1);
}

absl::Duration ClockCeiling::MostAfterZero(Color color) const {
  const absl::Duration period = NextPeriod(color);
  return period == kNoTime ? kNoTime
                           : period + PlaceAfter(periods_[color], moves_[color]).period->increment;
}

bool ClockCeiling::HasEarnedPeriod(Color color) const {
  return PlaceAfter(periods_[color], moves_[color] - 1).ordinal > periods_added_;
}

void ClockCeiling::AddPeriod() {
  for (const Color color : kColors) most_[color] += NextPeriod(color);
  ++periods_added_;
}

}  // namespace arbiter
