#include "service/api/events_task.h"

#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "service/api/charges.h"
#include "service/api/event_codec.h"
#include "service/api/handlers.h"
#include "service/api/player_codec.h"
#include "service/api/ruling_codec.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

constexpr size_t kUsualRulingBytes = 256;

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
absl::Status ApplyEvent(const Event& event, Game& game, MateOracle& oracle, Call& call,
                        WireWriter& out) {
  const GameState& state = game.state();
  const bool was_over = state.outcome.over();
  const bool had_late_move = was_over && EndsWithLateMove(state);
  const absl::Duration refunded = LagRefunded(state, event.player);
  const Ruling ruling = game.ApplyUnchecked(event, oracle);
  CountRuling(ruling, state.rules.base, call);
  if (ruling.facts.late_by && !had_late_move)
    call.Record(Count::Kind::kLateMove, 0, state.rules.base);
  if (state.outcome.over() && !was_over) CountEnding(state, event, ruling, call);
  if (const absl::Duration now = LagRefunded(state, event.player); now > refunded)
    call.counts.push_back({.kind = Count::Kind::kLagRefund,
                           .ruleset = state.rules.base,
                           .seconds = static_cast<float>(absl::ToDoubleSeconds(now - refunded))});
  if (ruling.violation)
    ARBITER_RETURN_IF_ERROR(
        call.Charge(charges::ForViolation(*ruling.position, *ruling.violation)));
  out.Nest(v1::ApplyEventsResponse::kRulingsFieldNumber, [&] { Write(ruling, out); });
  return absl::OkStatus();
}

absl::Status ApplyTrustedEvent(const v1::Event& message, std::optional<absl::Time> received,
                               Game& game, MateOracle& oracle, Call& call, WireWriter& out) {
  const GameState& state = game.state();
  const int most_plies = std::max(state.history.plies(), call.limits.plies);
  const absl::StatusOr<Event> event = DecodeEvent(message, state, call.limits, received);
  if (!event.ok()) return event.status();
  ARBITER_RETURN_IF_ERROR(ApplyEvent(*event, game, oracle, call, out));
  if (state.history.plies() <= most_plies) return absl::OkStatus();
  return OverLimit("", state.history.plies(), "plies", call.limits.plies, "max_plies");
}

absl::Status ApplyTrustedEvents(const v1::ApplyEventsRequest& request,
                                std::optional<absl::Time> received, Game& game, MateOracle& oracle,
                                Call& call, WireWriter& out) {
  size_t first_bytes = 0;  // One ruling is always given.
  for (int i = 0; i < request.events_size() && !oracle.cut_short(); ++i) {
    if (i % 16 == 15 && call.Cancelled()) return CallCancelled();
    const absl::Status status =
        ApplyTrustedEvent(request.events(i), received, game, oracle, call, out);
    if (!status.ok()) return In(Indexed("events", i), status);
    if (i == 0) first_bytes = out.size();
    const auto bytes = static_cast<int64_t>(out.size() - first_bytes);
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
                               Call& call, WireWriter& out) {
  const GameState& state = game.state();
  ARBITER_ASSIGN_OR_RETURN(const Sender sender,
                           In("from_player", DecodeSender(request.from_player(), state, received)));
  const int heard = EventsToHear(request, call.limits);
  const auto apply = [&](Event event, WireWriter& to) {
    TimeAsReceived(event, sender.time, state);
    return ApplyEvent(event, game, oracle, call, to);
  };
  for (int i = 0; i < heard && !oracle.cut_short(); ++i)
    ARBITER_RETURN_IF_ERROR(
        apply(DecodePlayerEvent(request.events(i), sender, state, call.limits), out));
  if (request.events_size() == heard || oracle.cut_short()) return absl::OkStatus();
  absl::Status status;
  const std::string refusal =
      Written([&](WireWriter& once) { status = apply(OneEventTooMany(sender, heard), once); });
  for (int i = heard; i < std::min(request.events_size(), kMostPlayerRulings); ++i)
    out.Append(refusal);
  return status;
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

absl::Status OpenField(std::string_view field, std::string_view token, const Call& call,
                       GameState& state) {
  const absl::Status status = OpenToken(token, call.keys, state);
  return absl::IsUnavailable(status) ? WithReason(status, reasons::kNewerState)
                                     : In(field, status, reasons::kInvalidState);
}

absl::Status Supersede(std::string_view token, const Call& call, Game& game) {
  GameState newest;
  ARBITER_RETURN_IF_ERROR(OpenField("supersedes", token, call, newest));
  return In("supersedes", game.Supersede(newest), reasons::kInvalidValue);
}

// Whether it may use the game's earlier moves, which opening a plain token does not replay.
bool LooksBack(const v1::Event& event) {
  return !event.has_move() && !event.has_press_clock() && !event.has_tick() &&
         !event.has_premove() && !event.has_plan() && !event.has_disconnect() &&
         !event.has_reconnect() && !event.has_board();
}

bool LooksBack(const v1::ApplyEventsRequest& request) {
  const v1::Include& include = request.include();
  return include.pgn() || include.moves() || include.board() || include.actions() ||
         std::ranges::any_of(request.events(), [](const auto& event) { return LooksBack(event); });
}

// A replay checks the token, finds the last move to show, or settles a doubt about a repetition.
int64_t WorkOf(const v1::ApplyEventsRequest& request, const GameState& state) {
  const int64_t replay = charges::ForReplay(state.position(), state.history.plies());
  int64_t work = LooksBack(request) ? 2 * replay : replay / 4;
  for (const v1::Event& event : request.events())
    work += charges::kEvent + (LooksBack(event) ? replay : 0);
  return work;
}

}  // namespace

void EventsTask::Prepare(const Call& call) {
  game_.emplace(std::in_place, [&](GameState& state) {
    opened_ = OpenField("state", request_.state(), call, state);
  });
}

absl::Status EventsTask::Rule(Call& call) {
  const int events = call.events_seen + EventsToHear(request_, call.limits);
  if (events > call.limits.events)
    return OverLimit("events", events, "events in the call", call.limits.events, "max_events");
  call.events_seen = events;
  ARBITER_RETURN_IF_ERROR(CheckInclude(request_.include()));
  if (request_.state().empty())
    return Missing("state", "send the token that StartGame or the last call returned");
  ARBITER_RETURN_IF_ERROR(opened_);
  Game& game = *game_;
  const GameState& state = game.state();
  ARBITER_RETURN_IF_ERROR(call.Charge(WorkOf(request_, state)));
  if (LooksBack(request_) && !state.history.IsSound())
    return FieldError("state", reasons::kInvalidState,
                      "the token's moves do not lead to its position");
  call.ruleset = state.rules.base;
  ARBITER_ASSIGN_OR_RETURN(const CallTimes times, DecodeCallTimes(request_, state));
  const bool supersedes = !request_.supersedes().empty();
  if (supersedes) ARBITER_RETURN_IF_ERROR(Supersede(request_.supersedes(), call, game));
  keeps_token_ = times.as_of && !supersedes;
  return call.WithOracle(request_.node_budget(), [&](MateOracle& oracle) {
    const auto apply = request_.has_from_player() ? ApplyPlayerEvents : ApplyTrustedEvents;
    rulings_.reserve(kUsualRulingBytes);
    WireWriter rulings(rulings_);
    ARBITER_RETURN_IF_ERROR(apply(request_, times.received, game, oracle, call, rulings));
    if (times.held_until) game.Excuse(*times.received, *times.held_until);
    const absl::Time time = std::max(state.latest(), times.as_of.value_or(absl::InfinitePast()));
    showing_ = Show(state, request_.include(), time, oracle);
    return call.Charge(
        charges::ForShowing(request_.include(), state.position(), state.history.plies()));
  });
}

void EventsTask::Write(const Call& call, WireWriter& out) {
  using Out = v1::ApplyEventsResponse;
  const GameState& state = game_->state();
  out.Add(Out::kStateFieldNumber, keeps_token_ ? request_.state() : SealToken(state, call.keys));
  out.Append(rulings_);
  out.NestLong(Out::kGameFieldNumber,
               [&] { arbiter::Write(state, request_.include(), showing_, out); });
}

absl::Status Handle(const v1::ApplyEventsRequest& request, v1::ApplyEventsResponse* response,
                    Call& call) {
  EventsTask task(request);
  task.Prepare(call);
  ARBITER_RETURN_IF_ERROR(task.Rule(call));
  (void)response->ParseFromString(Written([&](WireWriter& out) { task.Write(call, out); }));
  return absl::OkStatus();
}

}  // namespace arbiter
