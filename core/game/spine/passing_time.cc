#include "core/game/spine/passing_time.h"

#include <algorithm>
#include <utility>

#include "core/game/spine/first_moves.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/settle.h"

namespace arbiter {
namespace {

void Elapse(GameState& state, absl::Time time) {
  if (state.clock) state.clock->AdvanceTo(time).IgnoreError();
  SpendFirstMoveTime(state, time - state.time);
  state.time = time;
  if (state.latest_time <= time) state.latest_time.reset();
}

}  // namespace

void PassTime(GameState& state, absl::Time time) {
  if (time < state.time) return;
  if (state.rules.missed_first_move_starts_clock) {
    if (const std::optional<absl::Time> deadline = FirstMoveDeadline(state);
        deadline && deadline <= time) {
      Elapse(state, *deadline);
      state.clocks_wait_for_first_moves = false;
      if (state.clock) state.clock->Resume();
    }
  }
  Elapse(state, time);
}

void AdmitTime(Hearing& hearing, absl::Time time) {
  GameState& state = hearing.state;
  const absl::Duration window = state.terms.reorder_window;
  if (window == kNoTime && !AnyoneIsGone(state)) {
    PassTime(state, time);
  } else {
    if (time > state.latest()) state.latest_time = time;
    // The game ends there, unless a flag fell first.
    if (const std::optional<Forfeiture> next = NextForfeiture(state); next && next->time <= time) {
      PassTime(state, next->time - window);
      Settle(hearing, /*board_changed=*/false);
    }
    PassTime(state, state.latest() - window);
  }
  hearing.received = time;
  hearing.time = std::max(time, state.time);
}

std::optional<absl::Time> Deadline(const GameState& state) {
  const std::optional<absl::Time> first_move = FirstMoveDeadline(state);
  return first_move || !state.clock ? first_move : state.clock->FlagTime();
}

void CatchUp(GameState& state, absl::Time time) {
  if (time <= state.time) return;
  const std::optional<absl::Time> deadline = Deadline(state);
  PassTime(state, deadline ? std::min(time, *deadline - absl::Nanoseconds(1)) : time);
}

void CatchUp(Hearing& hearing) {
  GameState& state = hearing.state;
  if (hearing.time <= state.time) return;
  CatchUp(state, hearing.time);
  if (!state.stopped && !state.outcome.over()) state.caught_up_to = state.time;
}

void TurnBack(Hearing& hearing) {
  GameState& state = hearing.state;
  if (state.clock) state.clock->Unspend(*state.caught_up_to - hearing.received);
  state.caught_up_to = hearing.received;
  hearing.stop_waits = std::exchange(state.stopped, false);
  Settle(hearing, /*board_changed=*/false);
}

void SkipTime(GameState& state, absl::Time from, absl::Time until) {
  if (state.rules.over_the_board() || state.outcome.over() || state.stopped ||
      until <= std::max(from, state.time))
    return;
  CatchUp(state, from);
  const bool was_running = state.clock && state.clock->running();
  if (was_running) state.clock->Pause();
  state.stopped = true;
  PassTime(state, until);
  state.stopped = false;
  if (was_running) state.clock->Resume();
  RestartWaits(state);
}

bool IsOverdue(const Hearing& hearing, Color player) {
  return hearing.time > hearing.state.time && player == hearing.position().side_to_move() &&
         Deadline(hearing.state).value_or(absl::InfiniteFuture()) <= hearing.time;
}

}  // namespace arbiter
