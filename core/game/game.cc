#include "core/game/game.h"

#include <tuple>
#include <utility>

#include "core/base/status_macros.h"
#include "core/game/arrivals.h"
#include "core/game/berserk.h"
#include "core/game/breaches.h"
#include "core/game/conduct.h"
#include "core/game/corrections.h"
#include "core/game/courtesies.h"
#include "core/game/decisions.h"
#include "core/game/draws.h"
#include "core/game/electronic_board.h"
#include "core/game/event_checks.h"
#include "core/game/findings.h"
#include "core/game/first_moves.h"
#include "core/game/flag_calls.h"
#include "core/game/illegal_moves.h"
#include "core/game/moves.h"
#include "core/game/penalties.h"
#include "core/game/plies.h"
#include "core/game/premoves.h"
#include "core/game/presses.h"
#include "core/game/quickplay.h"
#include "core/game/results.h"
#include "core/game/settle.h"
#include "core/game/setup.h"
#include "core/game/touch.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// One procedure for each action, found by its type. An action without one does not compile.
constexpr std::tuple kProcedures = {&HearTick,
                                    &HearMove,
                                    &HearPress,
                                    &HearTouch,
                                    &HearAdjustment,
                                    &HearRetraction,
                                    &HearTouchMoveClaim,
                                    &HearIllegalMoveClaim,
                                    &HearDrawOffer,
                                    &HearDrawAcceptance,
                                    &HearDrawRefusal,
                                    &HearDrawClaim,
                                    &HearQuickplayClaim,
                                    &HearFlagClaim,
                                    &HearResignation,
                                    &HearTakebackRequest,
                                    &HearTakebackAcceptance,
                                    &HearTakebackRefusal,
                                    &HearGift,
                                    &HearAbort,
                                    &HearAbandonment,
                                    &HearStop,
                                    &HearResumption,
                                    &HearSetupReport,
                                    &HearDecision,
                                    &HearMisconduct,
                                    &HearSpectatorReport,
                                    &HearAbsence,
                                    &HearClockCorrection,
                                    &HearPositionCorrection,
                                    &HearDeclaration,
                                    &HearReopening,
                                    &HearBerserk,
                                    &HearPremove,
                                    &HearBoard,
                                    &HearTouchFinding,
                                    &HearIllegalMoveFinding,
                                    &HearFlagFinding};

// Why this sender may not do this here, if that is so.
std::optional<Ruling> OutOfScope(const Hearing& hearing, const Event& event) {
  if (event.by_spectator) {
    return hearing.Refuse(RulingCode::kBySpectator,
                          std::holds_alternative<event::ClaimFlag>(event.action)
                              ? articles::kFlagCall
                              : articles::kSpectator,
                          words::kBySpectator);
  }
  const Scope scope = ScopeOf(event.action);
  const bool over_the_board = hearing.rules().over_the_board();
  if (scope.actor == Actor::kArbiter && event.player)
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kCorrection, words::kArbiterOnly);
  if (scope.venue == Venue::kOnline && over_the_board)
    return hearing.Refuse(RulingCode::kOnlineOnly, articles::kRelease, words::kOnlineOnly);
  if (scope.venue == Venue::kOverTheBoard && !over_the_board)
    return hearing.Refuse(RulingCode::kOverTheBoardOnly, articles::kCustom,
                          words::kOverTheBoardOnly);
  return std::nullopt;
}

Ruling AfterTheEnd(Hearing& hearing, const Event& event, bool just_ended) {
  Ruling ruling = hearing.Announce();
  if (std::holds_alternative<event::Tick>(event.action) ||
      (just_ended && std::holds_alternative<event::ClaimFlag>(event.action)))
    return ruling;
  ruling.decision = Decision::kRefused;
  ruling.code = RulingCode::kGameOver;
  ruling.wording = words::kResultStands + ruling.wording + RememberLateMove(hearing, event);
  return ruling;
}

Ruling Hear(Hearing& hearing, const Event& event, bool was_over) {
  if (const auto* correction = std::get_if<event::CorrectPosition>(&event.action);
      correction != nullptr && hearing.turn.phase == Phase::kOver &&
      hearing.state.revisable_plies > 0 && !event.player && !event.by_spectator)
    return CorrectMisreadEnding(hearing, *correction);
  if (hearing.turn.phase == Phase::kOver && !ScopeOf(event.action).after_the_end)
    return AfterTheEnd(hearing, event, !was_over);
  if (std::optional<Ruling> refusal = OutOfScope(hearing, event)) return *std::move(refusal);
  return std::visit(
      [&hearing]<typename A>(const A& action) {
        return std::get<Ruling (*)(Hearing&, const A&)>(kProcedures)(hearing, action);
      },
      event.action);
}

// Takes over the history and the times of a game that began elsewhere.
void BringIn(Hearing& hearing, const Resumption& game) {
  GameState& state = hearing.state;
  History& history = state.history;
  const int32_t full_moves = history.start.fullmove_number() - 1;
  const bool black_begins = history.start.side_to_move() == Color::kBlack;
  history.earlier_moves = {{full_moves + (black_begins ? 1 : 0), full_moves}};
  for (const Resumption::Ply& ply : game.plies) {
    history.Play(ply.move, state.clock ? ply.reading.value_or(kNoReading) : kNoTime);
    history.AddComment(ply.comment);
  }
  if (!state.clock) return;
  Clock& clock = *state.clock;
  clock.GiveTurnTo(state.position().side_to_move());
  for (const Color color : kColors) {
    if (game.berserk[color]) clock.ForgoIncrement(color);
    clock.Rewind(color, history.moves_by(color),
                 game.remaining[color].value_or(clock.remaining(color)));
    Remember(hearing,
             {.kind = Incident::Kind::kResumed, .clock = color, .amount = clock.remaining(color)});
  }
}

}  // namespace

Game Game::Start(const GameOptions& options, MateOracle& oracle) {
  GameState state{.rules = options.rules,
                  .category = Categorize(options.time_control, options.rules.categories),
                  .start_time = options.time,
                  .time = options.time,
                  .history = {.start = options.position, .line = Line(options.position)},
                  .clocks_wait_for_first_moves = options.start_clocks_after_first_moves};
  if (options.start_clocks_after_first_moves) state.first_move_time = options.first_move_time;
  BeginTurn(state);
  if (options.time_control.timed())
    state.clock = StartingClock(options.rules, options.time_control,
                                options.position.side_to_move(), options.time);
  Hearing hearing{state, oracle};
  if (options.resume) BringIn(hearing, *options.resume);
  Settle(hearing, /*board_changed=*/true);
  return Game(std::move(state));
}

absl::StatusOr<Ruling> Game::Apply(const Event& event, MateOracle& oracle) {
  ARBITER_RETURN_IF_ERROR(CheckEvent(state_, event));
  if (state_.clock) ARBITER_RETURN_IF_ERROR(state_.clock->AdvanceTo(event.time));
  SpendFirstMoveTime(state_, event.time - state_.time);
  state_.time = event.time;
  ++state_.sequence;
  const bool was_over = state_.outcome.over();
  Hearing hearing{state_, oracle, event.player, {}, {.player = event.player}};
  NoteArrival(hearing, event);
  Settle(hearing, /*board_changed=*/false);

  const Situation before = state_.position();
  const bool was_irregular = IrregularMove(state_) != nullptr;
  Ruling ruling = Hear(hearing, event, was_over);
  hearing.flags_wait = false;
  ruling.wording += ApplyDrawOdds(state_.rules.draw_odds, state_.outcome);
  const bool announced = state_.outcome.over();
  Settle(hearing, was_irregular || was_over || state_.position() != before);
  if (state_.premove && PlayPremove(hearing, ruling)) Settle(hearing, /*board_changed=*/true);
  if (state_.outcome.over() && !announced) {
    if (ruling.move || ruling.code == RulingCode::kMoveStands)
      ruling.article = state_.outcome.article;
    if (ruling.code == RulingCode::kTwoHands) {  // FIDE 5.1.1 does not ask for one hand.
      ruling.decision = Decision::kAccepted;
      ruling.code = RulingCode::kMovePlayed;
    }
    ruling.wording += state_.outcome.words();
  }
  ruling.facts = std::move(hearing.facts);
  ruling.message = ruling.wording.English();
  return ruling;
}

}  // namespace arbiter
