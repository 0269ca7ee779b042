// What a site settles for one game, beyond its ruleset and its time control.

#ifndef CORE_GAME_STATE_TERMS_H_
#define CORE_GAME_STATE_TERMS_H_

#include "absl/time/time.h"

namespace arbiter {

struct Terms {
  static constexpr absl::Duration kLongestWindow = absl::Minutes(1);

  absl::Duration reorder_window;  // How much out of order events may come. Online only.
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_TERMS_H_
