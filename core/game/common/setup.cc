#include "core/game/common/setup.h"

#include <utility>

#include "core/game/spine/endings.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/plies.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

using Fault = event::ReportSetup::Fault;

constexpr int kMovesBeforeColorsStand = 10;

std::optional<Ruling> TooLateToReport(Hearing& hearing, Fault fault) {
  const bool pieces = fault == Fault::kPieces;
  const int limit = pieces ? hearing.rules().wrong_setup_stands_after.For(hearing.state.category)
                           : kMovesBeforeColorsStand;
  if (fault == Fault::kBoardReversed || limit == 0 || hearing.state.history.moves_by_both() < limit)
    return std::nullopt;
  hearing.facts.count = limit;
  return hearing.Refuse(RulingCode::kTooLate,
                        pieces ? articles::kWrongSetupInRapid : articles::kColorsReversed,
                        (pieces ? words::kPiecesStay : words::kColorsStay)(CountOfMoves(limit)));
}

Ruling Restart(Hearing& hearing, const std::optional<Situation>& correct) {
  GameState& state = hearing.state;
  CatchUp(hearing);
  // In Chess960 there is no one right set-up to fall back on.
  const Situation start = correct.value_or(state.position().variant() == Variant::kChess960
                                               ? state.history.start
                                               : Situation::Start(state.position().variant()));
  GameState fresh{.rules = state.rules,
                  .category = state.category,
                  .sequence = state.sequence,
                  .start_time = state.time,
                  .time = state.time,
                  .history = {.start = start, .line = Line(start)},
                  .clocks_wait_for_first_moves =
                      state.clocks_wait_for_first_moves || state.first_move_time > kNoTime,
                  .stopped = IsHeld(state),
                  .first_move_time = state.first_move_time,
                  .terms = state.terms,
                  .latest_time = state.latest_time};
  BeginTurn(fresh);
  fresh.presence = state.presence;
  if (state.clock)
    fresh.clock =
        StartingClock(state.rules, state.clock->control(), start.side_to_move(), state.time);
  state = std::move(fresh);
  return hearing.Accept(RulingCode::kGameRestarted, articles::kWrongSetup, words::kRestarted);
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::ReportSetup& action) {
  GameState& state = hearing.state;
  if (state.rules.wrong_setup == WrongSetup::kNotApplicable)
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kWrongSetup, words::kNoWrongSetup);
  if (hearing.actor && !state.rules.over_the_board())
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kWrongSetup,
                          words::kOnlyOperatorReportsSetup);
  if (std::optional<Ruling> refusal = TooLateToReport(hearing, action.fault))
    return *std::move(refusal);
  if (hearing.actor) {
    if (hearing.turn.phase == Phase::kReferred) return hearing.RefuseWhileReferred();
    state.complaint = {hearing.player(), action.fault};
    return hearing.Refer();
  }
  return UpholdWrongSetup(hearing, action);
}

Ruling UpholdWrongSetup(Hearing& hearing, const event::ReportSetup& action) {
  GameState& state = hearing.state;
  state.complaint.reset();
  switch (action.fault) {
    case Fault::kBoardReversed:
      return hearing.Accept(RulingCode::kBoardTransferred, articles::kBoardReversed,
                            words::kBoardTransferred);
    case Fault::kColorsReversed:
      return EndOffTheBoard(hearing, Result::kCancelled, Termination::kWrongSetup,
                            articles::kColorsReversed, words::kCancelledForColors);
    case Fault::kPieces:
      break;
  }
  if (state.rules.wrong_setup == WrongSetup::kRestart) return Restart(hearing, action.correct);
  return EndOffTheBoard(hearing, Result::kCancelled, Termination::kWrongSetup,
                        articles::kWrongSetup, words::kCancelledForPieces);
}

}  // namespace arbiter
