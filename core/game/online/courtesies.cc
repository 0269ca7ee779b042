// Gifts of time, and aborting.

#include <algorithm>

#include "core/clock/time_control_text.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/first_moves.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::GiveTime& action) {
  const Color giver = hearing.player();
  if (!hearing.state.clock)
    return hearing.Refuse(RulingCode::kUntimed, articles::kCustom, words::kUntimed);
  if (hearing.state.clock->flagged(Opponent(giver)) || IsOverdue(hearing, Opponent(giver)))
    return hearing.Refuse(RulingCode::kTooLate, articles::kCustom, words::kGiftLiftsNoFlag);
  if (const absl::Duration ceiling = hearing.rules().gift_ceiling;
      ceiling > kNoTime && hearing.state.clock->remaining(Opponent(giver)) >= ceiling &&
      hearing.state.category != Category::kCorrespondence)
    return hearing.Refuse(RulingCode::kTooEarly, articles::kCustom,
                          words::kTooMuchTimeForGift(FormatSeconds(ceiling)));
  const Wording gain = ChangeTime(hearing, {.kind = Incident::Kind::kGift, .player = giver},
                                  Opponent(giver), std::max(action.amount, kNoTime));
  return hearing.Accept(RulingCode::kTimeGiven, articles::kCustom,
                        words::kGivesTime(Name(giver)) + gain);
}

Ruling Hear(Hearing& hearing, const event::Abort& /*action*/) {
  if (hearing.state.history.moves_by_both() > 0)
    return hearing.Refuse(RulingCode::kTooLate, articles::kCustom, words::kTooLateToAbort);
  if (hearing.actor && MustBePlayed(hearing.state))
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kCustom, words::kMustBePlayed);
  return EndOffTheBoard(hearing, Result::kCancelled, Termination::kAborted, articles::kCustom,
                        words::kAborted);
}

}  // namespace arbiter
