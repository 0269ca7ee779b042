#include "core/game/spine/settle.h"

#include <algorithm>
#include <utility>

#include "core/game/spine/first_moves.h"
#include "core/game/spine/flags.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/offers.h"
#include "core/game/state/breaches.h"
#include "core/game/state/scorekeeping.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

void LetOldBreachesStand(GameState& state) {
  if (state.irregularities.empty()) return;
  const int window = ClaimWindow(state);
  // A reply that may yet be put back is no reply.
  const int plies = state.history.plies() - (CanBePutRight(state, IrregularMove(state)) ? 1 : 0);
  std::erase_if(state.irregularities, [&](const Irregularity& breach) {
    const int age = plies - breach.ply;
    if (breach.kind == Irregularity::Kind::kTwoHands) return age > 1;  // FIDE 4.8
    return window > 0 && age > window;
  });
}

void EndIfTheBoardDoes(Hearing& hearing) {
  const Termination termination = EndingOnTheBoard(hearing);
  if (termination == Termination::kNone) return;
  hearing.state.outcome = BoardOutcome(termination, hearing.line(), hearing.rules());
  ApplyDrawOdds(hearing.rules().draw_odds, hearing.state.outcome);
}

void EndIfAdjudicated(GameState& state) {
  std::optional<Outcome> outcome =
      Adjudicate(*state.terms.adjudication, state.score_runs, state.history.line, state.rules);
  if (!outcome) return;
  state.outcome = *std::move(outcome);
  ApplyDrawOdds(state.rules.draw_odds, state.outcome);
}

void EndIfAPlayerForfeits(Hearing& hearing) {
  const std::optional<Forfeiture> next = NextForfeiture(hearing.state);
  if (next && next->time <= hearing.state.latest()) EndByLeaving(hearing, next->player);
}

void CloseWhatWasOpen(GameState& state) {
  state.this_turn() = {};
  state.this_ply() = {};
  state.open_matters() = {};
}

// A question stops the clocks, but not while the offender can still put the move right.
void SettleStoppage(GameState& state, const Turn& turn) {
  if (IsHeld(state)) return;
  state.stopped = state.stopped_for_referral =
      turn.phase == Phase::kReferred && !turn.may_put_right;
}

// A press passes the clock on. It never stays with a side that can neither move nor press.
void SettleClock(GameState& state, const Turn& turn) {
  Clock& clock = *state.clock;
  if (turn.phase != Phase::kOver && turn.standing[clock.turn()] == Standing::kWaiting)
    clock.GiveTurnTo(Opponent(clock.turn()));
  const auto owes_first_move = [&](Color color) {
    return clock.state().sides[color].moves == 0 &&
           state.history.moves_by(color) == (state.unpressed == color ? 1 : 0);
  };
  const bool waits =
      state.clocks_wait_for_first_moves && std::ranges::any_of(kColors, owes_first_move);
  if (turn.phase == Phase::kOver || state.stopped || waits) {
    clock.Pause();
  } else {
    clock.Resume();
  }
}

}  // namespace

Termination EndingOnTheBoard(const Hearing& hearing) {
  const GameState& state = hearing.state;
  if (HasIrregularBoard(state)) return Termination::kNone;  // FIDE 5.1.1
  const Termination termination = BoardEnding(hearing.line(), state.rules, hearing.oracle);
  const auto has_offered = [&state](Color color) {
    return state.draw_offer == color || OfferedDrawLately(state, color);
  };
  const bool offer_claims = termination == Termination::kNone && state.rules.draw_offer_claims &&
                            std::ranges::any_of(kColors, has_offered) && OfferWouldClaim(hearing);
  return offer_claims ? Termination::kThreefoldRepetition : termination;
}

void Settle(Hearing& hearing, bool board_changed) {
  GameState& state = hearing.state;
  LetOldBreachesStand(state);
  if (!state.outcome.over() && board_changed) EndIfTheBoardDoes(hearing);
  if (state.terms.adjudication && !state.outcome.over() && board_changed && hearing.move_stands)
    EndIfAdjudicated(state);
  // In a reopened game the arbiter gets the chance to correct the clock first.
  if (!state.outcome.over() && state.rules.flag_caller == FlagCaller::kAutomatic && state.clock &&
      state.clock->FirstFlag() && !hearing.flags_wait && !state.reopened)
    CallFlags(hearing, /*order_unknown=*/false);
  EndIfFirstMoveIsMissed(hearing);
  if (AnyoneIsGone(state)) EndIfAPlayerForfeits(hearing);
  if (state.outcome.over()) CloseWhatWasOpen(state);
  hearing.turn = TurnOf(state);
  SettleStoppage(state, hearing.turn);
  if (state.clock) SettleClock(state, hearing.turn);
  UpdateScorekeeping(state);
}

}  // namespace arbiter
