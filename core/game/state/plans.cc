#include "core/game/state/plans.h"

#include <utility>

namespace arbiter {

std::optional<Plan> PlanOf(const GameState& state) {
  if (!state.premove) return state.plan;
  return Plan{state.premove->player, {{"", state.premove->text}}, /*fits_format_2=*/true};
}

void KeepPlan(GameState& state, Plan plan) {
  state.premove.reset();
  state.plan.reset();
  if (plan.lines.empty()) return;
  if (plan.fits_format_2) {
    state.premove = {plan.player, std::move(plan.lines[0][1])};
  } else {
    state.plan = std::move(plan);
  }
}

void NotePlanned(GameState& state, Color player, PlanArrival arrival) {
  if (state.terms.reorder_window > kNoTime) state.last_plan[player] = arrival;
}

bool PlannedAfter(const GameState& state, Color player, absl::Time time) {
  return state.last_plan[player] && state.last_plan[player]->time > time;
}

std::vector<std::string> PremovesIn(const Plan& plan) {
  std::vector<std::string> premoves;
  for (size_t i = 1; i < plan.lines[0].size(); i += 2) premoves.push_back(plan.lines[0][i]);
  return premoves;
}

std::optional<Plan> Answering(Plan plan, std::string_view san) {
  std::erase_if(plan.lines, [san](const auto& line) { return !line[0].empty() && line[0] != san; });
  return plan.lines.empty() ? std::nullopt : std::optional(std::move(plan));
}

Plan AfterReply(Plan plan) {
  for (std::vector<std::string>& line : plan.lines) line.erase(line.begin(), line.begin() + 2);
  std::erase_if(plan.lines, [](const auto& line) { return line.empty(); });
  return plan;
}

}  // namespace arbiter
