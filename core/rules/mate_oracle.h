#ifndef CORE_RULES_MATE_ORACLE_H_
#define CORE_RULES_MATE_ORACLE_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "core/variants/situation.h"
#include "core/winnability/winnability.h"

namespace arbiter {

// Answers every "can this side mate?" that a series of rulings raises, within one allowance of
// work. Not thread-safe.
class MateOracle {
 public:
  struct Options {
    // For each question. An answer depends on this and on nothing else here.
    int64_t node_budget = kDefaultNodeBudget;
    // For all questions together.
    int64_t total_nodes = std::numeric_limits<int64_t>::max();
    // Use the quick test where the full search would run.
    bool quick_only = false;
    std::function<bool()> should_stop;
  };

  struct Record {
    Verdict verdict;
    Stage stage;
    int64_t nodes;
  };

  MateOracle() = default;
  explicit MateOracle(Options options) : options_(std::move(options)) {}

  // Whether the quick test proves that neither side can mate.
  bool IsDead(const Situation& position);
  Winnability Analyze(const Situation& position, Color winner);
  // `kWinnable` with the line if `winner` can force a short mate, and `kUnwinnable` if not. For
  // chess and Chess960 only.
  Winnability ForceMate(const Situation& position, Color winner);

  // Counts other work whose amount the caller controls, so that it too is bounded and can be
  // stopped.
  void Charge(int64_t nodes);

  // True once the total ran out or `should_stop` fired. Whatever was ruled since may differ from
  // the real answer, and must be thrown away.
  bool cut_short() const { return cut_short_; }
  bool quick_only() const { return options_.quick_only; }
  int64_t nodes_used() const { return nodes_used_; }
  const std::vector<Record>& searches() const { return searches_; }

 private:
  template <typename Run>
  Winnability RunSearch(Run run);
  bool ShouldStop() const { return options_.should_stop && options_.should_stop(); }

  Options options_;
  int64_t nodes_used_ = 0;
  bool cut_short_ = false;
  std::vector<Record> searches_;
};

}  // namespace arbiter

#endif  // CORE_RULES_MATE_ORACLE_H_
