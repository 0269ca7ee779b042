// What a site or a match settles for one game, beyond its ruleset and its time control.

#ifndef CORE_GAME_STATE_TERMS_H_
#define CORE_GAME_STATE_TERMS_H_

#include <cstdint>
#include <optional>

#include "absl/time/time.h"
#include "core/game/state/event.h"

namespace arbiter {

struct Terms {
  static constexpr absl::Duration kLongestWindow = absl::Minutes(1);
  static constexpr absl::Duration kLongestReconnectTime = absl::Hours(24 * 366);

  // Whether players may not use the action, which goes by its type or by its index in `Action`.
  bool Forbids(size_t action) const { return (forbidden >> action & 1) != 0; }
  template <typename A>
  bool Forbids() const {
    return forbidden != 0 && Forbids(Action(A()).index());
  }
  void Forbid(size_t action) { forbidden |= int64_t{1} << action; }

  absl::Duration reorder_window;  // How much out of order events may come. Online only.
  std::optional<absl::Duration> reconnect_time;  // Unset for the time control's usual one.
  int64_t forbidden = 0;                         // A bit for each action.
  std::optional<Adjudication> adjudication;      // Online only.
  static_assert(std::variant_size_v<Action> < 64);
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_TERMS_H_
