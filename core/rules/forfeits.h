// Losses off the board, most of which become draws when the winner could never have mated.

#ifndef CORE_RULES_FORFEITS_H_
#define CORE_RULES_FORFEITS_H_

#include <optional>

#include "core/rules/mate_oracle.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"
#include "core/variants/line.h"

namespace arbiter {

// `loser` has done `deed`, such as "abandoned the game", which loses under `article`.
Outcome Forfeit(const Line& line, const Ruleset& rules, Color loser, Termination termination,
                const Article& article, const Wording& deed, MateOracle& oracle);

// The same for one illegal move too many.
Outcome LossByIllegalMove(const Line& line, const Ruleset& rules, Color loser, bool in_blitz,
                          const Wording& deed, MateOracle& oracle);

Outcome Resignation(const Line& line, const Ruleset& rules, Color loser, MateOracle& oracle);

// `loser` has left for good.
Outcome Abandonment(const Line& line, const Ruleset& rules, Color loser, MateOracle& oracle);

// `loser` never came, which loses whatever stands on the board (FIDE 6.7.1).
Outcome Absence(const Line& line, const Ruleset& rules, Color loser);

struct Flags {
  ByColor<bool> down;
  std::optional<Color> first;  // With both down: which fell first, if that is known.
  bool last_period = true;
  bool in_blitz = false;
};

// Whose flag counts. Nobody's does if none is down, or if both are and neither loses by it.
std::optional<Color> FlagLoser(const Ruleset& rules, const Flags& flags);

// The outcome once the flags have been noticed. It is ongoing if none is down, or if both are and
// the ruleset has the game go on.
Outcome FlagFall(const Line& line, const Ruleset& rules, const Flags& flags, MateOracle& oracle);

}  // namespace arbiter

#endif  // CORE_RULES_FORFEITS_H_
