#include "core/game/state/scorekeeping.h"

namespace arbiter {
namespace {

bool ShortOfTime(const Clock& clock, Color color) {
  return clock.remaining(color) < absl::Minutes(5) && !clock.IsOwedPeriod(color);
}

}  // namespace

bool MustKeepScore(const GameState& state, Color color) {
  const Scorekeeping rule = state.rules.scorekeeping;
  if (rule == Scorekeeping::kNone || state.outcome.over() || IsRapidOrFaster(state.category))
    return false;
  if (!state.clock) return true;
  if (rule == Scorekeeping::kUnlessShortOfTime) return !ShortOfTime(*state.clock, color);
  return state.scoresheet_excused[color] != state.clock->place(color).ordinal;
}

bool InTimePressure(const GameState& state, Color color) {
  return state.clock && ShortOfTime(*state.clock, color) &&
         state.clock->place(color).period->increment < absl::Seconds(30);
}

void UpdateScorekeeping(GameState& state) {
  const bool together = state.rules.scorekeeping == Scorekeeping::kUnlessEitherIsShort;
  if (!together && state.rules.scorekeeping != Scorekeeping::kUnlessShortInThisPeriod) return;
  for (const Color color : kColors) {
    if (!InTimePressure(state, color)) continue;
    const int period = state.clock->place(color).ordinal;
    state.scoresheet_excused[color] = period;
    if (together && state.clock->place(Opponent(color)).ordinal <= period)
      state.scoresheet_excused[Opponent(color)] = state.clock->place(Opponent(color)).ordinal;
  }
}

}  // namespace arbiter
