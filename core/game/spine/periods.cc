#include "core/game/spine/periods.h"

#include <algorithm>
#include <vector>

namespace arbiter {
namespace {

constexpr size_t kMostEarlyPeriods = 500;

// The latest period that so many moves put on the clock. They put none on one that adds at zero.
int PeriodAfter(const Clock& clock, Color color, int moves) {
  return clock.control().add_period_at_zero
             ? 0
             : PlaceAfter(clock.control().periods[color], moves).ordinal;
}

// The latest period in the reading of `color` for `ply`, when it had made `moves` moves.
int PeriodInReading(const GameState& state, Color color, int ply, int moves) {
  int early = 0;
  for (const EarlyPeriod& noted : state.history.early_periods) {
    if (noted.color == color && noted.ply < ply) early = noted.period;
  }
  return std::max(early, PeriodAfter(*state.clock, color, moves));
}

// A period with a time for each move adds nothing that could be given or taken.
absl::Duration TimeBetween(const Clock& clock, Color color, int from, int to) {
  const Periods& periods = clock.control().periods[color];
  return periods.back().per_move && to + 1 >= std::ssize(periods)
             ? kNoTime
             : TimeOfPeriods(periods, from, to);
}

void CountBack(GameState& state, Color color, int moves) {
  Clock& clock = *state.clock;
  const PeriodPlace reached = clock.place(color);
  // A period that the side had ahead of its moves is not for these moves to take back.
  const bool leaves_period = !clock.control().add_period_at_zero &&
                             PeriodAfter(clock, color, moves) < reached.ordinal &&
                             clock.state().sides[color].credited_period == reached.ordinal;
  if (!leaves_period || clock.remaining(color) == kNoTime) {
    clock.SetMoves(color, moves);
  } else if (reached.period->per_move) {
    // It replaced the earlier time, which only the history still has.
    RestoreBanked(clock, color, moves,
                  BankedAt(state, state.history.PlaceAt(state.history.plies()), color));
  } else {
    RestoreBanked(clock, color, moves, {clock.remaining(color), reached.ordinal});
  }
}

}  // namespace

void FollowPeriods(GameState& state) {
  if (!state.clock) return;
  for (const Color color : kColors) {
    const int made = state.history.moves_counted(color);
    const int counted = state.clock->state().sides[color].moves;
    const int due = std::clamp(counted, state.unpressed == color ? made - 1 : made, made);
    if (due > counted) state.clock->SetMoves(color, due);
    if (due < counted) CountBack(state, color, due);
  }
}

Banked BankedAt(const GameState& state, const History::Place& place, Color color) {
  const Clock& clock = *state.clock;
  const Banked now = {clock.remaining(color), clock.state().sides[color].credited_period};
  const int last = place.last_ply[color];
  const int next = place.ply + (place.position.side_to_move() == color ? 1 : 2);
  const int moves = state.history.MovesCounted(color, place.moves_made[color], last - 1);
  Banked banked = {last > 0 ? place.last_reading[color] : StartingTime(state.rules, clock, color),
                   PeriodInReading(state, color, last, moves)};
  for (const Incident& incident : state.incidents) {
    if (incident.clock != color || incident.ply < last) continue;
    // Earlier releases kept no period with a setting. One since the side's next move has them all.
    if (incident.sets_clock())
      banked = {kNoTime,
                incident.period.value_or(incident.ply >= next ? now.period : banked.period)};
    banked.time += incident.amount;
  }
  // A penalty may have taken the increment that is now lost too, but going back drops no flag.
  return banked.time <= kNoTime || banked.time == kNoReading ? now : banked;
}

void RestoreBanked(Clock& clock, Color color, int moves, Banked banked) {
  const int earned = clock.control().add_period_at_zero ? clock.state().sides[color].credited_period
                                                        : PeriodAfter(clock, color, moves);
  const absl::Duration unearned = TimeBetween(clock, color, earned, banked.period);
  if (banked.period > earned && banked.time > unearned) banked = {banked.time - unearned, earned};
  clock.Rewind(color, moves, banked.time + TimeBetween(clock, color, banked.period, earned));
  clock.MarkCredited(color, banked.period);
}

std::optional<int32_t> PeriodToRemember(const GameState& state, Color color) {
  const int32_t period = state.clock->state().sides[color].credited_period;
  return state.rules.over_the_board() || period == 0 ? std::nullopt : std::optional(period);
}

void NoteEarlyPeriods(GameState& state) {
  if (!state.clock || state.rules.over_the_board()) return;
  std::vector<EarlyPeriod>& noted = state.history.early_periods;
  const int ply = state.history.plies();
  std::erase_if(noted, [ply](const EarlyPeriod& early) { return early.ply == ply; });
  for (const Color color : kColors) {
    const Clock::Side& side = state.clock->state().sides[color];
    if (PeriodInReading(state, color, ply + 1, side.moves) == side.credited_period) continue;
    if (noted.size() == kMostEarlyPeriods) noted.erase(noted.begin());
    noted.push_back({ply, color, side.credited_period});
  }
}

void StartNextPeriod(GameState& state) {
  Clock& clock = *state.clock;
  for (const Color color : kColors) {
    const PeriodPlace next =
        PlaceAfter(clock.control().periods[color],
                   clock.state().sides[color].moves + clock.place(color).moves_to_go);
    clock.MarkCredited(color, next.ordinal);
    clock.SetRemaining(color, next.period->time);
  }
  NoteEarlyPeriods(state);
}

}  // namespace arbiter
