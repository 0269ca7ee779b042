#include "core/review/origin.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/match.h"
#include "core/review/recorded_facts.h"
#include "core/review/recorded_times.h"

namespace arbiter {
namespace {

// As the year times 100, plus the month.
constexpr int kDeadPositionsFrom = 1997'07;
constexpr int kAutomaticDrawsFrom = 2014'07;
constexpr int kDrawnResignationsFrom = 2023'01;

// 0 unless `text` starts with so many digits.
int NumberAt(std::string_view text, size_t from, size_t digits) {
  if (from + digits > text.size()) return 0;
  unsigned number = 0;
  const char* end = text.data() + from + digits;
  return std::from_chars(text.data() + from, end, number).ptr == end ? static_cast<int>(number) : 0;
}

// The earliest month in which the game may have been played.
std::optional<int> MonthOf(const PgnGame& game) {
  for (const std::string_view name : {"Date", "UTCDate", "EventDate"}) {
    const PgnTag* tag = game.FindTag(name);
    if (tag == nullptr || tag->raw_value.size() < 4) continue;
    const std::string_view date = tag->raw_value;
    if (const int year = NumberAt(date, 0, 4))
      return 100 * year + std::max(NumberAt(date, 5, 2), 1);
    // With the year last, the day and the month could stand in either order.
    if (const int year = NumberAt(date, date.size() - 4, 4)) return 100 * year + 1;
  }
  return std::nullopt;
}

std::string_view NameOfWriter(const PgnGame& game) {
  if (TagSays(game, "Site", "lichess")) {
    const bool is_relayed = TagSays(game, "Site", "/broadcast") ||
                            TagSays(game, "Site", "/study") ||
                            game.FindTag("BroadcastURL") != nullptr;
    return is_relayed ? "" : "lichess";
  }
  if (TagSays(game, "Site", "chess.com") || TagSays(game, "Link", "chess.com/game"))
    return "chesscom";
  // Both runners write GameStartTime, but only cutechess gives it a fraction of a second.
  const bool has_runners_tags =
      game.FindTag("GameStartTime") != nullptr && game.FindTag("GameDuration") != nullptr;
  if (TagSays(game, "Event", "fastchess") || game.FindTag("EngineWhiteName") != nullptr ||
      (has_runners_tags && !TagSays(game, "GameStartTime", ".")) ||
      absl::StrContains(game.last_comment, ", tl=") ||
      absl::StrContains(game.last_comment, "ms overrun)"))
    return "fastchess";
  return has_runners_tags || EnginesTimeUsed(game.last_comment) ? "cutechess" : "";
}

}  // namespace

Ruleset RulesOnDate(const PgnGame& game, Ruleset rules) {
  const int month = MonthOf(game).value_or(kDrawnResignationsFrom);
  if (month < kDrawnResignationsFrom) rules.resignation_needs_mating_chances = false;
  if (month < kAutomaticDrawsFrom) rules.fivefold = rules.seventy_five_moves = false;
  for (MateTest* test : {&rules.dead_position, &rules.flag_test}) {
    if (month < kDeadPositionsFrom && *test == MateTest::kExact) *test = MateTest::kMaterial;
  }
  return rules;
}

const NamedRuleset* WritersRuleset(const PgnGame& game) {
  const auto found = std::ranges::find(NamedRulesets(), NameOfWriter(game), &NamedRuleset::name);
  return found == NamedRulesets().end() ? nullptr : &*found;
}

}  // namespace arbiter
