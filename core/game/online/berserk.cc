// Giving up time before the first move, as in an arena tournament.

#include <utility>

#include "core/game/spine/hearing.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::Berserk& /*action*/) {
  const Color player = hearing.player();
  const auto refuse = [&hearing](RulingCode code, Wording&& why) {
    return hearing.Refuse(code, articles::kCustom, std::move(why));
  };
  if (!hearing.state.clock) return refuse(RulingCode::kUntimed, words::kUntimed);
  Clock& clock = *hearing.state.clock;
  const Period& period = clock.control().periods[player].front();
  if (period.time == kNoTime || period.moves != 0 || period.per_move || period.hourglass)
    return refuse(RulingCode::kNotInThisGame, words::kBerserkNeedsOnePeriod);
  const History& history = hearing.state.history;
  const bool waits_for_both = hearing.rules().berserk_until_both_moved;
  if ((waits_for_both ? history.moves_by_both() : history.moves_by(player)) > 0 ||
      clock.state().sides[player].berserk)
    return refuse(RulingCode::kTooLate,
                  waits_for_both ? words::kBerserkUntilBothMoved : words::kBerserkOnlyOnce);
  const absl::Duration cost = (period.time < 40 * period.increment ? kNoTime : period.time / 2) +
                              (clock.control().increment_before_move ? period.increment : kNoTime);
  CatchUp(hearing);
  if (clock.remaining(player) <= cost)
    return refuse(RulingCode::kTooLate, words::kBerserkNeedsTime);
  clock.ForgoIncrement(player);
  const Wording loss =
      ChangeTime(hearing, {.kind = Incident::Kind::kBerserk, .player = player}, player, -cost);
  return hearing.Accept(RulingCode::kBerserk, articles::kCustom,
                        words::kGoesBerserk(Name(player)) + loss);
}

}  // namespace arbiter
