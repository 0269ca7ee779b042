// What a real clock shows. It prevails over the referee's own (FIDE 6.10).

#ifndef CORE_GAME_SPINE_READINGS_H_
#define CORE_GAME_SPINE_READINGS_H_

#include <array>
#include <optional>

#include "core/clock/clock.h"
#include "core/wording/wording.h"

namespace arbiter {

// Takes from `reading` which periods the real clock has added. It must come before the move that
// it goes with is completed. Returns a sentence if it shows one that was not earned.
Wording ReadPeriods(Clock& clock, Color color, absl::Duration reading);

// The same for both sides' readings. It drops a zero if the other shows the period that it began.
Wording ReadPeriods(Clock& clock, ByColor<std::optional<absl::Duration>>& readings);

// A zero is set last, since it may add a period to what the other side shows.
inline std::array<Color, 2> OrderOfSetting(const ByColor<std::optional<absl::Duration>>& times) {
  const Color last = times[Color::kWhite] == kNoTime ? Color::kWhite : Color::kBlack;
  return {Opponent(last), last};
}

// A sentence, if `color` has just earned a period whose time `reading` cannot include.
Wording DoubtAboutPeriod(const Clock& clock, Color color, absl::Duration reading);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_READINGS_H_
