#include "core/rules/mate_oracle.h"

#include <algorithm>

#include "core/variants/chances.h"
#include "core/winnability/forced_mate.h"

namespace arbiter {

bool MateOracle::IsDead(const Situation& position) {
  if (cut_short_) return false;
  const int64_t before = nodes_used_;
  const auto cannot_win = [&](Color color) {
    return IsQuicklyHopeless(position, color, nodes_used_, options_.total_nodes);
  };
  const bool dead = cannot_win(Color::kWhite) && cannot_win(Color::kBlack);
  cut_short_ =
      nodes_used_ > options_.total_nodes || (nodes_used_ / 8192 != before / 8192 && ShouldStop());
  return dead;
}

void MateOracle::Charge(int64_t nodes) {
  nodes_used_ += nodes;
  cut_short_ = cut_short_ || nodes_used_ > options_.total_nodes || ShouldStop();
}

template <typename Run>
Winnability MateOracle::RunSearch(Run run) {
  const int64_t budget = std::min(options_.node_budget, options_.total_nodes - nodes_used_);
  if (cut_short_ || budget <= 0) {
    cut_short_ = true;
    return {};
  }
  Winnability answer = run(budget);
  nodes_used_ += answer.nodes;
  // The quick test is usually undetermined without having come near its budget.
  const bool ran_out = answer.verdict == Verdict::kUndetermined &&
                       (!options_.quick_only || answer.nodes >= budget / 2);
  cut_short_ = answer.interrupted || (ran_out && budget < options_.node_budget);
  searches_.push_back({answer.verdict, answer.stage, answer.nodes});
  return answer;
}

Winnability MateOracle::Analyze(const Situation& position, Color winner) {
  return RunSearch([&](int64_t budget) {
    return options_.quick_only
               ? QuickChances(position, winner, budget)
               : AnalyzeChances(position, winner, budget, [this] { return ShouldStop(); });
  });
}

Winnability MateOracle::ForceMate(const Situation& position, Color winner) {
  return RunSearch([&](int64_t budget) {
    const auto stop = [this] { return ShouldStop(); };
    NodeCounter nodes(budget, stop);
    std::optional<std::vector<Move>> line = FindForcedMate(position.as_if_chess(), winner, nodes);
    Winnability answer{.nodes = nodes.used(), .interrupted = nodes.interrupted()};
    if (line || !nodes.exhausted()) {
      answer.verdict = line ? Verdict::kWinnable : Verdict::kUnwinnable;
      answer.stage = Stage::kSearch;
    }
    if (line) answer.mate_line = *std::move(line);
    return answer;
  });
}

}  // namespace arbiter
