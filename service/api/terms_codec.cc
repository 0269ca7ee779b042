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

absl::StatusOr<Adjudication> DecodeAdjudication(const v1::Adjudication& message,
                                                const Ruleset& rules) {
  constexpr int kMost = 100'000;
  if (rules.over_the_board())
    return absl::InvalidArgumentError("it goes only with a ruleset for online play");
  absl::Status status;
  const auto take = [&status](std::string_view field, int32_t value, bool needed = false) {
    if (const int least = needed ? 1 : 0; value < least || value > kMost)
      status.Update(FieldError(field, reasons::kInvalidValue,
                               absl::StrCat("it must be from ", least, " to ", kMost)));
    return value;
  };
  const v1::Adjudication::Draw& draw = message.draw();
  const v1::Adjudication::Resign& resign = message.resign();
  const Adjudication adjudication{
      .draw_from_move = take("draw.from_move", draw.from_move()),
      .draw_moves = take("draw.moves", draw.moves(), message.has_draw()),
      .draw_centipawns = take("draw.centipawns", draw.centipawns()),
      .resign_moves = take("resign.moves", resign.moves(), message.has_resign()),
      .resign_centipawns = take("resign.centipawns", resign.centipawns()),
      .resign_two_sided = resign.two_sided(),
      .max_moves = take("max_moves", message.max_moves())};
  ARBITER_RETURN_IF_ERROR(status);
  return adjudication;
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
  if (request.has_adjudication()) {
    ARBITER_ASSIGN_OR_RETURN(terms.adjudication,
                             In("adjudication", DecodeAdjudication(request.adjudication(), rules)));
  }
  return terms;
}

}  // namespace arbiter
