#include "core/game/game.h"

#include <tuple>

#include "core/base/status_macros.h"
#include "core/game/breaches.h"
#include "core/game/conduct.h"
#include "core/game/corrections.h"
#include "core/game/courtesies.h"
#include "core/game/decisions.h"
#include "core/game/draws.h"
#include "core/game/flags.h"
#include "core/game/illegal_moves.h"
#include "core/game/moves.h"
#include "core/game/presses.h"
#include "core/game/settle.h"
#include "core/game/setup.h"
#include "core/game/touch.h"
#include "core/notation/move_reader.h"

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
                                    &HearPositionCorrection};

absl::Status CheckText(std::string_view text, Language language) {
  return ReadMove(Position(), text, language) ? absl::OkStatus() : NotAMoveError(text);
}

absl::Status CheckEvent(const GameState& state, const Event& event) {
  ARBITER_RETURN_IF_ERROR(CheckTimeOrder(state.time, event.time));
  if (ScopeOf(event.action).actor == Actor::kPlayer && !event.player && !event.by_spectator) {
    return absl::InvalidArgumentError("this event needs a player");
  }
  if (const auto* claim = std::get_if<event::ClaimDraw>(&event.action);
      claim != nullptr && !claim->move.empty()) {
    return CheckText(claim->move, claim->language);
  }
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  return move == nullptr ? absl::OkStatus() : CheckText(move->text, move->language);
}

// Why this sender may not do this here, if that is so.
std::optional<Ruling> OutOfScope(const Hearing& hearing, const Event& event) {
  if (event.by_spectator) {
    return hearing.Refuse(
        RulingCode::kBySpectator,
        std::holds_alternative<event::ClaimFlag>(event.action) ? articles::kFlagCall
                                                               : articles::kSpectator,
        "A spectator's word counts for nothing, and a spectator who interferes must leave.");
  }
  const Scope scope = ScopeOf(event.action);
  const bool over_the_board = hearing.rules().over_the_board();
  if (scope.actor == Actor::kArbiter && event.player)
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kCorrection,
                          "Only the arbiter may do that; send it with no player.");
  if (scope.venue == Venue::kOnline && over_the_board)
    return hearing.Refuse(RulingCode::kOnlineOnly, articles::kRelease,
                          "That is a custom of online play, with no place over the board.");
  if (scope.venue == Venue::kOverTheBoard && !over_the_board)
    return hearing.Refuse(RulingCode::kOverTheBoardOnly, articles::kCustom,
                          "That belongs to play over the board, not to an online game.");
  return std::nullopt;
}

Ruling AfterTheEnd(const Hearing& hearing, const Event& event, bool just_ended) {
  Ruling ruling = hearing.Announce();
  if (std::holds_alternative<event::Tick>(event.action) ||
      (just_ended && std::holds_alternative<event::ClaimFlag>(event.action)))
    return ruling;
  ruling.decision = Decision::kRefused;
  ruling.code = RulingCode::kGameOver;
  ruling.message.insert(0, "The game is over, and its result stands. ");
  return ruling;
}

Ruling Hear(Hearing& hearing, const Event& event, bool was_over) {
  if (hearing.turn.phase == Phase::kOver) return AfterTheEnd(hearing, event, !was_over);
  if (std::optional<Ruling> refusal = OutOfScope(hearing, event)) return *std::move(refusal);
  return std::visit(
      [&hearing]<typename A>(const A& action) {
        return std::get<Ruling (*)(Hearing&, const A&)>(kProcedures)(hearing, action);
      },
      event.action);
}

}  // namespace

Game Game::Start(const GameOptions& options, MateOracle& oracle) {
  GameState state{.rules = options.rules,
                  .category = Categorize(options.time_control, options.rules.categories),
                  .start_time = options.time,
                  .time = options.time,
                  .history = {.start = options.position, .line = Line(options.position)},
                  .clocks_wait_for_first_moves = options.start_clocks_after_first_moves};
  if (options.time_control.timed())
    state.clock = StartingClock(options.rules, options.time_control,
                                options.position.side_to_move(), options.time);
  Hearing hearing{state, oracle};
  Settle(hearing, /*board_changed=*/true);
  return Game(std::move(state));
}

absl::StatusOr<Ruling> Game::Apply(const Event& event, MateOracle& oracle) {
  ARBITER_RETURN_IF_ERROR(CheckEvent(state_, event));
  if (state_.clock) ARBITER_RETURN_IF_ERROR(state_.clock->AdvanceTo(event.time));
  state_.time = event.time;
  ++state_.sequence;
  const bool was_over = state_.outcome.over();
  Hearing hearing{state_, oracle, event.player, {}, {.player = event.player}};
  Settle(hearing, /*board_changed=*/false);

  const Position before = state_.position();
  const bool was_irregular = IrregularMove(state_) != nullptr;
  Ruling ruling = Hear(hearing, event, was_over);
  const bool announced = state_.outcome.over();
  Settle(hearing, was_irregular || state_.position() != before);
  if (state_.outcome.over() && !announced) {
    if (ruling.move || ruling.code == RulingCode::kMoveStands)
      ruling.article = state_.outcome.article;
    if (ruling.code == RulingCode::kTwoHands) {  // FIDE 5.1.1 does not ask for one hand.
      ruling.decision = Decision::kAccepted;
      ruling.code = RulingCode::kMovePlayed;
    }
    absl::StrAppend(&ruling.message, " ", state_.outcome.message);
  }
  ruling.facts = hearing.facts;
  return ruling;
}

}  // namespace arbiter
