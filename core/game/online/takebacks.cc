// Taking back a move, by consent.

#include <algorithm>
#include <utility>

#include "core/clock/time_control_text.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/offers.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/periods.h"
#include "core/game/spine/plies.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// The last ply left once the last move of `player`, and any reply, is taken back.
int PlyAfterTakeback(const Hearing& hearing, Color player) {
  return hearing.plies() - (hearing.position().side_to_move() == player ? 2 : 1);
}

Ruling NoTakebackRequest(const Hearing& hearing) {
  return hearing.Refuse(RulingCode::kNoOffer, articles::kCustom,
                        words::kNoTakebackRequest(Name(Opponent(hearing.player()))));
}

void RestoreClock(GameState& state, const History::Place& place, Color color) {
  Clock& clock = *state.clock;
  if (clock.flagged(color)) return;
  const bool pays_for_move = !state.rules.takeback_refunds_asker && color == state.takeback_offer;
  const Banked banked =
      BankedAt(state, pays_for_move ? state.history.PlaceAt(place.ply + 1) : place, color);
  if (banked.time <= kNoTime) return;
  RestoreBanked(clock, color, state.history.MovesCounted(color, place.moves_made[color], place.ply),
                banked);
}

// The side that had just moved gets its time back, and the other has the rest of the sand.
void RestoreHourglass(GameState& state, const History::Place& place) {
  Clock& clock = *state.clock;
  const Color mover = place.position.side_to_move();
  const absl::Duration sand = clock.remaining(mover) + clock.remaining(Opponent(mover));
  RestoreClock(state, place, Opponent(mover));
  if (const absl::Duration rest = sand - clock.remaining(Opponent(mover)); rest > kNoTime)
    clock.SetRemaining(mover, rest);
}

std::optional<Ruling> ObstacleToAsking(Hearing& hearing) {
  const GameState& state = hearing.state;
  const std::string_view player = Name(hearing.player());
  const std::vector<Jump>& jumps = state.history.jumps;
  if (PlyAfterTakeback(hearing, hearing.player()) < (jumps.empty() ? 0 : jumps.back().ply))
    return hearing.Refuse(RulingCode::kNothingToTakeBack, articles::kCustom,
                          words::kNoMoveToTakeBack(player));
  const auto too_early = [&hearing](Wording&& why) {
    return hearing.Refuse(RulingCode::kTooEarly, articles::kCustom, std::move(why));
  };
  if (const int moves = state.rules.moves_before_takeback; state.history.moves_by_both() < moves) {
    hearing.facts.count = moves;
    return too_early(words::kTooEarlyForTakeback(CountOfMoves(moves)));
  }
  if (state.rules.takeback_wait > kNoTime && state.takeback_offer == hearing.player())
    return too_early(words::kTakebackAlreadyRequested(player));
  if (const absl::Duration wait = WaitForTakeback(hearing, hearing.player()); wait > kNoTime)
    return too_early(
        words::kAskedTooRecently(player, FormatSeconds(absl::Ceil(wait, absl::Seconds(1)))));
  return std::nullopt;
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::AcceptTakeback& /*action*/) {
  GameState& state = hearing.state;
  const Color asker = Opponent(hearing.player());
  if (state.takeback_offer != asker) return NoTakebackRequest(hearing);
  if (IsOverdue(hearing, state.position().side_to_move())) return hearing.RefuseAsOverdue();
  CatchUp(hearing);
  const History::Place place = state.history.PlaceAt(std::max(PlyAfterTakeback(hearing, asker), 0));
  if (state.clock) {
    if (state.clock->place(asker).period->hourglass) {
      RestoreHourglass(state, place);
    } else {
      for (const Color color : kColors) RestoreClock(state, place, color);
    }
    state.clock->GiveTurnTo(asker);
  }
  hearing.facts.count = hearing.plies() - place.ply;
  GoBackTo(state, place.ply);
  state.failed_takebacks = {};
  const bool had_offer = state.rules.takeback_ends_draw_offer &&
                         std::exchange(state.draw_offer, std::nullopt).has_value();
  return hearing.Accept(
      RulingCode::kTakebackAccepted, articles::kCustom,
      words::kTakenBack(Name(asker)) + SaidIf(had_offer, words::kDrawOfferLapses));
}

Ruling Hear(Hearing& hearing, const event::OfferTakeback& /*action*/) {
  GameState& state = hearing.state;
  if (state.rules.crossed_takebacks_agree && state.takeback_offer == Opponent(hearing.player()))
    return state.terms.Forbids<event::AcceptTakeback>() ? hearing.RefuseAsForbidden()
                                                        : Hear(hearing, event::AcceptTakeback());
  if (std::optional<Ruling> refusal = ObstacleToAsking(hearing)) return *std::move(refusal);
  state.takeback_offer = hearing.player();
  return hearing.Accept(RulingCode::kTakebackOffered, articles::kCustom,
                        words::kTakebackRequested(Name(hearing.player())));
}

Ruling Hear(Hearing& hearing, const event::DeclineTakeback& /*action*/) {
  const std::optional<Color> asker = hearing.state.takeback_offer;
  const bool withdraws = asker == hearing.player();
  if (!asker || (withdraws && !hearing.rules().declining_withdraws))
    return NoTakebackRequest(hearing);
  DropTakebackRequest(hearing);
  return hearing.Accept(
      withdraws ? RulingCode::kOfferWithdrawn : RulingCode::kTakebackDeclined, articles::kCustom,
      (withdraws ? words::kTakebackWithdrawn : words::kTakebackDeclined)(Name(hearing.player())));
}

}  // namespace arbiter
