// Can this side still mate, by any series of legal moves (FIDE 5.1.2, 5.2.2, 6.9, 7.5.5)? Move
// counts and repetition are ignored.

#ifndef CORE_WINNABILITY_WINNABILITY_H_
#define CORE_WINNABILITY_WINNABILITY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/board/position.h"
#include "core/winnability/blockade.h"
#include "core/winnability/quick.h"

namespace arbiter {

inline constexpr int64_t kDefaultNodeBudget = 2'000'000;
inline constexpr int64_t kNodeBudgetCeiling = 100'000'000;

enum class Verdict : uint8_t { kWinnable = 1, kUnwinnable, kUndetermined };

struct Winnability {
  Verdict verdict = Verdict::kUndetermined;
  Stage stage = Stage::kNone;
  // For `kWinnable`: legal moves ending in mate. Empty only if the mate is already on the board.
  std::vector<Move> mate_line;
  Blockade blockade;  // For `Stage::kBlockade`.
  int64_t nodes = 0;
  bool interrupted = false;
};

// The same arguments give the same answer everywhere, unless `should_stop` interrupts the search.
Winnability AnalyzeWinnability(const Position& position, Color winner, int64_t node_budget,
                               absl::FunctionRef<bool()> should_stop);

inline Winnability AnalyzeWinnability(const Position& position, Color winner,
                                      int64_t node_budget = kDefaultNodeBudget) {
  return AnalyzeWinnability(position, winner, node_budget, [] { return false; });
}

// The most bytes that a search of so many nodes holds.
int64_t SearchMemory(int64_t nodes);

// The quick test alone, in the same form.
Winnability QuickWinnability(const Position& position, Color winner,
                             int64_t node_budget = kDefaultNodeBudget);

// The verdict and its reason, as a sentence.
std::string Describe(const Winnability& analysis, const Position& position, Color winner);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_WINNABILITY_H_
