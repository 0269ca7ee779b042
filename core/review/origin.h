// Who wrote a game, and when: what that says about the rules that it was played under.

#ifndef CORE_REVIEW_ORIGIN_H_
#define CORE_REVIEW_ORIGIN_H_

#include <optional>
#include <string_view>

#include "core/notation/pgn_reader.h"
#include "core/rules/ruleset.h"

namespace arbiter {

// `rules`, less those that FIDE's Laws did not yet have on the game's date. Where the date leaves
// that open, the earlier Laws hold.
Ruleset RulesOnDate(const PgnGame& game, Ruleset rules);

// The ruleset of the site or the engine runner that evidently played the game, or null.
const NamedRuleset* WritersRuleset(const PgnGame& game);

}  // namespace arbiter

#endif  // CORE_REVIEW_ORIGIN_H_
