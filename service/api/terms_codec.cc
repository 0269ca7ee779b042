#include "service/api/terms_codec.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "service/api/errors.h"
#include "service/api/event_codec.h"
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

absl::StatusOr<size_t> DecodeForbidden(std::string_view name) {
  for (size_t action = 0; action < kScopes.size(); ++action) {
    const google::protobuf::FieldDescriptor& field = FieldOfAction(action);
    if (name != field.name() && name != field.json_name()) continue;
    if (field.number() == v1::Event::kMove) return absl::InvalidArgumentError("a game needs moves");
    if (kScopes[action].open_to_players) return action;
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(name), " is not the name of a player's action, such as offer_takeback"));
}

}  // namespace

absl::StatusOr<Terms> DecodeTerms(const v1::StartGameRequest& request, const Ruleset& rules) {
  Terms terms;
  ARBITER_ASSIGN_OR_RETURN(
      terms.reorder_window,
      DecodeOnlineWait(request.reorder_window(), "reorder_window", Terms::kLongestWindow, rules));
  if (request.has_reconnect_time()) {
    ARBITER_ASSIGN_OR_RETURN(terms.reconnect_time,
                             DecodeOnlineWait(request.reconnect_time(), "reconnect_time",
                                              Terms::kLongestReconnectTime, rules));
  }
  for (int i = 0; i < request.forbidden_size(); ++i) {
    ARBITER_ASSIGN_OR_RETURN(const size_t action,
                             In(Indexed("forbidden", i), DecodeForbidden(request.forbidden(i))));
    terms.Forbid(action);
  }
  return terms;
}

}  // namespace arbiter
