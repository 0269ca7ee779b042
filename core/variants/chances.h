// Can this side still win, in any variant? In chess and Chess960 that is to mate. A verdict other
// than `kUndetermined` is proved, and the same arguments give the same one everywhere.

#ifndef CORE_VARIANTS_CHANCES_H_
#define CORE_VARIANTS_CHANCES_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "core/variants/situation.h"
#include "core/winnability/winnability.h"

namespace arbiter {

// As `AnalyzeWinnability`. The line ends in any win on the board.
Winnability AnalyzeChances(const Situation& at, Color winner, int64_t node_budget,
                           absl::FunctionRef<bool()> should_stop);

// As `QuickWinnability`: cheap enough to run after every move.
Winnability QuickChances(const Situation& at, Color winner, int64_t node_budget);

// Whether that proves that `winner` cannot win. It adds its work to `nodes`, and may give up once
// that passes `limit`.
bool IsQuicklyHopeless(const Situation& at, Color winner, int64_t& nodes, int64_t limit);

// Why a side that `LacksMaterial` does.
Wording WordsForLack(const Situation& at, Color winner);

// The verdict and its reason, as a sentence.
Wording WordsForChances(const Winnability& analysis, const Situation& at, Color winner);
std::string DescribeChances(const Winnability& analysis, const Situation& at, Color winner);

}  // namespace arbiter

#endif  // CORE_VARIANTS_CHANCES_H_
