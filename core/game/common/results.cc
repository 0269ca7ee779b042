// The arbiter's say over the result itself.

#include <utility>

#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/game/common/corrections.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/periods.h"
#include "core/game/spine/plies.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Wording InWords(Result result) {
  switch (result) {
    case Result::kWhiteWins:
      return words::kWonByWhite;
    case Result::kBlackWins:
      return words::kWonByBlack;
    case Result::kDraw:
      return words::kDrawn;
    case Result::kBothLose:
      return words::kLostByBoth;
    case Result::kHalfToWhite:
      return words::kHalfToWhite;
    case Result::kHalfToBlack:
      return words::kHalfToBlack;
    case Result::kOngoing:
    case Result::kCancelled:
      break;
  }
  return words::kVoid;
}

// Takes the ending off the game, for the record.
std::optional<Outcome> TakeEnding(GameState& state) {
  if (!state.outcome.over()) return std::nullopt;
  state.outcome.mate_line.clear();
  return std::exchange(state.outcome, {});
}

// The clocks stay stopped, so that the arbiter can correct them first.
void Reopen(Hearing& hearing) {
  GameState& state = hearing.state;
  CatchUp(hearing);
  Remember(hearing, {.kind = Incident::Kind::kReopened, .ending = TakeEnding(state)});
  state.stopped = state.reopened = true;
  state.stopped_for_referral = false;
  BeginTurn(state);
  FollowPeriods(state);  // The game may have ended between a move and its press.
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::DeclareResult& action) {
  const std::string reason = Printable(action.reason);
  const std::optional<Outcome> earlier = TakeEnding(hearing.state);
  Ruling ruling = EndOffTheBoard(
      hearing, action.result, Termination::kDeclared, articles::kDeclaredResult,
      reason.empty() ? words::kDeclared(InWords(action.result))
                     : words::kDeclaredFor(InWords(action.result), absl::StripSuffix(reason, ".")));
  Remember(hearing, {.kind = Incident::Kind::kResultDeclared, .text = reason, .ending = earlier});
  hearing.facts.result = action.result;
  ruling.code = RulingCode::kResultDeclared;
  return ruling;
}

Ruling Hear(Hearing& hearing, const event::Reopen& /*action*/) {
  GameState& state = hearing.state;
  if (!state.outcome.over())
    return hearing.Refuse(RulingCode::kGameNotOver, articles::kDeclaredResult, words::kNotOver);
  const Termination on_board = state.position().IsIllegal()
                                   ? Termination::kNone
                                   : BoardEnding(hearing.line(), state.rules, hearing.oracle);
  if (on_board != Termination::kNone) {
    const Outcome ending = BoardOutcome(on_board, hearing.line(), state.rules);
    return {.decision = Decision::kRefused,
            .article = ending.article,
            .code = RulingCode::kEndingStands,
            .wording = words::kBoardEndingStands + ending.wording};
  }
  Reopen(hearing);
  return hearing.Accept(
      RulingCode::kReopened, articles::kDeclaredResult,
      words::kReopened + SaidIf(state.clock && state.clock->FirstFlag(), words::kCorrectFlagFirst));
}

// The arbiter may correct a move that ended the game, if only an electronic board showed it.
Ruling HearLate(Hearing& hearing, const event::CorrectPosition& action) {
  GameState& state = hearing.state;
  if (state.revisable_plies == 0 || hearing.actor || hearing.by_spectator)
    return hearing.RefuseAfterTheEnd();
  const Situation ended = state.position();
  Ruling ruling = Hear(hearing, action);
  if (state.position() == ended && state.revisable_plies > 0) return ruling;
  Reopen(hearing);
  ruling.wording += words::kReopened;
  return ruling;
}

}  // namespace arbiter
