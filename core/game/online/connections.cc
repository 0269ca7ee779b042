// Who is connected, and claims against a player who is not. Every event says something of its
// player's presence, so `Game::Apply` has noted that already.

#include "core/clock/time_control_text.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/leaving.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::Disconnect& /*action*/) {
  return hearing.Accept(RulingCode::kDisconnected, articles::kCustom,
                        words::kDisconnected(Name(hearing.player())));
}

Ruling Hear(Hearing& hearing, const event::Reconnect& /*action*/) {
  return hearing.Accept(RulingCode::kReconnected, articles::kCustom,
                        words::kReconnected(Name(hearing.player())));
}

Ruling Hear(Hearing& hearing, const event::ClaimAbandonment& action) {
  const GameState& state = hearing.state;
  const Color absent = Opponent(hearing.player());
  if (!state.presence[absent].gone_since)
    return hearing.Refuse(RulingCode::kNotAbsent, articles::kCustom,
                          words::kHasNotLeft(Name(absent)));
  if (!ReconnectTime(state, absent))
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kCustom, words::kMayStayAway);
  if (state.stopped) return hearing.RefuseWhileStopped();
  if (const absl::Duration wait = *ForfeitTime(state, absent) - state.latest(); wait > kNoTime)
    return hearing.Refuse(
        RulingCode::kTooEarly, articles::kCustom,
        words::kMayStillReturn(Name(absent), FormatSeconds(absl::Ceil(wait, absl::Seconds(1)))));
  if (!action.draw || LeavingAborts(state)) return EndByLeaving(hearing, absent);
  return EndOffTheBoard(hearing, Result::kDraw, Termination::kAbandoned, articles::kCustom,
                        words::kDrawClaimedOnLeaving(Name(absent), Name(hearing.player())));
}

}  // namespace arbiter
