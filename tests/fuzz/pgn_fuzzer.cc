#include "absl/strings/str_cat.h"
#include "core/review/review.h"
#include "tests/fuzz/fuzz.h"

namespace arbiter {
namespace {

std::string Summary(std::string_view input, size_t chunk) {
  PgnSplitter splitter(/*max_game_bytes=*/600);
  const bool mends = input.size() % 2 == 0;
  Reviewer reviewer({.check_clocks = true,
                     .search = {.total_nodes = 5000, .quick_only = true},
                     .repair = mends,
                     .check_variations = mends,
                     .repair_nodes = 20'000});
  std::string summary;
  for (bool more = true; more; input.remove_prefix(std::min(chunk, input.size()))) {
    more = !input.empty();
    if (more) {
      splitter.Feed(input.substr(0, chunk));
    } else {
      splitter.Finish();
    }
    while (const std::optional<PgnSection> section = splitter.Next()) {
      reviewer.Open(*section);
      while (const std::optional<Review> review = reviewer.Next()) {
        absl::StrAppend(&summary, "\n", review->line, " ", review->plies, reviewer.OtherText(),
                        review->pgn);
        for (const PgnTag& tag : review->game->tags) summary += tag.Value();
        for (const Finding& finding : review->findings)
          absl::StrAppend(&summary, " ", finding.line, finding.message);
      }
    }
  }
  return summary;
}

}  // namespace

void Fuzz(std::string_view input) {
  ARBITER_DCHECK(Summary(input, input.size()) == Summary(input, 1 + input.size() % 7));
}

}  // namespace arbiter
