// For code that treats all the fields of a ruleset alike.

#ifndef CORE_RULES_RULESET_FIELDS_H_
#define CORE_RULES_RULESET_FIELDS_H_

#include <string_view>

#include "core/rules/ruleset.h"

namespace arbiter {

// Calls `visit` with the name and the `Ruleset::*` of each field, in order.
template <typename Visit>
void ForEachRule(Visit visit) {
#define ARBITER_RULE(Type, name, ...) visit(std::string_view(#name), &Ruleset::name);
#include "core/rules/ruleset_fields.inc"
#undef ARBITER_RULE
}

}  // namespace arbiter

#endif  // CORE_RULES_RULESET_FIELDS_H_
