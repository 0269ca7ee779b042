#include "core/rules/ruleset.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/variants/variant_rules.h"

namespace arbiter {
namespace {

constexpr absl::Duration kOneMinute = absl::Minutes(1);
constexpr absl::Duration kTwoMinutes = absl::Minutes(2);

// A bit for each named ruleset, by its place in `kRulesets`.
enum Named : uint16_t {
  kClub = 1 << 1,
  kFide = 1 << 2,
  kUsChess = 1 << 3,
  kLichess = 1 << 4,
  kChessCom = 1 << 5,
  kEngine = 1 << 6,
  kCutechess = 1 << 7,
  kFastchess = 1 << 8,
  kEngines = kEngine | kCutechess | kFastchess
};

template <typename T>
struct Difference {
  int rulesets;
  T value;
};

template <typename T>
constexpr void Differ(Named named, T& field, std::initializer_list<Difference<T>> differences) {
  for (const Difference<T>& difference : differences) {
    if ((difference.rulesets & named) != 0) field = difference.value;
  }
}

consteval Ruleset RulesNamed(Named named) {
  Ruleset rules{.base = static_cast<uint8_t>(std::countr_zero<uint16_t>(named))};
#define ARBITER_RULE(Type, name, online, ...) Differ<Type>(named, rules.name, {__VA_ARGS__});
#include "core/rules/ruleset_fields.inc"
#undef ARBITER_RULE
  return rules;
}

constexpr NamedRuleset kRulesets[] = {
    {"online",
     "Online play under the FIDE Laws, with dead positions and flags judged exactly.",
     {}},
    {"club", "A club's rules over the board: repetition and fifty moves draw at once.",
     RulesNamed(kClub)},
    {"fide", "The FIDE Laws of Chess (2023) over the board.", RulesNamed(kFide)},
    {"uschess", "US Chess rules over the board, with rule 14E for flags.", RulesNamed(kUsChess)},
    {"lichess", "Online play as on Lichess, where mating chances go by material.",
     RulesNamed(kLichess)},
    {"chesscom", "Online play as on Chess.com, which draws at once and counts minor pieces.",
     RulesNamed(kChessCom)},
    {"engine", "Engine matches: draws are automatic, and an illegal move or a crash loses.",
     RulesNamed(kEngine)},
    {"cutechess", "Engine matches as cutechess runs them: only a lone king cannot win.",
     RulesNamed(kCutechess)},
    {"fastchess",
     "Engine matches as fastchess runs them: a flag always loses, and moves are in UCI.",
     RulesNamed(kFastchess)},
};

}  // namespace

absl::Duration StartingTime(const Ruleset& rules, const Clock& clock, Color color) {
  const Period& first = clock.control().periods[color].front();
  return std::max({clock.InitialTime(color),
                   first.time > kNoTime ? kNoTime : rules.least_time_without_base,
                   rules.clock_starts_with_increment ? first.time + first.increment : kNoTime});
}

void LimitQuotaWait(const Ruleset& rules, Clock& clock) {
  const LagAllowance& lag = clock.control().lag;
  if (lag.saves_flag && lag.quota_gain > kNoTime && lag.longest_quota_wait == kNoTime)
    clock.LimitQuotaWait(rules.longest_quota_wait);
}

Clock StartingClock(const Ruleset& rules, TimeControl control, Color first, absl::Time now) {
  // A margin forgives only less than itself. One that is no round number has had its nanosecond.
  if (rules.zero_is_in_time && control.margin % absl::Microseconds(1) == kNoTime)
    control.margin += absl::Nanoseconds(1);
  Clock clock(std::move(control), first, now);
  for (const Color color : kColors) clock.SetRemaining(color, StartingTime(rules, clock, color));
  LimitQuotaWait(rules, clock);
  return clock;
}

absl::Status CheckPlayable(const Ruleset& rules, const Situation& position) {
  if (!position.is_variant() || !rules.over_the_board()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(position.rules().facts().name,
                   " is played online only, and this ruleset is for play over the board"));
}

std::span<const NamedRuleset> NamedRulesets() { return kRulesets; }

absl::StatusOr<Ruleset> FindRuleset(std::string_view name) {
  for (const NamedRuleset& named : kRulesets) {
    if (name.empty() || absl::EqualsIgnoreCase(name, named.name)) return named.rules;
  }
  std::string known;
  for (const NamedRuleset& named : kRulesets)
    absl::StrAppend(&known, known.empty() ? "" : ", ", named.name);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown ruleset ", Quoted(name), "; use one of ", known));
}

}  // namespace arbiter
