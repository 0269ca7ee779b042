#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/variants/variant_rules.h"

// The list of variants. Each is a function, in a file of its own, that returns its rules.
#define ARBITER_FOR_EACH_VARIANT(each)                                                   \
  each(ThreeCheckRules) each(KingOfTheHillRules) each(RacingKingsRules) each(HordeRules) \
      each(AntichessRules) each(AtomicRules) each(CrazyhouseRules)

namespace arbiter {

#define ARBITER_DECLARE(rules) const VariantRules* rules();
ARBITER_FOR_EACH_VARIANT(ARBITER_DECLARE)

namespace {

bool IsAmong(std::string_view word, std::string_view words) {
  return absl::StrContains(absl::StrCat(" ", words, " "), absl::StrCat(" ", word, " "));
}

}  // namespace

std::span<const VariantRules* const> AllVariants() {
#define ARBITER_CALL(rules) rules(),
  static const std::array all = {ARBITER_FOR_EACH_VARIANT(ARBITER_CALL)};
  return all;
}

const VariantRules& RulesOf(Variant variant) {
  static const auto by_value = [] {
    std::array<const VariantRules*, 256> table{};
    for (const VariantRules* rules : AllVariants())
      table[static_cast<uint8_t>(rules->facts().variant)] = rules;
    return table;
  }();
  return *by_value[static_cast<uint8_t>(variant)];
}

std::optional<Variant> FindVariant(std::string_view keyword) {
  if (keyword.empty() ||
      IsAmong(keyword, "standard chess normal classical fromposition odds oddschess handicap"))
    return Variant::kStandard;
  if (IsAmong(keyword, "chess960 960 fischerandom fischerrandom fischerrandomchess frc freestyle"))
    return Variant::kChess960;
  for (const VariantRules* rules : AllVariants()) {
    if (IsAmong(keyword, rules->facts().keywords)) return rules->facts().variant;
  }
  return std::nullopt;
}

}  // namespace arbiter
