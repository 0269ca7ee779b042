#include "core/game/game.h"

#include <type_traits>
#include <utility>
#include <variant>

#include "core/base/check.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/event_checks.h"
#include "core/game/resumption.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/pronounce.h"
#include "core/game/spine/settle.h"
#include "core/game/state/breaches.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Whether an event in a finished game is refused, even where its action could be heard there.
bool GivesWayToTheEnding(const Hearing& hearing, const Event& event, Scope scope) {
  const bool is_straggler = event.time < hearing.state.time;  // It was sent before the ending.
  if (scope.after_the_end) return event.only_if_ongoing || is_straggler;
  return event.only_if_ongoing && hearing.was_over;
}

Ruling RefuseAsFlawed(Hearing& hearing, const Flaw& flaw) {
  hearing.facts.text = Printable(flaw.text);
  switch (flaw.kind) {
    case Flaw::Kind::kNoMove:
      return hearing.Refuse(RulingCode::kUnreadableMove, articles::kIllegalMove,
                            words::kNotAMove(Quoted(flaw.text)));
    case Flaw::Kind::kNoSecretMove:
      return hearing.Refuse(RulingCode::kUnreadableMove, articles::kIllegalMove,
                            words::kSecretMoveUnreadable);
    case Flaw::Kind::kMalformed:
      return hearing.Refuse(RulingCode::kMalformed, articles::kCustom,
                            words::kMalformed(hearing.facts.text));
    case Flaw::Kind::kNotForPlayers:
      break;
  }
  return hearing.Refuse(RulingCode::kArbiterOnly, articles::kCustom, words::kNotForPlayers);
}

// Why this sender may not do this here, if that is so.
std::optional<Ruling> OutOfScope(const Hearing& hearing, Scope scope) {
  if (hearing.by_spectator) {
    return hearing.Refuse(RulingCode::kBySpectator, *scope.spectators_barred_by,
                          words::kBySpectator);
  }
  const bool over_the_board = hearing.rules().over_the_board();
  if (scope.actor == Actor::kArbiter && hearing.actor)
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kCorrection, words::kArbiterOnly);
  if (scope.venue == Venue::kOnline && over_the_board)
    return hearing.Refuse(RulingCode::kOnlineOnly, articles::kRelease, words::kOnlineOnly);
  if (scope.venue == Venue::kOverTheBoard && !over_the_board)
    return hearing.Refuse(RulingCode::kOverTheBoardOnly, articles::kCustom,
                          words::kOverTheBoardOnly);
  if (scope.needs_time_left && hearing.actor && IsOverdue(hearing, *hearing.actor))
    return hearing.RefuseAsOverdue();
  return std::nullopt;
}

}  // namespace

// Time has passed; hears `action`. The procedures are declared here, for each type as it comes, so
// an action that lacks one does not link.
template <typename A>
static Ruling HearAction(Hearing& hearing, const Event& event, const A& action) {
  if constexpr (A::kScope.may_show_clock) {
    bool ShowsRealClock(const Hearing&, const A&);
    hearing.flags_wait = ShowsRealClock(hearing, action);
  }
  Settle(hearing, /*board_changed=*/false);
  hearing.examined = hearing.was_over || IrregularMove(hearing.state) != nullptr
                         ? std::nullopt
                         : std::optional(hearing.position());
  if (hearing.actor && !hearing.rules().over_the_board()) {
    const bool has_gone = std::is_same_v<A, event::Disconnect> && !event.from_player;
    (has_gone ? NoteGone : NoteSeen)(hearing.state, *hearing.actor, event.time);
  }
  if (event.flaw) return RefuseAsFlawed(hearing, *event.flaw);
  if (event.from_player && !A::kScope.open_to_players) return RefuseAsFlawed(hearing, {});
  const bool is_over = hearing.turn.phase == Phase::kOver;
  if (is_over && GivesWayToTheEnding(hearing, event, A::kScope)) return hearing.RefuseAfterTheEnd();
  if (is_over && !A::kScope.after_the_end) {
    if constexpr (A::kScope.heard_late) {
      Ruling HearLate(Hearing&, const A&);
      return HearLate(hearing, action);
    }
    return hearing.RefuseAfterTheEnd();
  }
  if (std::optional<Ruling> refusal = OutOfScope(hearing, A::kScope)) return *std::move(refusal);
  if (hearing.actor && hearing.state.terms.Forbids<A>()) return hearing.RefuseAsForbidden();
  Ruling Hear(Hearing&, const A&);
  return Hear(hearing, action);
}

Game Game::Start(const GameOptions& options, MateOracle& oracle) {
  GameState state{.rules = options.rules,
                  .category = Categorize(options.time_control, options.rules.categories),
                  .start_time = options.time,
                  .time = options.time,
                  .history = {.start = options.position, .line = Line(options.position)},
                  .clocks_wait_for_first_moves = options.start_clocks_after_first_moves,
                  .terms = options.terms};
  if (options.start_clocks_after_first_moves) state.first_move_time = options.first_move_time;
  // A token keeps this with the rules.
  if (const absl::Duration wait = options.time_control.lag.longest_quota_wait; wait > kNoTime)
    state.rules.longest_quota_wait = wait;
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
  return ApplyUnchecked(event, oracle);
}

Ruling Game::ApplyUnchecked(const Event& event, MateOracle& oracle) {
  ARBITER_DCHECK(CheckEvent(state_, event).ok());
  ++state_.sequence;
  const Result result = state_.outcome.result;
  Hearing hearing{.state = state_,
                  .oracle = oracle,
                  .actor = event.player,
                  .by_spectator = event.by_spectator,
                  .from_player = event.from_player,
                  .was_over = state_.outcome.over(),
                  .facts = {.player = event.player}};
  hearing.overtaken_by = event.overtaken_by;
  AdmitTime(hearing, event.time);
  Ruling ruling = std::visit([&](const auto& action) { return HearAction(hearing, event, action); },
                             event.action);
  Pronounce(hearing, ruling);
  ruling.ended_game = state_.outcome.over() && state_.outcome.result != result;
  return ruling;
}

void Game::Excuse(absl::Time from, absl::Time until) { SkipTime(state_, from, until); }

}  // namespace arbiter
