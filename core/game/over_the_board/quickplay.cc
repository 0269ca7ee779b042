// What a player may ask for in the last two minutes: a draw (FIDE III.5; Club, Clocks 7), or an
// increment (FIDE III.4).

#include <optional>
#include <utility>

#include "core/game/spine/hearing.h"
#include "core/game/spine/offers.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::optional<Ruling> OutsideTheGuidelines(const Hearing& hearing) {
  const GameState& state = hearing.state;
  const PeriodPlace place = state.clock->place(hearing.player());
  const auto refuse = [&hearing](Wording&& why) {
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kQuickplayInBlitz, std::move(why));
  };
  if (IsBlitzOrFaster(state.category)) return refuse(words::kNoQuickplayClaimInBlitz);
  if (place.moves_to_go != 0 || place.period->per_move || place.period->hourglass ||
      place.period->increment + place.period->delay > kNoTime)
    return refuse(words::kQuickplayNeedsLastPeriod);
  return std::nullopt;
}

std::optional<Ruling> ObstacleToAsking(const Hearing& hearing, const Article& article) {
  const GameState& state = hearing.state;
  const Color player = hearing.player();
  const auto refuse = [&](RulingCode code, Wording&& why) {
    return hearing.Refuse(code, article, std::move(why));
  };
  if (!state.rules.quickplay_claims || !state.clock)
    return refuse(RulingCode::kNotInThisGame, words::kNoQuickplayClaim);
  if (FollowsGuidelines(state.rules)) {
    if (std::optional<Ruling> refusal = OutsideTheGuidelines(hearing)) return refusal;
  }
  if (!hearing.has_the_move()) return refuse(RulingCode::kNotYourTurn, words::kOnlyMoverClaims);
  if (state.clock->flagged(player))
    return refuse(RulingCode::kTooLate, words::kQuickplayNeedsTwoMinutes);
  if (state.clock->remaining(player) >= absl::Minutes(2) || state.clock->IsOwedPeriod(player))
    return refuse(RulingCode::kTooEarly, words::kQuickplayNeedsTwoMinutes);
  if (hearing.turn.referral) return refuse(RulingCode::kAwaitingArbiter, words::kAlreadyReferred);
  return std::nullopt;
}

// Either request is also a draw offer.
Ruling ReferWithOffer(Hearing& hearing) {
  if (!hearing.state.draw_offer) OpenDrawOffer(hearing, hearing.player());
  return hearing.Refer();
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::ClaimQuickplayDraw& /*action*/) {
  if (std::optional<Ruling> refusal = ObstacleToAsking(hearing, articles::kQuickplay))
    return *std::move(refusal);
  hearing.state.quickplay = {hearing.player()};
  return ReferWithOffer(hearing);
}

Ruling Hear(Hearing& hearing, const event::RequestIncrement& /*action*/) {
  if (!FollowsGuidelines(hearing.rules()))
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kQuickplay,
                          words::kNoIncrementRequest);
  if (std::optional<Ruling> refusal = ObstacleToAsking(hearing, articles::kIncrementRequest))
    return *std::move(refusal);
  hearing.state.increment_request = hearing.player();
  return ReferWithOffer(hearing);
}

}  // namespace arbiter
