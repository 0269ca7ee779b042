#include "core/game/berserk.h"

#include "core/game/record.h"

namespace arbiter {

Ruling HearBerserk(Hearing& hearing, const event::Berserk& /*action*/) {
  const Color player = hearing.player();
  const auto refuse = [&hearing](RulingCode code, std::string_view why) {
    return hearing.Refuse(code, articles::kCustom, why);
  };
  if (!hearing.state.clock) return refuse(RulingCode::kUntimed, "The game is untimed.");
  Clock& clock = *hearing.state.clock;
  const Period& period = clock.control().periods[player].front();
  if (period.time == kNoTime || period.moves != 0 || period.per_move || period.hourglass)
    return refuse(RulingCode::kNotInThisGame,
                  "Going berserk needs one period with a base time for the whole game.");
  if (hearing.state.history.moves_by(player) > 0 || clock.state().sides[player].berserk)
    return refuse(RulingCode::kTooLate, "A player goes berserk once, before their first move.");
  const absl::Duration cost = (period.time < 40 * period.increment ? kNoTime : period.time / 2) +
                              (clock.control().increment_before_move ? period.increment : kNoTime);
  if (clock.remaining(player) <= cost)
    return refuse(RulingCode::kTooLate, "Too little time is left to go berserk.");
  clock.ForgoIncrement(player);
  const std::string loss =
      ChangeTime(hearing, {.kind = Incident::Kind::kBerserk, .player = player}, player, -cost);
  return hearing.Accept(RulingCode::kBerserk, articles::kCustom, Name(player),
                        " goes berserk, and earns no increment.", loss);
}

}  // namespace arbiter
