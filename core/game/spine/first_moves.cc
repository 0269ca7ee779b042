#include "core/game/spine/first_moves.h"

#include <algorithm>

#include "core/game/spine/endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {

std::optional<absl::Time> FirstMoveDeadline(const GameState& state) {
  if (state.first_move_time == kNoTime || !state.clocks_wait_for_first_moves || state.stopped ||
      state.outcome.over() || state.history.moves_by(state.position().side_to_move()) > 0)
    return std::nullopt;
  return state.time + state.first_move_left;
}

void SpendFirstMoveTime(GameState& state, absl::Duration elapsed) {
  if (FirstMoveDeadline(state))
    state.first_move_left = std::max(state.first_move_left - elapsed, kNoTime);
}

void EndIfFirstMoveIsMissed(Hearing& hearing) {
  if (FirstMoveDeadline(hearing.state) != hearing.state.time) return;
  const Color late = hearing.position().side_to_move();
  const bool loses = hearing.rules().missed_first_move_loses;
  EndOffTheBoard(hearing, loses ? WinFor(Opponent(late)) : Result::kCancelled,
                 loses ? Termination::kAbsence : Termination::kAborted, articles::kCustom,
                 (loses ? words::kMissedFirstMove : words::kMissedFirstMoveAborts)(Name(late)));
  hearing.facts.player = late;
}

bool MustBePlayed(const GameState& state) {
  if (state.terms.Forbids<event::Abort>()) return true;
  return state.first_move_time > kNoTime &&
         (state.rules.missed_first_move_loses || state.rules.missed_first_move_starts_clock);
}

}  // namespace arbiter
