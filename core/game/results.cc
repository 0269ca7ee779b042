#include "core/game/results.h"

#include <utility>

#include "core/base/text.h"
#include "core/game/breaches.h"
#include "core/game/corrections.h"
#include "core/game/record.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

std::string_view InWords(Result result) {
  switch (result) {
    case Result::kWhiteWins:
      return "won by White";
    case Result::kBlackWins:
      return "won by Black";
    case Result::kDraw:
      return "drawn";
    case Result::kBothLose:
      return "lost by both";
    case Result::kHalfToWhite:
      return "lost by Black, with half a point for White";
    case Result::kHalfToBlack:
      return "lost by White, with half a point for Black";
    case Result::kOngoing:
    case Result::kCancelled:
      break;
  }
  return "void";
}

// Takes the ending off the game, for the record.
std::optional<Outcome> TakeEnding(GameState& state) {
  if (!state.outcome.over()) return std::nullopt;
  state.outcome.mate_line.clear();
  return std::exchange(state.outcome, {});
}

}  // namespace

Ruling HearDeclaration(Hearing& hearing, const event::DeclareResult& action) {
  const std::string reason = Printable(action.reason);
  const std::optional<Outcome> earlier = TakeEnding(hearing.state);
  Ruling ruling = EndOffTheBoard(
      hearing, action.result, Termination::kDeclared, articles::kDeclaredResult,
      absl::StrCat("The arbiter declared the game ", InWords(action.result),
                   reason.empty() ? "" : ": ", reason, reason.ends_with('.') ? "" : "."));
  Remember(hearing, {.kind = Incident::Kind::kResultDeclared, .text = reason, .ending = earlier});
  hearing.facts.result = action.result;
  ruling.code = RulingCode::kResultDeclared;
  return ruling;
}

Ruling HearReopening(Hearing& hearing, const event::Reopen& /*action*/) {
  GameState& state = hearing.state;
  if (!state.outcome.over())
    return hearing.Refuse(RulingCode::kGameNotOver, articles::kDeclaredResult,
                          "The game is not over.");
  const Termination on_board = state.position().IsIllegal()
                                   ? Termination::kNone
                                   : BoardEnding(hearing.line(), state.rules, hearing.oracle);
  if (on_board != Termination::kNone) {
    const Outcome ending = BoardOutcome(on_board, hearing.line(), state.rules);
    return {
        .decision = Decision::kRefused,
        .article = ending.article,
        .message = "The board itself ends the game, so it cannot be reopened. " + ending.message,
        .code = RulingCode::kEndingStands};
  }
  Remember(hearing, {.kind = Incident::Kind::kReopened, .ending = TakeEnding(state)});
  state.stopped = state.reopened = true;
  state.stopped_for_referral = false;
  state.first_move_left = state.first_move_time;
  if (state.clock) {  // The game may have ended between a move and its press.
    for (const Color color : kColors) state.clock->SetMoves(color, state.history.moves_by(color));
  }
  return hearing.Accept(RulingCode::kReopened, articles::kDeclaredResult,
                        "The game is reopened, with the clocks stopped.",
                        state.clock && state.clock->FirstFlag()
                            ? " A flag is down; correct the clock before resuming."
                            : "");
}

Ruling CorrectMisreadEnding(Hearing& hearing, const event::CorrectPosition& action) {
  GameState& state = hearing.state;
  const Situation ended = state.position();
  Ruling ruling = HearPositionCorrection(hearing, action);
  if (state.position() == ended && state.revisable_plies > 0) return ruling;
  Remember(hearing, {.kind = Incident::Kind::kReopened, .ending = TakeEnding(state)});
  state.stopped = state.reopened = true;
  ruling.message += " The game is reopened, with the clocks stopped.";
  return ruling;
}

}  // namespace arbiter
