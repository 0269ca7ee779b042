// What a real clock shows. It prevails over the referee's own (FIDE 6.10).

#ifndef CORE_GAME_SPINE_READINGS_H_
#define CORE_GAME_SPINE_READINGS_H_

#include "core/game/state/state.h"
#include "core/wording/wording.h"

namespace arbiter {

// Takes from `reading` which periods the real clock has added. It must come before the move that
// it goes with is completed. Returns a sentence if it shows one that was not earned.
Wording ReadPeriods(Clock& clock, Color color, absl::Duration reading);

// A sentence, if `color` has just earned a period whose time `reading` cannot include.
Wording DoubtAboutPeriod(const Clock& clock, Color color, absl::Duration reading);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_READINGS_H_
