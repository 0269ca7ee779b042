#ifndef SERVICE_TOKEN_LATER_RULES_H_
#define SERVICE_TOKEN_LATER_RULES_H_

#include <string_view>

#include "core/rules/ruleset_fields.h"

namespace arbiter {

// The rows of ruleset_fields.inc that formats 1 and 2 hold.
inline constexpr int kRulesInFormat2 = 39;

// Passes the rest to a `FactWriter` or a `FactReader`. The usual value of each is `online`'s.
template <typename Rules, typename Visit>
[[gnu::flatten]] void ForEachLaterRule(Rules& rules, Visit& visit, int first = kRulesInFormat2) {
  static constexpr Ruleset kOnline;
  int row = 0;
  ForEachRule([&](std::string_view name, auto field) {
    if (row++ >= first) visit(name, rules.*field, kOnline.*field);
  });
}

}  // namespace arbiter

#endif  // SERVICE_TOKEN_LATER_RULES_H_
