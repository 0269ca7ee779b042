// For checking recorded clock times, where the control is known but the time spent is not.

#ifndef CORE_CLOCK_CEILING_H_
#define CORE_CLOCK_CEILING_H_

#include "absl/time/time.h"
#include "core/clock/time_control.h"

namespace arbiter {

// The most that each clock can show as a recorded game goes on, whether increments come before or
// after the move.
class ClockCeiling {
 public:
  // Recorded times may be this far out.
  static constexpr absl::Duration kRounding = absl::Seconds(1);

  // `periods` must be valid, and outlive this. With `adds_at_zero`, no count of moves brings a
  // period's time; only `AddPeriod` does.
  explicit ClockCeiling(const ByColor<Periods>& periods, bool adds_at_zero = false);

  absl::Duration most(Color color) const { return most_[color]; }
  // The delay on that side's next move.
  absl::Duration delay(Color color) const;
  bool Allows(Color color, absl::Duration shown) const { return shown <= most(color) + kRounding; }

  // `color` completes a move, and earns all that it can.
  void Move(Color color);
  // The record says what that side has.
  void Set(Color color, absl::Duration time) { most_[color] = time; }

  // The next three are for a clock that adds at zero.
  // The most that the side can show after a move in which it ran out; zero if no period is to come.
  absl::Duration MostAfterZero(Color color) const;
  // Whether the side had made the moves for that period before its last move, which it must have
  // made.
  bool HasEarnedPeriod(Color color) const;
  // To both sides.
  void AddPeriod();

 private:
  absl::Duration NextPeriod(Color color) const;

  const ByColor<Periods>& periods_;
  bool adds_at_zero_;
  int periods_added_ = 0;
  ByColor<absl::Duration> most_;
  ByColor<int> moves_;
};

}  // namespace arbiter

#endif  // CORE_CLOCK_CEILING_H_
