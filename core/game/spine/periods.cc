#include "core/game/spine/periods.h"

#include <algorithm>
#include <vector>

namespace arbiter {
namespace {

constexpr size_t kMostEarlyPeriods = 500;

int PeriodAfter(const Clock& clock, Color color, int moves) {
  return PlaceAfter(clock.control().periods[color], moves).ordinal;
}

// The latest period in a reading of `color` after `ply`, when it had made `moves` moves.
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

void CountBack(Clock& clock, Color color, int moves) {
  const int reached = clock.place(color).ordinal;
  // A period that the side had ahead of its moves is not for these moves to take back.
  const bool leaves_period = PeriodAfter(clock, color, moves) < reached &&
                             clock.state().sides[color].credited_period == reached;
  if (leaves_period && clock.remaining(color) > kNoTime) {
    RestoreBanked(clock, color, moves, {clock.remaining(color), reached});
  } else {
    clock.SetMoves(color, moves);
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
    if (due < counted) CountBack(*state.clock, color, due);
  }
}

Banked BankedAt(const GameState& state, const History::Place& place, Color color) {
  const int ply = place.last_ply[color];
  if (ply == 0)
    return {StartingTime(state.rules, *state.clock, color),
            PeriodAfter(*state.clock, color, state.history.earlier_moves[color])};
  const int moves = state.history.MovesCounted(color, place.moves_made[color], ply - 1);
  return {place.last_reading[color], PeriodInReading(state, color, ply, moves)};
}

void RestoreBanked(Clock& clock, Color color, int moves, Banked banked) {
  const int earned = PeriodAfter(clock, color, moves);
  const absl::Duration unearned = TimeBetween(clock, color, earned, banked.period);
  if (banked.period > earned && banked.time > unearned) banked = {banked.time - unearned, earned};
  clock.Rewind(color, moves, banked.time);
  KeepPeriods(clock, color, banked.period);
}

void KeepPeriods(Clock& clock, Color color, int period) {
  clock.AddTime(color, TimeBetween(clock, color, period, clock.place(color).ordinal));
  clock.MarkCredited(color, period);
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
