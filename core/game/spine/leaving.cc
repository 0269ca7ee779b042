#include "core/game/spine/leaving.h"

#include <algorithm>

#include "core/game/spine/endings.h"
#include "core/game/spine/first_moves.h"
#include "core/rules/forfeits.h"
#include "core/wording/catalogue.h"

namespace arbiter {

void NoteSeen(GameState& state, Color player, absl::Time time) {
  Presence& presence = state.presence[player];
  if (state.terms.reorder_window > kNoTime && presence.last_seen < time) presence.last_seen = time;
  if (!presence.gone_since || time < presence.gone_since) return;
  if (time < presence.last_left) {
    presence.gone_since = presence.last_left;  // Back for a moment, between two departures.
  } else {
    presence = {.last_seen = presence.last_seen};
  }
}

void NoteGone(GameState& state, Color player, absl::Time time) {
  Presence& presence = state.presence[player];
  if (time < presence.last_seen) return;
  presence.last_left = presence.gone_since ? std::max(presence.last_left, time) : time;
  presence.gone_since = std::min(presence.gone_since.value_or(time), time);
}

void RestartWaits(GameState& state) {
  for (Presence& presence : state.presence.values) {
    if (!presence.gone_since) continue;
    presence.gone_since = std::max(*presence.gone_since, state.time);
    presence.last_left = std::max(presence.last_left, state.time);
  }
}

std::optional<absl::Duration> ReconnectTime(const GameState& state, Color player) {
  if (state.terms.reconnect_time || !state.clock || state.category == Category::kCorrespondence)
    return state.terms.reconnect_time;
  const Period& period = state.clock->control().periods[player].front();
  return std::clamp((period.time + 40 * period.increment) / 10, absl::Seconds(30),
                    absl::Minutes(3));
}

std::optional<absl::Time> ForfeitTime(const GameState& state, Color player) {
  const std::optional<absl::Time>& since = state.presence[player].gone_since;
  if (!since || state.stopped || state.outcome.over()) return std::nullopt;
  const std::optional<absl::Duration> wait = ReconnectTime(state, player);
  return wait ? std::optional(*since + *wait + state.terms.reorder_window) : std::nullopt;
}

std::optional<Forfeiture> NextForfeiture(const GameState& state) {
  std::optional<Forfeiture> first;
  if (!state.rules.leaving_forfeits) return first;
  const Color mover = state.position().side_to_move();
  for (const Color player : {mover, Opponent(mover)}) {
    const std::optional<absl::Time> time = ForfeitTime(state, player);
    if (time && (!first || time < first->time)) first = {player, *time};
  }
  return first;
}

bool LeavingAborts(const GameState& state) {
  return !state.rules.over_the_board() && state.rules.leaving_early_aborts &&
         state.history.moves_by_both() == 0 && !MustBePlayed(state);
}

Ruling EndByLeaving(Hearing& hearing, Color player) {
  if (LeavingAborts(hearing.state)) {
    hearing.facts.player = player;
    return EndOffTheBoard(hearing, Result::kCancelled, Termination::kAborted, articles::kCustom,
                          words::kLeftEarly(Name(player)));
  }
  return EndOffTheBoard(hearing, player, [&] {
    return Abandonment(hearing.line(), hearing.rules(), player, hearing.oracle);
  });
}

}  // namespace arbiter
