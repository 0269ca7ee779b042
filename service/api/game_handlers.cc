#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "core/game/game.h"
#include "core/rules/board_endings.h"
#include "service/api/board_codec.h"
#include "service/api/event_codec.h"
#include "service/api/game_codec.h"
#include "service/api/handlers.h"
#include "service/api/start_codec.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

absl::Status ApplyEvent(const v1::Event& message, Game& game, MateOracle& oracle, Call& call,
                        v1::Ruling* out) {
  const GameState& state = game.state();
  const bool was_over = state.outcome.over();
  const int plies = state.history.plies();
  ARBITER_ASSIGN_OR_RETURN(const Event event, DecodeEvent(message, state, call.limits));
  absl::StatusOr<Ruling> applied = game.Apply(event, oracle);
  if (!applied.ok()) return applied.status();
  Ruling& ruling = *applied;
  if (state.history.plies() > std::max(plies, call.limits.plies))
    return OverLimit("", state.history.plies(), "plies", call.limits.plies, "max_plies");
  call.Record(Count::Kind::kRuling, Encode(ruling.decision), state.rules.base);
  if (ruling.move) call.Record(Count::Kind::kLegalMove, 0);
  if (ruling.reply) call.Record(Count::Kind::kLegalMove, 0);
  if (ruling.violation) call.Record(Count::Kind::kViolation, Encode(ruling.violation->reason));
  if (state.outcome.over() && !was_over)
    call.Record(Count::Kind::kTermination, Encode(state.outcome.termination), state.rules.base);
  Encode(std::move(ruling), out);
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

// Whether the call may use the game's earlier moves, which opening a plain token does not replay.
bool LooksBack(const v1::ApplyEventsRequest& request) {
  return request.include().pgn() || request.include().moves() || request.include().board() ||
         std::ranges::any_of(request.events(), [](const v1::Event& event) {
           return !event.has_move() && !event.has_press_clock() && !event.has_tick() &&
                  !event.has_premove();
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
    Encode(state, request.include(), response->mutable_game());
    return absl::OkStatus();
  });
}

absl::Status Handle(const v1::ApplyEventsRequest& request, v1::ApplyEventsResponse* response,
                    Call& call) {
  const int events = call.events_seen + request.events_size();
  if (events > call.limits.events)
    return OverLimit("events", events, "events in the call", call.limits.events, "max_events");
  call.events_seen = events;
  ARBITER_RETURN_IF_ERROR(CheckInclude(request.include()));
  if (request.state().empty())
    return Missing("state", "send the token that StartGame or the last call returned");
  absl::StatusOr<GameState> state = OpenToken(request.state(), call.keys);
  if (absl::IsUnavailable(state.status())) return WithReason(state.status(), reasons::kNewerState);
  if (!state.ok()) return In("state", state.status(), reasons::kInvalidState);
  if (LooksBack(request) && !state->history.IsSound())
    return FieldError("state", reasons::kInvalidState,
                      "the token's moves do not lead to its position");
  call.ruleset = state->rules.base;
  Game game(*std::move(state));
  return call.WithOracle(request.node_budget(), [&](MateOracle& oracle) {
    int64_t bytes = 0;
    for (int i = 0; i < request.events_size() && !oracle.cut_short(); ++i) {
      if (i % 16 == 15 && call.Cancelled()) return CallCancelled();
      const absl::Status status =
          ApplyEvent(request.events(i), game, oracle, call, response->add_rulings());
      if (!status.ok()) return In(Indexed("events", i), status);
      if (i > 0) bytes += static_cast<int64_t>(response->rulings(i).ByteSizeLong());
      if (bytes > call.limits.response_bytes)
        return OverLimit("events", bytes, "bytes of rulings", call.limits.response_bytes,
                         "max_response_bytes");
    }
    response->set_state(SealToken(game.state(), call.keys));
    Encode(game.state(), request.include(), response->mutable_game());
    return absl::OkStatus();
  });
}

}  // namespace arbiter
