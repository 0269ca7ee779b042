// Incidents, and what they cost.

#ifndef CORE_GAME_SPINE_PENALTIES_H_
#define CORE_GAME_SPINE_PENALTIES_H_

#include <string>
#include <string_view>

#include "core/game/spine/hearing.h"

namespace arbiter {

// Remembers `incident` as happening now.
void Remember(Hearing& hearing, Incident incident);

// Remembers `incident`, which changes the time of `color` by `change`. Returns a sentence that says
// so, or nothing if no time changed. Only a correction lifts a fallen flag.
Wording ChangeTime(Hearing& hearing, Incident incident, Color color, absl::Duration change);

// Counts an illegal move, named by `move`, and returns the sentences that tell its cost.
Wording PenalizeIllegalMove(Hearing& hearing, Color offender, std::string move,
                            bool earns_time = true);

// Puts right an open breach other than touch-move, with its penalty if it was completed.
Ruling UpholdIllegalMove(Hearing& hearing, const Irregularity& breach);

// The article that sets the penalty at this game's speed.
const Article& IllegalMoveArticle(const GameState& state);

// A move as it was sent, cut to the length that an incident keeps.
std::string ForTheRecord(std::string_view move);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PENALTIES_H_
