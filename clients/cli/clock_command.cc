#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/output.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "service/api/time_codec.h"

namespace arbiter::cli {
namespace {

std::string Display(const v1::ClockFace& face) {
  const int64_t seconds = face.remaining().seconds();
  return absl::StrFormat("%d:%02d:%02d.%03d", seconds / 3600, seconds / 60 % 60, seconds % 60,
                         face.remaining().nanos() / 1'000'000);
}

void PrintRow(std::string_view label, const v1::TickClockResponse& response) {
  std::cout << absl::StrFormat("%-10s White %s  Black %s\n", label,
                               Display(response.clock().white()),
                               Display(response.clock().black()));
}

absl::StatusOr<ExitCode> RunClock(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.empty()) return absl::InvalidArgumentError("name a time control, such as 5+3");
  v1::TickClockRequest request;
  v1::TimeControl* control = request.mutable_time_control();
  *(arguments.Has("pgn") ? control->mutable_pgn() : control->mutable_shorthand()) =
      Printable(operands[0]);
  request.mutable_ruleset()->set_name(Printable(arguments.Get("ruleset")));
  request.set_action(v1::ACTION_START);
  absl::Time now = absl::UnixEpoch();
  Encode(now, request.mutable_time());
  ARBITER_ASSIGN_OR_RETURN(auto response, Ask<v1::TickClockResponse>(arguments, request));
  const bool json = arguments.Has("json");
  for (const std::string& note : response.notes()) std::cerr << "Note: " << Printable(note) << "\n";
  if (!json) PrintRow(InWords(v1::Category_Name(response.category())), response);

  request.clear_time_control();
  request.set_action(v1::ACTION_PRESS);
  for (size_t ply = 1; ply < operands.size() && response.flagged().empty(); ++ply) {
    absl::Duration thought;
    if (!absl::ParseDuration(operands[ply], &thought) &&
        !absl::ParseDuration(operands[ply] + "s", &thought)) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quoted(operands[ply]), " is not a time such as 12.5 or 1m30s"));
    }
    now += thought;
    Encode(now, request.mutable_time());
    *request.mutable_clock() = response.clock();
    ARBITER_ASSIGN_OR_RETURN(response, Ask<v1::TickClockResponse>(arguments, request));
    if (!json) PrintRow(absl::StrCat("ply ", ply), response);
  }
  if (json) std::cout << ToJson(response);
  if (!json && !response.flagged().empty())
    std::cout << (response.flagged(0) == v1::COLOR_WHITE ? "White" : "Black") << "'s flag fell.\n";
  return 0;
}

}  // namespace

Command ClockCommand() {
  return {"clock",
          "CONTROL [SECONDS...]",
          "Show the clocks after moves that took so long",
          "  arbiter clock 5+3 10 4.5 1m",
          {{"pgn", "", "CONTROL is in PGN's form, all in seconds"}, kRulesetOption},
          RunClock};
}

}  // namespace arbiter::cli
