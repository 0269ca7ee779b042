// The part of `Clock` that counts no moves: the next period's time goes onto both sides when either
// first reaches zero.

#include "core/clock/periods_at_zero.h"

#include <algorithm>
#include <ranges>

#include "core/clock/clock.h"

namespace arbiter {
namespace {

// Feeds are a little out, and may not know of a penalty, so a rise must be more than this share of
// a period to show it.
constexpr int kSharesOfAPeriod = 10;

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

absl::Duration Clock::TimeOfPeriod(Color color, int ordinal) const {
  return TimeOfPeriods(control().periods[color], ordinal - 1, ordinal);
}

bool Clock::HasFreshPeriod(Color color) const {
  const int credited = state_.sides[color].credited_period;
  return control().add_period_at_zero && credited > 0 && credited <= place(color).ordinal &&
         remaining(color) > TimeOfPeriod(color, credited) / 2;
}

bool Clock::ShowsNextPeriod(Color color, absl::Duration reading) const {
  const int credited = state_.sides[color].credited_period;
  if (!control().add_period_at_zero || !HasPeriodAfter(control().periods[color], credited))
    return false;
  const absl::Duration most = remaining(color) + (turn() == color ? state_.turn_elapsed : kNoTime) +
                              place(color).period->increment;
  return reading > most + TimeOfPeriod(color, credited + 1) / kSharesOfAPeriod;
}

void Clock::FollowReading(Color color, absl::Duration reading) {
  if (!control().add_period_at_zero) return;
  const int credited = state_.sides[color].credited_period;
  Side& other = state_.sides[Opponent(color)];
  if (!ShowsNextPeriod(color, reading)) {
    // A rise before the moves were made is a glitch, unless both sides show it.
    if (other.credited_period > std::max(credited, place(Opponent(color)).ordinal) &&
        HasPeriodAfter(control().periods[color], credited))
      --other.credited_period;
    TakeBackPeriodNotReached(color, reading);
  } else if (IsOwedPeriod(color)) {
    for (const Color either : kColors) CreditUpTo(either, credited + 1);
  } else {
    MarkCredited(color, credited + 1);
  }
}

void Clock::FollowSetting(Color color, absl::Duration time) {
  const int next = state_.sides[color].credited_period + 1;
  if (!IsOwedPeriod(color) || time <= remaining(color) + TimeOfPeriod(color, next) / 2) return;
  for (const Color either : kColors) CreditUpTo(either, next);
}

// This clock may have reached zero in this turn, a moment before the real one would have.
void Clock::TakeBackPeriodNotReached(Color color, absl::Duration reading) {
  const int credited = state_.sides[color].credited_period;
  if (turn() != color || !HasFreshPeriod(color)) return;
  const absl::Duration added = TimeOfPeriod(color, credited);
  const absl::Duration had = state_.turn_elapsed + remaining(color) - added;  // As the turn began.
  if (remaining(color) > added || had <= kNoTime || reading + added / 2 >= remaining(color) ||
      reading > had + place(color).period->increment)
    return;
  state_.sides[color].remaining = had;
  --state_.sides[color].credited_period;
  Side& other = state_.sides[Opponent(color)];
  if (const absl::Duration time = TimeOfPeriod(Opponent(color), credited);
      other.credited_period == credited && other.remaining > time) {
    other.remaining -= time;
    --other.credited_period;
  }
}

}  // namespace arbiter
