#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/game/game.h"
#include "core/rules/board_endings.h"
#include "service/api/charges.h"
#include "service/api/game_codec.h"
#include "service/api/handlers.h"
#include "service/api/start_codec.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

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

}  // namespace

absl::Status Handle(const v1::StartGameRequest& request, v1::StartGameResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(CheckInclude(request.include()));
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForTimeControl(request.time_control())));
  // The moves are read, brought in, and searched for an earlier ending.
  ARBITER_RETURN_IF_ERROR(call.Charge(
      3 * (charges::ForMovesOf(request.position()) + charges::ForPgn(request.resume().pgn()))));
  ARBITER_ASSIGN_OR_RETURN(const GameOptions options,
                           DecodeGameOptions(request, call.limits, response));
  return call.WithOracle(0, [&](MateOracle& oracle) {
    const Game game = Game::Start(options, oracle);
    const GameState& state = game.state();
    ARBITER_RETURN_IF_ERROR(call.Charge(
        charges::ForShowing(request.include(), state.position(), state.history.plies())));
    call.ruleset = state.rules.base;
    if (options.resume) NoteEarlierEnding(options, oracle, response->mutable_notes());
    if (state.outcome.over())
      call.Record(Count::Kind::kTermination, Encode(state.outcome.termination), state.rules.base);
    response->set_state(SealToken(state, call.keys));
    const Showing showing = Show(state, request.include(), state.latest(), oracle);
    AddWritten(v1::StartGameResponse::kGameFieldNumber, response,
               [&](WireWriter& out) { Write(state, request.include(), showing, out); });
    return absl::OkStatus();
  });
}

}  // namespace arbiter
