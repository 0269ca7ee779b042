#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cli/commands.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "service/api/errors.h"

namespace arbiter::cli {
namespace {

constexpr Option kCommonOptions[] = {
    {"json", "", "print the service's response as JSON"},
    {"server", "HOST:PORT", "ask a server instead of working in process"},
    {"tls", "", "reach it over TLS"},
    {"tls-ca", "FILE", "trust these roots"},
    {"tls-cert", "FILE", "present this certificate"},
    {"tls-key", "FILE", "its key"},
};

std::string Usage(const std::vector<Command>& commands) {
  std::string text =
      "arbiter rules on chess games.\n\nUsage: arbiter COMMAND [ARGUMENTS] [OPTIONS]\n\n";
  for (const Command& command : commands)
    absl::StrAppendFormat(&text, "  %-12s%s\n", command.name, command.summary);
  return text + "\nSee arbiter COMMAND --help.\n";
}

std::string Usage(const Command& command) {
  std::string text =
      absl::StrFormat("Usage: arbiter %s %s [OPTIONS]\n\n%s.\n\n%s\n\nOptions:\n", command.name,
                      command.operands, command.summary, command.details);
  for (const Option& option : command.options)
    absl::StrAppendFormat(&text, "  --%-20s%s\n", absl::StrCat(option.name, " ", option.value),
                          option.help);
  return text;
}

absl::StatusOr<ExitCode> Run(std::vector<std::string> words) {
  std::vector<Command> commands = PositionCommands();
  commands.insert(commands.end(),
                  {ClockCommand(), GameCommand(), ReviewCommand(), RulesetsCommand()});
  const auto take = [&words](std::string_view word) { return std::erase(words, word) > 0; };
  if (take("--version")) {
    std::cout << "arbiter " << kVersion << '\n';
    return 0;
  }
  const bool wants_help =
      take("--help") || take("-h") || (!words.empty() && words[0] == "help" && take("help"));
  // Options may come before the command too.
  auto name = words.begin();
  for (; name != words.end() && name->starts_with("--"); ++name) {
    const auto* option = std::ranges::find(kCommonOptions, name->substr(2), &Option::name);
    if (option != std::end(kCommonOptions) && !option->value.empty() && name + 1 != words.end())
      ++name;
  }
  if (name == words.end()) {
    (wants_help ? std::cout : std::cerr) << Usage(commands);
    return wants_help ? 0 : 2;
  }
  const auto command = std::ranges::find(commands, *name, &Command::name);
  if (command == commands.end())
    return absl::InvalidArgumentError(
        absl::StrCat("unknown command ", Quoted(*name), "; see arbiter --help"));
  words.erase(name);
  command->options.insert(command->options.end(), std::begin(kCommonOptions),
                          std::end(kCommonOptions));
  if (wants_help) {
    std::cout << Usage(*command);
    return 0;
  }
  ARBITER_ASSIGN_OR_RETURN(const Arguments arguments, Arguments::Parse(words, command->options));
  return command->run(arguments);
}

}  // namespace
}  // namespace arbiter::cli

int main(int argc, char** argv) {
  absl::StatusOr<arbiter::cli::ExitCode> code = arbiter::cli::Run({argv + 1, argv + argc});
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    code = absl::DataLossError("the output could not be written");
  if (!code.ok())
    std::cerr << "arbiter: " << arbiter::Printable(arbiter::FactsOf(code.status()).message) << '\n';
  return code.value_or(2);
}
