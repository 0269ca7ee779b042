// The claim to a draw in the last two minutes (FIDE III.5).

#include <optional>
#include <utility>

#include "core/game/spine/hearing.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::ClaimQuickplayDraw& /*action*/) {
  GameState& state = hearing.state;
  const Color claimant = hearing.player();
  const auto refuse = [&hearing](RulingCode code, Wording&& why) {
    return hearing.Refuse(code, articles::kQuickplay, std::move(why));
  };
  if (!state.rules.quickplay_claims || !state.clock)
    return refuse(RulingCode::kNotInThisGame, words::kNoQuickplayClaim);
  if (IsBlitzOrFaster(state.category))
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kQuickplayInBlitz,
                          words::kNoQuickplayClaimInBlitz);
  const PeriodPlace place = state.clock->place(claimant);
  if (place.moves_to_go != 0 || place.period->per_move ||
      place.period->increment + place.period->delay > kNoTime)
    return refuse(RulingCode::kNotInThisGame, words::kQuickplayNeedsLastPeriod);
  if (!hearing.has_the_move()) return refuse(RulingCode::kNotYourTurn, words::kOnlyMoverClaims);
  if (state.clock->flagged(claimant) || state.clock->remaining(claimant) >= absl::Minutes(2)) {
    return refuse(state.clock->flagged(claimant) ? RulingCode::kTooLate : RulingCode::kTooEarly,
                  words::kQuickplayNeedsTwoMinutes);
  }
  if (hearing.turn.referral) return refuse(RulingCode::kAwaitingArbiter, words::kAlreadyReferred);
  state.quickplay = {claimant};
  if (!state.draw_offer) state.draw_offer = claimant;
  return hearing.Refer();
}

}  // namespace arbiter
