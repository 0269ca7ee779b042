// Moves sent before their turn. No ruling names one until it is played.

#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/game/spine/door.h"
#include "core/game/spine/hearing.h"
#include "core/game/state/plans.h"
#include "core/notation/move_reader.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::string InEnglish(const std::string& text, Language language) {
  return NeedsNoLanguage(text) ? text : language.ToEnglish(FoldTypography(text));
}

void AddPremove(Plan& plan, std::string text) {
  plan.lines.resize(1);
  plan.lines[0].emplace_back();
  plan.lines[0].push_back(std::move(text));
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::Premove& action) {
  GameState& state = hearing.state;
  const Color player = hearing.player();
  const bool came_on_own_turn = hearing.has_the_move() && hearing.received == hearing.time;
  if (!came_on_own_turn && PlannedAfter(state, player, hearing.received))
    return hearing.Refuse(RulingCode::kTooLate, articles::kCustom,
                          words::kReplacedAlready(Name(player)));
  Plan plan{player};
  if (action.text.empty()) {
    if (!hearing.has_the_move()) KeepPlan(state, plan);
    NotePlanned(state, player, {hearing.received});
    return hearing.Accept(RulingCode::kPremoveCancelled, articles::kCustom,
                          words::kPremoveCancelled(Name(player)));
  }
  if (const int most = state.rules.most_premoves; most > 0 && std::ssize(action.then) >= most) {
    hearing.facts.count = most;
    return hearing.Refuse(RulingCode::kTooManyPremoves, articles::kCustom,
                          words::kTooManyPremoves(most));
  }
  const std::string text = InEnglish(action.text, action.language);
  if (!hearing.has_the_move()) AddPremove(plan, text);
  for (const std::string& next : action.then) AddPremove(plan, InEnglish(next, action.language));
  // It crossed the opponent's move on the way, so it is a move, and the time since is spent.
  if (hearing.has_the_move()) {
    Ruling ruling = JudgeMove(
        hearing,
        {.player = player, .text = text, .ply = action.ply, .lag = action.lag, .premoved = true});
    if (ruling.move) KeepPlan(state, std::move(plan));
    return ruling;
  }
  if (const int next = hearing.plies() + 2; action.ply.value_or(next) != next) {
    hearing.facts.count = next;
    return hearing.Refuse(RulingCode::kWrongPly, articles::kTurn,
                          words::kWrongPremovePly(*action.ply, Name(player), next));
  }
  plan.fits_format_2 = action.then.empty() && !action.ply && !hearing.from_player;
  KeepPlan(state, std::move(plan));
  NotePlanned(state, player, {hearing.received, action.lag});
  return hearing.Accept(RulingCode::kPremoveSet, articles::kCustom,
                        words::kPremoveSet(Name(player)));
}

Ruling HearLate(Hearing& hearing, const event::Premove& action) {
  const bool is_move =
      hearing.has_the_move() && !action.text.empty() && !hearing.rules().over_the_board();
  return is_move ? Hear(hearing, event::Premove{.text = action.text,
                                                .language = action.language,
                                                .ply = action.ply,
                                                .lag = action.lag})
                 : hearing.RefuseAfterTheEnd();
}

}  // namespace arbiter
