#ifndef SERVICE_TOKEN_LATER_RULES_H_
#define SERVICE_TOKEN_LATER_RULES_H_

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "core/rules/ruleset_fields.h"
#include "service/token/frozen/implied.h"

namespace arbiter {

// The rows of ruleset_fields.inc that formats 1 and 2 hold.
inline constexpr int kRulesInFormat2 = 39;

// The values of the later rows that a token leaves out.
inline Ruleset UsualRules(uint8_t base) {
  Ruleset rules{.base = base};
  ImplyCorrections(rules);
  return rules;
}

// How many of the rows from `first` on are as the named ruleset has them, up to the last of those
// in which it is not as usual.
[[gnu::flatten]] inline int32_t RowsAsNamed(const Ruleset& rules, int first) {
  const Ruleset& named = NamedRulesets()[rules.base].rules;
  const Ruleset usual = UsualRules(rules.base);
  int32_t count = 0;
  bool alike = true;
  int row = -first;
  ForEachRule([&](std::string_view /*name*/, auto field) {
    if (++row <= 0) return;
    alike = alike && rules.*field == named.*field;
    if (alike && rules.*field != usual.*field) count = row;
  });
  return count;
}

[[gnu::flatten]] inline void TakeLaterRulesAsNamed(Ruleset& rules) {
  const Ruleset& named = NamedRulesets()[rules.base].rules;
  int row = 0;
  ForEachRule([&](std::string_view /*name*/, auto field) {
    if (++row > kRulesInFormat2) rules.*field = named.*field;
  });
}

// Passes the rest to a `FactWriter` or a `FactReader`. One count stands for the rows that the named
// ruleset gives, so a game keeps `online`'s value of every row that was added after it began.
template <typename Rules, typename Visit>
[[gnu::flatten]] void ForEachLaterRule(Rules& rules, Visit& visit, int first = kRulesInFormat2) {
  constexpr bool kWrites = std::is_const_v<Rules>;
  uint8_t later_base = rules.base > kLastBaseInFormat2 ? rules.base : 0;
  visit("named_ruleset", later_base);
  if constexpr (!kWrites) {
    visit.NewerIf(later_base >= NamedRulesets().size());
    if (later_base > kLastBaseInFormat2 && later_base < NamedRulesets().size())
      rules.base = later_base;
  }
  int32_t as_named = kWrites && rules.base != 0 ? RowsAsNamed(rules, first) : 0;
  visit("rows_as_named", as_named);
  const Ruleset usual = UsualRules(rules.base);
  int row = -first;
  ForEachRule([&](std::string_view name, auto field) {
    if (++row <= 0) return;
    if (row > as_named) {
      visit(name, rules.*field, usual.*field);
    } else if constexpr (!kWrites) {
      rules.*field = NamedRulesets()[rules.base].rules.*field;
    }
  });
  if constexpr (!kWrites) visit.NewerIf(as_named > row);
}

}  // namespace arbiter

#endif  // SERVICE_TOKEN_LATER_RULES_H_
