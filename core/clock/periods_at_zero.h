// For clocks that add the next period's time only when a side reaches zero.

#ifndef CORE_CLOCK_PERIODS_AT_ZERO_H_
#define CORE_CLOCK_PERIODS_AT_ZERO_H_

#include <iterator>

#include "core/clock/time_control.h"

namespace arbiter {

// A last period that counts moves repeats for ever.
inline bool HasPeriodAfter(const Periods& periods, int ordinal) {
  return ordinal + 1 < std::ssize(periods) || periods.back().moves > 0;
}

}  // namespace arbiter

#endif  // CORE_CLOCK_PERIODS_AT_ZERO_H_
