// The part of `Clock` that counts no moves: the next period's time goes onto both sides when either
// first reaches zero.

#include <algorithm>
#include <ranges>

#include "core/clock/clock.h"

namespace arbiter {
namespace {

// Feeds are a little out, and may not know of a penalty, so a rise must be more than this share of
// a period to show it.
constexpr int kSharesOfAPeriod = 10;

bool HasPeriodAfter(const Periods& periods, int ordinal) {
  return ordinal + 1 < std::ssize(periods) || periods.back().moves > 0;
}

}  // namespace

absl::Duration Clock::TimeOwed(Color color) const {
  if (!IsOwedPeriod(color)) return kNoTime;
  return TimeOfPeriods(control().periods[color], state_.sides[color].credited_period,
                       place(color).ordinal);
}

void Clock::CreditUpTo(Color color, int ordinal) {
  Side& side = state_.sides[color];
  const Periods& periods = control().periods[color];
  if (periods.back().moves == 0) ordinal = std::min<int>(ordinal, std::ssize(periods) - 1);
  if (ordinal <= side.credited_period) return;
  if (!side.flag_fell) {
    side.remaining =
        std::min(side.remaining + TimeOfPeriods(periods, side.credited_period, ordinal), kMostTime);
  }
  side.credited_period = ordinal;
}

void Clock::AddPeriodsToCover(Color color, absl::Duration need) {
  if (need < remaining(color) || !IsOwedPeriod(color)) return;
  const int credited = state_.sides[color].credited_period;
  const int earned = place(color).ordinal;
  const auto ordinals = std::views::iota(credited + 1, earned + 1);
  const int ordinal = *std::ranges::partition_point(ordinals, [&](int last) {
    return last < earned &&
           remaining(color) + TimeOfPeriods(control().periods[color], credited, last) <= need;
  });
  for (const Color either : kColors) CreditUpTo(either, ordinal);
}

bool Clock::ShowsNextPeriod(Color color, absl::Duration reading) const {
  const Periods& periods = control().periods[color];
  const int credited = state_.sides[color].credited_period;
  if (!control().add_period_at_zero || !HasPeriodAfter(periods, credited)) return false;
  const absl::Duration most = remaining(color) + (turn() == color ? state_.turn_elapsed : kNoTime) +
                              place(color).period->increment;
  return reading > most + TimeOfPeriods(periods, credited, credited + 1) / kSharesOfAPeriod;
}

void Clock::FollowReading(Color color, absl::Duration reading) {
  if (!control().add_period_at_zero) return;
  const int credited = state_.sides[color].credited_period;
  if (ShowsNextPeriod(color, reading) && IsOwedPeriod(color)) {
    for (const Color either : kColors) CreditUpTo(either, credited + 1);
    return;
  }
  // This clock may have reached zero in this turn, a moment before the real one would have.
  if (credited == 0 || turn() != color || flagged(color)) return;
  const absl::Duration added = TimeOfPeriods(control().periods[color], credited - 1, credited);
  const absl::Duration since_zero = added - remaining(color);
  if (since_zero < kNoTime || since_zero >= state_.turn_elapsed ||
      reading + added / 2 >= remaining(color) ||
      reading > state_.turn_elapsed - since_zero + place(color).period->increment)
    return;
  for (const Color either : kColors) {
    Side& side = state_.sides[either];
    if (side.credited_period != credited) continue;
    const absl::Duration time = TimeOfPeriods(control().periods[either], credited - 1, credited);
    if (either != color && side.remaining <= time) continue;
    side.remaining =
        either == color ? std::max(reading, absl::Nanoseconds(1)) : side.remaining - time;
    --side.credited_period;
  }
}

}  // namespace arbiter
