#include "core/game/conduct.h"

#include <algorithm>

#include "core/clock/time_control_text.h"
#include "core/game/record.h"
#include "core/rules/forfeits.h"

namespace arbiter {
namespace {

const Article& ArticleOn(Misconduct kind) {
  switch (kind) {
    case Misconduct::kOutsideHelp:
      return articles::kOutsideHelp;
    case Misconduct::kDevice:
      return articles::kDevice;
    case Misconduct::kNotes:
      return articles::kNotes;
    case Misconduct::kDistraction:
      return articles::kDistraction;
    case Misconduct::kClockHandling:
      return articles::kClockHandling;
    case Misconduct::kScoresheet:
      return articles::kScoresheet;
    case Misconduct::kAnalysisBoard:
      break;
  }
  return articles::kAnalysisBoard;
}

// The offender scores nothing, whatever stands on the board (FIDE 11.3.2.2, 12.9.6).
Ruling DeclareLost(Hearing& hearing, const event::ReportConduct& report, Score opponent_score) {
  const Color opponent = Opponent(report.offender);
  const auto end = [&](Result result, std::string_view consequence) {
    return EndOffTheBoard(hearing, report.offender, [&] {
      return Outcome{result, Termination::kMisconduct,
                     std::string(hearing.rules().Cite(ArticleOn(report.kind))),
                     absl::StrCat(Name(report.offender), " ", Deed(report.kind), consequence),
                     hearing.plies()};
    });
  };
  switch (opponent_score) {
    case Score::kHalfPoint:
      return end(opponent == Color::kWhite ? Result::kHalfToWhite : Result::kHalfToBlack,
                 absl::StrCat(", and loses. The arbiter gave ", Name(opponent), " half a point."));
    case Score::kNothing:
      return end(Result::kBothLose, ". The arbiter declared the game lost by both.");
    case Score::kPoint:
      break;
  }
  return end(WinFor(opponent), ", and loses.");
}

absl::Duration DefaultTime(const GameState& state, Color color) {
  if (!state.rules.first_period_limits_absence || !state.clock) return state.rules.default_time;
  return std::min(state.rules.default_time, state.clock->InitialTime(color));
}

}  // namespace

Ruling HearMisconduct(Hearing& hearing, const event::ReportConduct& action) {
  GameState& state = hearing.state;
  const auto kind = static_cast<size_t>(action.kind);
  const Article& article = ArticleOn(action.kind);
  const Penalty penalty = action.penalty.value_or(state.rules.conduct_penalties[kind]);
  const absl::Duration amount = action.amount.value_or(state.rules.conduct_time);
  const bool adds = penalty == Penalty::kAddTime;
  const bool in_time = adds || penalty == Penalty::kReduceTime;
  if (in_time && !state.clock)
    return hearing.Refuse(RulingCode::kUntimed, article,
                          "An untimed game has no time penalties; choose another.");
  hearing.facts.count = ++state.offences[action.offender].misconduct[kind];
  const Incident incident{
      .kind = Incident::Kind::kMisconduct, .player = action.offender, .misconduct = action.kind};
  if (in_time) {
    const std::string cost = adds ? ChangeTime(hearing, incident, Opponent(action.offender), amount)
                                  : ChangeTime(hearing, incident, action.offender, -amount);
    return hearing.Accept(RulingCode::kTimePenalty, article, Describe(incident), cost);
  }
  Remember(hearing, incident);
  if (penalty == Penalty::kWarning)
    return hearing.Accept(RulingCode::kWarned, article, Name(action.offender), " ",
                          Deed(action.kind), ", and is warned.");
  return DeclareLost(hearing, action,
                     penalty == Penalty::kBothLose ? Score::kNothing : action.opponent_score);
}

Ruling HearSpectatorReport(Hearing& hearing, const event::ReportSpectator& /*action*/) {
  return hearing.Accept(
      RulingCode::kSpectatorSentOut, articles::kSpectator,
      "The spectator who interfered must leave the room. The game is unaffected.");
}

Ruling HearAbsence(Hearing& hearing, const event::ReportAbsence& action) {
  const GameState& state = hearing.state;
  const auto [white, black] = action.absent.values;
  if (!white && !black)
    return hearing.Refuse(RulingCode::kNotAbsent, articles::kAbsence, "Nobody is named as absent.");
  for (const Color color : kColors) {
    if (!action.absent[color]) continue;
    hearing.facts.player = color;
    if (state.time - state.start_time < DefaultTime(state, color)) {
      return hearing.Refuse(RulingCode::kTooEarly, articles::kAbsence, "The default time of ",
                            FormatSeconds(DefaultTime(state, color)), " seconds has not passed.");
    }
    if (state.history.moves_by(color) > 0)
      return hearing.Refuse(RulingCode::kNotAbsent, articles::kAbsence, Name(color),
                            " has moved, so is not absent.");
  }
  if (white && black) {
    hearing.facts.player.reset();
    return EndOffTheBoard(hearing, Result::kBothLose, Termination::kAbsence, articles::kAbsence,
                          "Neither player arrived in time.");
  }
  const Color loser = white ? Color::kWhite : Color::kBlack;
  return EndOffTheBoard(hearing, loser,
                        [&] { return Absence(hearing.line(), state.rules, loser); });
}

Ruling HearResignation(Hearing& hearing, const event::Resign& /*action*/) {
  return EndOffTheBoard(hearing, hearing.player(), [&hearing] {
    return Resignation(hearing.line(), hearing.rules(), hearing.player(), hearing.oracle);
  });
}

Ruling HearAbandonment(Hearing& hearing, const event::Abandon& /*action*/) {
  if (!hearing.rules().over_the_board() && hearing.rules().leaving_early_aborts &&
      hearing.state.history.moves_by_both() == 0) {
    return EndOffTheBoard(hearing, Result::kCancelled, Termination::kAborted, articles::kCustom,
                          absl::StrCat(Name(hearing.player()), " left before both had moved."));
  }
  return EndOffTheBoard(hearing, hearing.player(), [&hearing] {
    return Abandonment(hearing.line(), hearing.rules(), hearing.player(), hearing.oracle);
  });
}

}  // namespace arbiter
