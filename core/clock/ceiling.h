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

  // `periods` must be valid, and outlive this.
  explicit ClockCeiling(const ByColor<Periods>& periods);

  absl::Duration most(Color color) const { return most_[color]; }
  // The delay on that side's next move.
  absl::Duration delay(Color color) const;
  bool Allows(Color color, absl::Duration shown) const { return shown <= most(color) + kRounding; }

  // `color` completes a move, and earns all that it can.
  void Move(Color color);
  // The record says what that side has.
  void Set(Color color, absl::Duration time) { most_[color] = time; }

 private:
  const ByColor<Periods>& periods_;
  ByColor<absl::Duration> most_;
  ByColor<int> moves_;
};

}  // namespace arbiter

#endif  // CORE_CLOCK_CEILING_H_
