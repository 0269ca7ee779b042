// Periods follow from the history (FIDE 6.3): the clock counts the game's moves, whoever pressed
// what, and each period's time is on a clock at most once, however often play goes back over it.

#ifndef CORE_GAME_SPINE_PERIODS_H_
#define CORE_GAME_SPINE_PERIODS_H_

#include <optional>

#include "core/game/state/state.h"

namespace arbiter {

// Brings the clock's count of moves, and with it the periods' time, in line with the history. A
// move counts once it is pressed or answered.
void FollowPeriods(GameState& state);

// A time that a side had, and the latest period whose time that includes.
struct Banked {
  absl::Duration time;
  int period = 0;
};

// What `color` had after its last move before `place`, or at the start, with every penalty, gift
// and correction since. Where that is not known, or is nothing, what it has now.
Banked BankedAt(const GameState& state, const History::Place& place, Color color);

// Puts a side that has made `moves` moves back to `banked`. It gets the periods that those moves
// earn, and gives up any others if that leaves it some time.
void RestoreBanked(Clock& clock, Color color, int moves, Banked banked);

// What a setting of this clock includes, if a takeback could need to know.
std::optional<int32_t> PeriodToRemember(const GameState& state, Color color);

// After play has gone back: records any period that a side has kept without its moves.
void NoteEarlyPeriods(GameState& state);

// With both flags down and neither losing, both sides go on into their next period.
void StartNextPeriod(GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PERIODS_H_
