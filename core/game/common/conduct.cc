// Conduct, absence and giving up (FIDE 5.1.2, 6.7, 11, 12.9).

#include <algorithm>

#include "core/clock/time_control_text.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/penalties.h"
#include "core/rules/forfeits.h"
#include "core/wording/catalogue.h"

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
  const std::string_view offender = Name(report.offender);
  const PhraseOf<0>& deed = DeedOf(report.kind);
  const auto end = [&](Result result, const Wording& wording) {
    return EndOffTheBoard(hearing, report.offender, [&] {
      return MakeOutcome(result, Termination::kMisconduct,
                         hearing.rules().Cite(ArticleOn(report.kind)), wording, hearing.plies());
    });
  };
  switch (opponent_score) {
    case Score::kHalfPoint:
      return end(opponent == Color::kWhite ? Result::kHalfToWhite : Result::kHalfToBlack,
                 words::kLosesByConduct(offender, deed) + words::kGivenHalfAPoint(Name(opponent)));
    case Score::kNothing:
      return end(Result::kBothLose, words::kDid(offender, deed) + words::kDeclaredLostByBoth);
    case Score::kPoint:
      break;
  }
  return end(WinFor(opponent), words::kLosesByConduct(offender, deed));
}

absl::Duration DefaultTime(const GameState& state, Color color) {
  if (!state.rules.first_period_limits_absence || !state.clock) return state.rules.default_time;
  return std::min(state.rules.default_time, state.clock->InitialTime(color));
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::ReportConduct& action) {
  GameState& state = hearing.state;
  const auto kind = static_cast<size_t>(action.kind);
  const Article& article = ArticleOn(action.kind);
  const Penalty penalty = action.penalty.value_or(state.rules.conduct_penalties[kind]);
  const absl::Duration amount = action.amount.value_or(state.rules.conduct_time);
  const bool adds = penalty == Penalty::kAddTime;
  const bool in_time = adds || penalty == Penalty::kReduceTime;
  if (in_time && !state.clock)
    return hearing.Refuse(RulingCode::kUntimed, article, words::kNoTimePenaltyUntimed);
  hearing.facts.count = ++state.offences[action.offender].misconduct[kind];
  const Incident incident{
      .kind = Incident::Kind::kMisconduct, .player = action.offender, .misconduct = action.kind};
  if (in_time) {
    const Wording cost = adds ? ChangeTime(hearing, incident, Opponent(action.offender), amount)
                              : ChangeTime(hearing, incident, action.offender, -amount);
    return hearing.Accept(RulingCode::kTimePenalty, article, WordsFor(incident) + cost);
  }
  Remember(hearing, incident);
  if (penalty == Penalty::kWarning)
    return hearing.Accept(RulingCode::kWarned, article,
                          words::kWarned(Name(action.offender), DeedOf(action.kind)));
  return DeclareLost(hearing, action,
                     penalty == Penalty::kBothLose ? Score::kNothing : action.opponent_score);
}

Ruling Hear(Hearing& hearing, const event::ReportSpectator& /*action*/) {
  return hearing.Accept(RulingCode::kSpectatorSentOut, articles::kSpectator,
                        words::kSpectatorSentOut);
}

Ruling Hear(Hearing& hearing, const event::ReportAbsence& action) {
  const GameState& state = hearing.state;
  const auto [white, black] = action.absent.values;
  if (!white && !black)
    return hearing.Refuse(RulingCode::kNotAbsent, articles::kAbsence, words::kNobodyAbsent);
  for (const Color color : kColors) {
    if (!action.absent[color]) continue;
    hearing.facts.player = color;
    if (hearing.time - state.start_time < DefaultTime(state, color)) {
      return hearing.Refuse(RulingCode::kTooEarly, articles::kAbsence,
                            words::kDefaultTimeNotPassed(FormatSeconds(DefaultTime(state, color))));
    }
    if (state.history.moves_by(color) > 0)
      return hearing.Refuse(RulingCode::kNotAbsent, articles::kAbsence,
                            words::kNotAbsent(Name(color)));
  }
  if (white && black) {
    hearing.facts.player.reset();
    return EndOffTheBoard(hearing, Result::kBothLose, Termination::kAbsence, articles::kAbsence,
                          words::kNeitherArrived);
  }
  const Color loser = white ? Color::kWhite : Color::kBlack;
  return EndOffTheBoard(hearing, loser,
                        [&] { return Absence(hearing.line(), state.rules, loser); });
}

Ruling Hear(Hearing& hearing, const event::Resign& /*action*/) {
  return EndOffTheBoard(hearing, hearing.player(), [&hearing] {
    return Resignation(hearing.line(), hearing.rules(), hearing.player(), hearing.oracle);
  });
}

Ruling Hear(Hearing& hearing, const event::Abandon& /*action*/) {
  return EndByLeaving(hearing, hearing.player());
}

}  // namespace arbiter
