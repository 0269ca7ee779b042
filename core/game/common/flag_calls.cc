// Telling the referee that time has passed, or that a flag is down.

#include <optional>

#include "core/game/spine/flags.h"
#include "core/game/spine/hearing.h"
#include "core/rules/forfeits.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Then even a director who calls no flag may step in (US Chess 14G2).
bool BothAreDownAtTheEnd(const GameState& state) {
  if (!state.clock) return false;
  const Flags flags = FlagsOf(*state.clock, /*order_unknown=*/false);
  return flags.down[Color::kWhite] && flags.down[Color::kBlack] && flags.last_period;
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::Tick& /*action*/) {
  return hearing.Accept(RulingCode::kTimePasses, articles::kFlagCall, words::kTimePasses);
}

Ruling Hear(Hearing& hearing, const event::ClaimFlag& action) {
  const GameState& state = hearing.state;
  if (!hearing.actor && state.rules.flag_caller == FlagCaller::kPlayer &&
      !BothAreDownAtTheEnd(state))
    return hearing.Refuse(RulingCode::kPlayersOnly, articles::kFlagCall,
                          words::kOnlyPlayersCallFlags);
  if (!state.clock || !state.clock->FirstFlag())
    return hearing.Refuse(RulingCode::kNoFlagDown, articles::kFlagCall, words::kNoFlagDown);
  if (state.followed && state.board_memory && state.board_memory->is_ahead)
    return hearing.Refuse(RulingCode::kWaitingForBoard, articles::kFlagCall,
                          words::kFlagBehindBoard);
  if (state.complaint) return hearing.RefuseWhileReferred();  // It may undo the whole game.
  if (hearing.actor && FlagLoser(state.rules, FlagsOf(*state.clock, action.order_unknown)) !=
                           FlagLoser(state.rules, FlagsOf(*state.clock, false))) {
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kBothFlags,
                          words::kOnlyArbiterFindsOrder);
  }
  return CallFlags(hearing, action.order_unknown);
}

Ruling HearLate(Hearing& hearing, const event::Tick& /*action*/) { return hearing.Announce(); }

// The flag that is called may be the one that has just ended the game.
Ruling HearLate(Hearing& hearing, const event::ClaimFlag& /*action*/) {
  return hearing.was_over ? hearing.RefuseAfterTheEnd() : hearing.Announce();
}

}  // namespace arbiter
