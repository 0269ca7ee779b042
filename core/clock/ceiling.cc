#include "core/clock/ceiling.h"

#include <algorithm>

namespace arbiter {

ClockCeiling::ClockCeiling(const ByColor<Periods>& periods) : periods_(periods) {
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
  if (now.ordinal != was.ordinal) most_[color] += now.period->time;
  if (now.period->per_move) most_[color] = now.period->time;
  if (now.period->hourglass) {
    for (absl::Duration& most : most_.values)
      most = now.period->time + periods_[Opponent(color)].front().time;
  }
}

}  // namespace arbiter
