#include "core/game/spine/pronounce.h"

#include <utility>

#include "core/game/spine/door.h"
#include "core/game/spine/settle.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A premove is secret, so one that cannot be played leaves no trace.
void PlayReply(Hearing& hearing, Ruling& ruling) {
  const QueuedMove premove = *std::exchange(hearing.due, std::nullopt);
  const RulingFacts facts = hearing.facts;
  const Ruling reply =
      JudgeMove(hearing, {.player = premove.player, .text = premove.text, .premoved = true});
  hearing.facts = facts;
  if (!reply.move) return;
  ruling.reply = reply.move;
  ruling.wording += words::kPremoved(Name(premove.player), reply.san);
  Settle(hearing, /*board_changed=*/true);
}

}  // namespace

void Pronounce(Hearing& hearing, Ruling& found) {
  const Outcome& outcome = hearing.state.outcome;
  const bool announced = outcome.over();
  hearing.flags_wait = false;
  Settle(hearing, hearing.examined != hearing.position());
  if (hearing.due && !outcome.over()) PlayReply(hearing, found);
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
