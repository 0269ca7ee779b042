// A move that a player sends, or releases on a real board.

#include "core/game/spine/door.h"
#include "core/game/spine/hearing.h"

namespace arbiter {
namespace {

Proposal ProposalIn(const Hearing& hearing, const event::MakeMove& action) {
  return {.player = hearing.player(),
          .text = action.text,
          .language = action.language,
          .notation = hearing.rules().move_notation,
          .ply = action.ply,
          .lag = action.lag,
          .reading = action.remaining,
          .comment = action.comment,
          .score = action.score,
          .two_hands = action.two_hands};
}

}  // namespace

bool ShowsRealClock(const Hearing& hearing, const event::MakeMove& action) {
  return action.remaining && hearing.actor && IsAwaited(hearing, ProposalIn(hearing, action));
}

Ruling Hear(Hearing& hearing, const event::MakeMove& action) {
  return JudgeMove(hearing, ProposalIn(hearing, action));
}

Ruling HearLate(Hearing& hearing, const event::MakeMove& action) {
  return hearing.actor ? Hear(hearing, action) : hearing.RefuseAfterTheEnd();
}

}  // namespace arbiter
