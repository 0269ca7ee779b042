#include <iostream>

#include "absl/strings/str_format.h"
#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/output.h"
#include "core/base/status_macros.h"

namespace arbiter::cli {
namespace {

absl::StatusOr<ExitCode> RunRulesets(const Arguments& arguments) {
  if (!arguments.operands().empty())
    return absl::InvalidArgumentError("rulesets takes no arguments");
  ARBITER_ASSIGN_OR_RETURN(auto response,
                           Ask<v1::ListRulesetsResponse>(arguments, v1::ListRulesetsRequest()));
  if (arguments.Has("json")) {
    std::cout << ToJson(response);
    return 0;
  }
  for (const v1::Ruleset& ruleset : response.rulesets()) {
    std::cout << absl::StrFormat("%-9s %s\n", ruleset.name(),
                                 (*response.mutable_descriptions())[ruleset.name()]);
  }
  return 0;
}

}  // namespace

Command RulesetsCommand() {
  return {"rulesets", "",         "List the rulesets", "With --json, every field of each.",
          {},         RunRulesets};
}

}  // namespace arbiter::cli
