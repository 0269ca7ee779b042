#include "core/game/spine/pronounce.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/game/spine/door.h"
#include "core/game/spine/settle.h"
#include "core/game/state/plans.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Plays the reply that is due. It is secret, so one that cannot be played shows only to its player.
Ruling PlayReply(Hearing& hearing, Plan plan) {
  GameState& state = hearing.state;
  const std::string& text = plan.lines[0][1];
  const RulingFacts facts = hearing.facts;
  Proposal proposal{.player = plan.player, .text = text, .premoved = true};
  if (PlannedAfter(state, plan.player, hearing.time)) {
    // It was stored before the move that it answers, but received after it, and so never waited.
    hearing.received = hearing.time = state.last_plan[plan.player]->time;
    proposal.lag = state.last_plan[plan.player]->lag;
  } else {
    proposal.cost = state.rules.premove_cost;
  }
  Ruling reply = JudgeMove(hearing, proposal);
  hearing.facts = facts;
  if (reply.move) {
    KeepPlan(state, AfterReply(std::move(plan)));
    Settle(hearing, /*board_changed=*/true);
  } else if (!state.outcome.over()) {
    (plan.fits_format_2 ? state.just_dropped_premove : state.dropped_premove) = text;
  }
  return reply;
}

// One reply may bring on the next, if both players have moves waiting.
void PlayReplies(Hearing& hearing, Ruling& ruling) {
  const Color first = hearing.due->player;
  const PhraseOf<2>& plays = hearing.due->is_blind() ? words::kPremoved : words::kRepliesAsPlanned;
  std::string further;
  while (hearing.due && !hearing.state.outcome.over()) {
    const Ruling reply = PlayReply(hearing, *std::exchange(hearing.due, std::nullopt));
    if (!reply.move) break;
    if (ruling.reply) {
      ruling.further_replies.push_back(*reply.move);
      absl::StrAppend(&further, further.empty() ? "" : ", ", reply.san);
    } else {
      ruling.reply = reply.move;
      ruling.wording += plays(Name(first), reply.san);
    }
  }
  if (!further.empty()) ruling.wording += words::kFurtherReplies(further);
}

}  // namespace

void Pronounce(Hearing& hearing, Ruling& found) {
  const Outcome& outcome = hearing.state.outcome;
  const bool announced = outcome.over();
  hearing.flags_wait = false;
  Settle(hearing, hearing.examined != hearing.position());
  if (hearing.due) PlayReplies(hearing, found);
  if (hearing.stop_waits) {
    hearing.state.stopped = true;
    Settle(hearing, /*board_changed=*/false);
  }
  if (outcome.over() && !announced) {
    if (hearing.move_stands) found.article = outcome.article;
    found.wording += outcome.words();
  }
  found.message = found.wording.English();
  found.facts = std::move(hearing.facts);
}

}  // namespace arbiter
