// Taking back a move, by consent.

#include <algorithm>
#include <utility>

#include "core/game/spine/hearing.h"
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
  const Banked banked = BankedAt(state, place, color);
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

}  // namespace

Ruling Hear(Hearing& hearing, const event::OfferTakeback& /*action*/) {
  const std::vector<Jump>& jumps = hearing.state.history.jumps;
  if (PlyAfterTakeback(hearing, hearing.player()) < (jumps.empty() ? 0 : jumps.back().ply))
    return hearing.Refuse(RulingCode::kNothingToTakeBack, articles::kCustom,
                          words::kNoMoveToTakeBack(Name(hearing.player())));
  hearing.state.takeback_offer = hearing.player();
  return hearing.Accept(RulingCode::kTakebackOffered, articles::kCustom,
                        words::kTakebackRequested(Name(hearing.player())));
}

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
  const bool had_offer = std::exchange(state.draw_offer, std::nullopt).has_value();
  return hearing.Accept(
      RulingCode::kTakebackAccepted, articles::kCustom,
      words::kTakenBack(Name(asker)) + SaidIf(had_offer, words::kDrawOfferLapses));
}

Ruling Hear(Hearing& hearing, const event::DeclineTakeback& /*action*/) {
  if (hearing.state.takeback_offer != Opponent(hearing.player())) return NoTakebackRequest(hearing);
  hearing.state.takeback_offer.reset();
  return hearing.Accept(RulingCode::kTakebackDeclined, articles::kCustom,
                        words::kTakebackDeclined(Name(hearing.player())));
}

}  // namespace arbiter
