// The time between events.
//
// Where events may come out of order, a game's clock runs behind them: only as far as no move can
// still be on its way. A move, or an event that works the clock, brings it up to its own time.

#ifndef CORE_GAME_SPINE_PASSING_TIME_H_
#define CORE_GAME_SPINE_PASSING_TIME_H_

#include <optional>

#include "absl/time/time.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

// Runs the clock and every deadline on to `time`, if that is later than the state's. `Settle` draws
// the consequences.
void PassTime(GameState& state, absl::Time time);

// Begins the hearing of an event at `time`, and passes all the time that is now certain.
void AdmitTime(Hearing& hearing, absl::Time time);

// When the side to move runs out of time, on the clock or for its first move.
std::optional<absl::Time> Deadline(const GameState& state);

// Passes time up to `time`, but stops just short of the deadline, so that no flag is found.
void CatchUp(GameState& state, absl::Time time);
void CatchUp(Hearing& hearing);
// For a move from before the event that last caught up: gives its player the time between the two
// back, and lets play go on for this hearing if that event stopped it.
void TurnBack(Hearing& hearing);

// Online, in a game that is being played: goes on to `until`, and charges nobody from `from`.
void SkipTime(GameState& state, absl::Time from, absl::Time until);

// Whether the player's deadline is before the event, though a move may still be on its way.
bool IsOverdue(const Hearing& hearing, Color player);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PASSING_TIME_H_
