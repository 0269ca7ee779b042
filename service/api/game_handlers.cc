#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "core/game/game.h"
#include "core/rules/board_endings.h"
#include "service/api/board_codec.h"
#include "service/api/event_codec.h"
#include "service/api/game_codec.h"
#include "service/api/handlers.h"
#include "service/api/player_codec.h"
#include "service/api/start_codec.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

absl::Duration LagRefunded(const GameState& state, std::optional<Color> player) {
  return state.clock && player ? state.clock->state().sides[*player].lag_refunded : kNoTime;
}

void CountRuling(const Ruling& ruling, uint8_t ruleset, Call& call) {
  call.Record(Count::Kind::kRuling, Encode(ruling.decision), ruleset);
  const size_t moves =
      (ruling.move ? 1 : 0) + (ruling.reply ? 1 : 0) + ruling.further_replies.size();
  for (size_t i = 0; i < moves; ++i) call.Record(Count::Kind::kLegalMove, 0);
  if (ruling.violation) call.Record(Count::Kind::kViolation, Encode(ruling.violation->reason));
}

// A game remembers one such move, however many its loser sends.
bool EndsWithLateMove(const GameState& state) {
  return !state.incidents.empty() && state.incidents.back().kind == Incident::Kind::kLateMove;
}

void CountEnding(const GameState& state, const Event& event, const Ruling& ruling, Call& call) {
  call.Record(Count::Kind::kTermination, Encode(state.outcome.termination), state.rules.base);
  if (state.outcome.termination != Termination::kAbandoned) return;
  Count::Cause cause = Count::kByTimer;
  if (ruling.decision != Decision::kRefused) {
    if (std::holds_alternative<event::ClaimAbandonment>(event.action)) cause = Count::kByClaim;
    if (std::holds_alternative<event::Abandon>(event.action)) cause = Count::kByEvent;
  }
  call.Record(Count::Kind::kAbandonment, cause, state.rules.base);
}

// Decoding has checked the event.
void ApplyEvent(const Event& event, Game& game, MateOracle& oracle, Call& call, v1::Ruling* out) {
  const GameState& state = game.state();
  const bool was_over = state.outcome.over();
  const bool had_late_move = was_over && EndsWithLateMove(state);
  const absl::Duration refunded = LagRefunded(state, event.player);
  Ruling ruling = game.ApplyUnchecked(event, oracle);
  CountRuling(ruling, state.rules.base, call);
  if (ruling.facts.late_by && !had_late_move)
    call.Record(Count::Kind::kLateMove, 0, state.rules.base);
  if (state.outcome.over() && !was_over) CountEnding(state, event, ruling, call);
  if (const absl::Duration now = LagRefunded(state, event.player); now > refunded)
    call.counts.push_back({.kind = Count::Kind::kLagRefund,
                           .ruleset = state.rules.base,
                           .seconds = static_cast<float>(absl::ToDoubleSeconds(now - refunded))});
  Encode(std::move(ruling), out);
}

absl::Status ApplyTrustedEvent(const v1::Event& message, std::optional<absl::Time> received,
                               Game& game, MateOracle& oracle, Call& call, v1::Ruling* out) {
  const GameState& state = game.state();
  const int most_plies = std::max(state.history.plies(), call.limits.plies);
  const absl::StatusOr<Event> event = DecodeEvent(message, state, call.limits, received);
  if (!event.ok()) return event.status();
  ApplyEvent(*event, game, oracle, call, out);
  if (state.history.plies() <= most_plies) return absl::OkStatus();
  return OverLimit("", state.history.plies(), "plies", call.limits.plies, "max_plies");
}

absl::Status ApplyTrustedEvents(const v1::ApplyEventsRequest& request,
                                std::optional<absl::Time> received, Game& game, MateOracle& oracle,
                                Call& call, v1::ApplyEventsResponse* response) {
  constexpr int64_t kLongestRuling = 64 << 10;
  const bool could_overflow = request.events_size() * kLongestRuling > call.limits.response_bytes;
  int64_t bytes = 0;
  for (int i = 0; i < request.events_size() && !oracle.cut_short(); ++i) {
    if (i % 16 == 15 && call.Cancelled()) return CallCancelled();
    const absl::Status status =
        ApplyTrustedEvent(request.events(i), received, game, oracle, call, response->add_rulings());
    if (!status.ok()) return In(Indexed("events", i), status);
    if (i > 0 && could_overflow) bytes += static_cast<int64_t>(response->rulings(i).ByteSizeLong());
    if (bytes > call.limits.response_bytes)
      return OverLimit("events", bytes, "bytes of rulings", call.limits.response_bytes,
                       "max_response_bytes");
  }
  return absl::OkStatus();
}

int EventsToHear(const v1::ApplyEventsRequest& request, const Limits& limits) {
  return request.has_from_player()
             ? std::min({request.events_size(), kMostPlayerEvents, limits.events})
             : request.events_size();
}

absl::Status ApplyPlayerEvents(const v1::ApplyEventsRequest& request,
                               std::optional<absl::Time> received, Game& game, MateOracle& oracle,
                               Call& call, v1::ApplyEventsResponse* response) {
  const GameState& state = game.state();
  ARBITER_ASSIGN_OR_RETURN(const Sender sender,
                           In("from_player", DecodeSender(request.from_player(), state, received)));
  const int heard = EventsToHear(request, call.limits);
  for (int i = 0; i < std::min(request.events_size(), heard + 1) && !oracle.cut_short(); ++i) {
    Event event = i < heard ? DecodePlayerEvent(request.events(i), sender, state, call.limits)
                            : OneEventTooMany(sender, heard);
    TimeAsReceived(event, sender.time, state);
    ApplyEvent(event, game, oracle, call, response->add_rulings());
  }
  if (oracle.cut_short()) return absl::OkStatus();
  while (response->rulings_size() < std::min(request.events_size(), kMostPlayerRulings))
    *response->add_rulings() = response->rulings(heard);
  return absl::OkStatus();
}

void NoteEarlierEnding(const GameOptions& options, MateOracle& oracle, Notes* notes) {
  Line line(options.position);
  for (const Resumption::Ply& ply : options.resume->plies) {
    ChargeForRepetition(line, oracle);
    if (oracle.cut_short()) return;
    if (const Termination ending = CountedEnding(line, options.rules);
        ending != Termination::kNone) {
      notes->Add(absl::StrCat("Under this ruleset the game would have ended at ply ", line.plies(),
                              ". ", BoardOutcome(ending, line, options.rules).message));
      return;
    }
    line.Play(ply.move);
  }
}

struct CallTimes {
  std::optional<absl::Time> as_of;
  std::optional<absl::Time> received;
  std::optional<absl::Time> held_until;  // Only with `received`.
};

absl::StatusOr<CallTimes> DecodeCallTimes(const v1::ApplyEventsRequest& request,
                                          const GameState& state) {
  CallTimes times;
  if (request.has_received()) {
    ARBITER_ASSIGN_OR_RETURN(times.received, DecodeTime(request.received(), "received"));
    if (request.events().empty()) times.as_of = times.received;
  }
  if (request.has_as_of()) {
    if (!request.events().empty())
      return FieldError("as_of", reasons::kInvalidValue, "it goes only with no events");
    ARBITER_ASSIGN_OR_RETURN(times.as_of, DecodeEventTime(&request.as_of(), state, "as_of"));
  }
  if (request.has_held_until()) {
    if (!times.received || request.events().empty())
      return FieldError("held_until", reasons::kInvalidValue,
                        "it goes only with `received` and at least one event");
    ARBITER_ASSIGN_OR_RETURN(times.held_until, DecodeTime(request.held_until(), "held_until"));
  }
  return times;
}

absl::StatusOr<GameState> OpenField(std::string_view field, std::string_view token,
                                    const Call& call) {
  absl::StatusOr<GameState> state = OpenToken(token, call.keys);
  if (absl::IsUnavailable(state.status())) {
    state = WithReason(state.status(), reasons::kNewerState);
  } else if (!state.ok()) {
    state = In(field, state.status(), reasons::kInvalidState);
  }
  return state;
}

absl::Status Supersede(std::string_view token, const Call& call, Game& game) {
  ARBITER_ASSIGN_OR_RETURN(const GameState newest, OpenField("supersedes", token, call));
  return In("supersedes", game.Supersede(newest), reasons::kInvalidValue);
}

// Whether the call may use the game's earlier moves, which opening a plain token does not replay.
bool LooksBack(const v1::ApplyEventsRequest& request) {
  return request.include().pgn() || request.include().moves() || request.include().board() ||
         request.include().actions() ||
         std::ranges::any_of(request.events(), [](const v1::Event& event) {
           return !event.has_move() && !event.has_press_clock() && !event.has_tick() &&
                  !event.has_premove() && !event.has_plan() && !event.has_disconnect() &&
                  !event.has_reconnect() && !event.has_board();
         });
}

}  // namespace

absl::Status Handle(const v1::StartGameRequest& request, v1::StartGameResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(CheckInclude(request.include()));
  ARBITER_ASSIGN_OR_RETURN(const GameOptions options,
                           DecodeGameOptions(request, call.limits, response));
  return call.WithOracle(0, [&](MateOracle& oracle) {
    const Game game = Game::Start(options, oracle);
    const GameState& state = game.state();
    call.ruleset = state.rules.base;
    if (options.resume) NoteEarlierEnding(options, oracle, response->mutable_notes());
    if (state.outcome.over())
      call.Record(Count::Kind::kTermination, Encode(state.outcome.termination), state.rules.base);
    response->set_state(SealToken(state, call.keys));
    Encode(state, request.include(), state.latest(), oracle, response->mutable_game());
    return absl::OkStatus();
  });
}

absl::Status Handle(const v1::ApplyEventsRequest& request, v1::ApplyEventsResponse* response,
                    Call& call) {
  const int events = call.events_seen + EventsToHear(request, call.limits);
  if (events > call.limits.events)
    return OverLimit("events", events, "events in the call", call.limits.events, "max_events");
  call.events_seen = events;
  ARBITER_RETURN_IF_ERROR(CheckInclude(request.include()));
  if (request.state().empty())
    return Missing("state", "send the token that StartGame or the last call returned");
  absl::StatusOr<GameState> state = OpenField("state", request.state(), call);
  if (!state.ok()) return state.status();
  if (LooksBack(request) && !state->history.IsSound())
    return FieldError("state", reasons::kInvalidState,
                      "the token's moves do not lead to its position");
  call.ruleset = state->rules.base;
  ARBITER_ASSIGN_OR_RETURN(const CallTimes times, DecodeCallTimes(request, *state));
  Game game(*std::move(state));
  const bool supersedes = !request.supersedes().empty();
  if (supersedes) ARBITER_RETURN_IF_ERROR(Supersede(request.supersedes(), call, game));
  return call.WithOracle(request.node_budget(), [&](MateOracle& oracle) {
    const auto apply = request.has_from_player() ? ApplyPlayerEvents : ApplyTrustedEvents;
    ARBITER_RETURN_IF_ERROR(apply(request, times.received, game, oracle, call, response));
    if (times.held_until) game.Excuse(*times.received, *times.held_until);
    response->set_state(times.as_of && !supersedes ? request.state()
                                                   : SealToken(game.state(), call.keys));
    const absl::Time time =
        std::max(game.state().latest(), times.as_of.value_or(absl::InfinitePast()));
    Encode(game.state(), request.include(), time, oracle, response->mutable_game());
    return absl::OkStatus();
  });
}

}  // namespace arbiter
