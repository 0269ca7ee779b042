// What a PGN game's tags say about how it started, and its result.

#ifndef CORE_REVIEW_RECORDED_FACTS_H_
#define CORE_REVIEW_RECORDED_FACTS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/notation/pgn_reader.h"
#include "core/rules/outcome.h"
#include "core/variants/situation.h"

namespace arbiter {

// The letters and digits of `text`, in small letters.
std::string Keyword(std::string_view text);

// Whether the game has that tag, with `word` in it in either case.
bool TagSays(const PgnGame& game, std::string_view name, std::string_view word);

// Whether the tags speak of a position of the game's own, and do not give it.
bool LacksPosition(const PgnGame& game);

// Fails with UNIMPLEMENTED for a variant that Arbiter does not play.
absl::StatusOr<Situation> RecordedStart(const PgnGame& game,
                                        std::vector<std::string>* notes = nullptr);

// The Result tag, if there is one that can be read.
std::optional<PgnResult> ResultInTag(const PgnGame& game);
bool IsMarkedAsForfeit(const PgnGame& game);
Result ToResult(PgnResult result);

// The side that the DrawOdds tag names.
std::optional<Color> RecordedDrawOdds(const PgnGame& game);

// The words of a move's comments, less its clock times.
std::string WordsOfComments(std::string_view comments);

}  // namespace arbiter

#endif  // CORE_REVIEW_RECORDED_FACTS_H_
