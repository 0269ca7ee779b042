#include "core/game/spine/offers.h"

#include <algorithm>

#include "core/game/spine/passing_time.h"

namespace arbiter {
namespace {

constexpr int kMostFailuresCounted = 10;

// A flag that is found later must be judged by the offer that was open when it fell.
void SetDrawOffer(Hearing& hearing, std::optional<Color> offer) {
  GameState& state = hearing.state;
  std::optional<OfferAtDeadline>& kept = state.offer_at_deadline;
  if (!IsOverdue(hearing, state.position().side_to_move())) {
    kept.reset();
  } else if (!kept || kept->deadline != Deadline(state)) {
    kept = {*Deadline(state), state.draw_offer};
  }
  state.draw_offer = offer;
}

}  // namespace

void CloseDrawOffer(Hearing& hearing) { SetDrawOffer(hearing, std::nullopt); }

std::optional<Color> OfferAtFlag(const GameState& state, Color player) {
  const std::optional<OfferAtDeadline>& kept = state.offer_at_deadline;
  return kept && state.clock && state.clock->state().sides[player].flag_fell == kept->deadline
             ? kept->offer
             : state.draw_offer;
}

void OpenDrawOffer(Hearing& hearing, Color player) {
  GameState& state = hearing.state;
  SetDrawOffer(hearing, player);
  // FIDE 9.1.2.2 has it written on the scoresheets.
  if (state.rules.over_the_board() && state.rules.rulebook == Rulebook::kFide)
    state.history.draw_offers.Set(hearing.plies() +
                                  (player == state.position().side_to_move() ? 1 : 0));
  if (state.rules.plies_between_draw_offers > 0)
    state.last_draw_offer[player] = state.history.plies();
}

bool OfferedDrawLately(const GameState& state, Color player) {
  return state.last_draw_offer[player] >=
         state.history.plies() - state.rules.plies_between_draw_offers;
}

bool OfferWouldClaim(const Hearing& hearing) {
  return hearing.rules().draw_offer_claims && hearing.rules().threefold != DrawRule::kOff &&
         hearing.line().HasOccurred(3);
}

void DropTakebackRequest(Hearing& hearing) {
  GameState& state = hearing.state;
  FailedRequests& failed = state.failed_takebacks[*state.takeback_offer];
  state.takeback_offer.reset();
  if (state.rules.takeback_wait == kNoTime) return;
  failed = {static_cast<uint8_t>(std::min(failed.count + 1, kMostFailuresCounted)), hearing.time};
}

absl::Duration WaitForTakeback(const Hearing& hearing, Color player) {
  const auto& [count, last] = hearing.state.failed_takebacks[player];
  if (count == 0) return kNoTime;
  return std::max(last + count * count * hearing.rules().takeback_wait - hearing.time, kNoTime);
}

}  // namespace arbiter
