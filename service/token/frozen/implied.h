// What format 1 leaves unsaid, and a reader fills in. A state that differs from this needs a tail.
// Released tokens rest on these values, so they never follow a change to the named rulesets.

#ifndef SERVICE_TOKEN_FROZEN_IMPLIED_H_
#define SERVICE_TOKEN_FROZEN_IMPLIED_H_

#include "core/game/state/state.h"

namespace arbiter {

// That of `engine`. It stands in for every later named ruleset, which is among the later facts.
inline constexpr uint8_t kLastBaseInFormat2 = 6;

// The nearest that the frozen formats can hold.
Ruleset Narrowed(Ruleset rules);
Result Narrowed(Result result);
Incident::Kind Narrowed(Incident::Kind kind);
Clock::State Narrowed(Clock::State clock);
// Whether a side is at zero with its flag up, which is all that makes a clock unreadable in it.
bool IsInGrace(const Clock::State& clock);

// The rules that a format 1 ruleset stands for.
Ruleset Widened(Ruleset rules);

// Sets the later rules that only correct how US Chess was read. A token leaves them out, so every
// stored game of that ruleset has them.
void ImplyCorrections(Ruleset& rules);

struct TurnDetails {
  friend bool operator==(const TurnDetails&, const TurnDetails&) = default;

  bool late_press = false;
  bool stopped_for_referral = false;
};
TurnDetails ImpliedTurn(const GameState& state);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_IMPLIED_H_
