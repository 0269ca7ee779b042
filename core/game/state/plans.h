// The moves that wait for the opponent, whichever member of the state holds them.

#ifndef CORE_GAME_STATE_PLANS_H_
#define CORE_GAME_STATE_PLANS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/state/state.h"

namespace arbiter {

inline bool HasPlan(const GameState& state) { return state.premove || state.plan; }
std::optional<Plan> PlanOf(const GameState& state);
// Replaces whatever was waiting. A plan with no lines leaves nothing.
void KeepPlan(GameState& state, Plan plan);

// Notes when the player last set or cancelled their waiting moves.
void NotePlanned(GameState& state, Color player, PlanArrival arrival);
// Whether they did so after `time`, which can be only within a reorder window.
bool PlannedAfter(const GameState& state, Color player, absl::Time time);

// Of a plan that `is_blind`, in order.
std::vector<std::string> PremovesIn(const Plan& plan);

// The lines that begin with the opponent's move `san`, if there are any. They agree on the reply.
std::optional<Plan> Answering(Plan plan, std::string_view san);
// What is left once the first move and its reply are played.
Plan AfterReply(Plan plan);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_PLANS_H_
