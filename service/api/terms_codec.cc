#include "service/api/terms_codec.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "service/api/errors.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

absl::StatusOr<absl::Duration> DecodeOnlineWait(const google::protobuf::Duration& message,
                                                std::string_view field, absl::Duration longest,
                                                const Ruleset& rules) {
  ARBITER_ASSIGN_OR_RETURN(const absl::Duration wait, DecodeDuration(message, field));
  if (wait > kNoTime && rules.over_the_board())
    return FieldError(field, reasons::kInvalidValue, "it goes only with a ruleset for online play");
  if (wait > longest)
    return FieldError(field, reasons::kLimitExceeded,
                      absl::StrCat("it exceeds the limit of ", absl::FormatDuration(longest)));
  return wait;
}

}  // namespace

absl::StatusOr<Terms> DecodeTerms(const v1::StartGameRequest& request, const Ruleset& rules) {
  Terms terms;
  ARBITER_ASSIGN_OR_RETURN(
      terms.reorder_window,
      DecodeOnlineWait(request.reorder_window(), "reorder_window", Terms::kLongestWindow, rules));
  return terms;
}

}  // namespace arbiter
