// What a PGN game's tags say about how it started and how it ended.

#ifndef CORE_REVIEW_RECORDED_FACTS_H_
#define CORE_REVIEW_RECORDED_FACTS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "core/notation/pgn_reader.h"
#include "core/rules/line.h"
#include "core/rules/mate_oracle.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"

namespace arbiter {

// Fails with UNIMPLEMENTED for a variant that Arbiter does not play.
absl::StatusOr<Position> RecordedStart(const PgnGame& game);

// The Result tag, if there is one that can be read.
std::optional<PgnResult> ResultInTag(const PgnGame& game);

Result ToResult(PgnResult result);

// The outcome of a game that the board did not end, going by its recorded result and Termination
// tag. It differs from `recorded` only where that is proved wrong.
Outcome RecordedEnding(const PgnGame& game, Result recorded, const Line& line, const Ruleset& rules,
                       MateOracle& oracle);

// The side that the DrawOdds tag names.
std::optional<Color> RecordedDrawOdds(const PgnGame& game);

}  // namespace arbiter

#endif  // CORE_REVIEW_RECORDED_FACTS_H_
