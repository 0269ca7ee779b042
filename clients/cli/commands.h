// The subcommands.

#ifndef CLIENTS_CLI_COMMANDS_H_
#define CLIENTS_CLI_COMMANDS_H_

#include <vector>

#include "clients/cli/arguments.h"

namespace arbiter::cli {

inline constexpr Option kRulesetOption = {"ruleset", "NAME",
                                          "online by default; `arbiter rulesets` lists the others"};
inline constexpr Option kLanguageOption = {"language", "CODE",
                                           "the language of the piece letters, such as de"};

// validate, moves, adjudicate and winnable.
std::vector<Command> PositionCommands();
Command ClockCommand();
Command GameCommand();
Command ReviewCommand();
Command RulesetsCommand();

}  // namespace arbiter::cli

#endif  // CLIENTS_CLI_COMMANDS_H_
