// What a player or a backend usually does, as methods of the game handle.

#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cpp/client.h"
#include "clients/cpp/game_handle.h"
#include "clients/cpp/times.h"
#include "core/base/status_macros.h"
#include "google/protobuf/json/json.h"

namespace arbiter::client {

using Ruled = GameHandle::Ruled;

Ruled GameHandle::SendOne(v1::Color player, v1::Event event, const CallOptions& options) {
  event.set_player(player);
  v1::ApplyEventsRequest request;
  *request.add_events() = std::move(event);
  ARBITER_RETURN_IF_ERROR(Tell(std::move(request), options));
  return last_.rulings(0);
}

template <typename Action>
Ruled GameHandle::Do(v1::Color player, Action* (v1::Event::*make)(), const CallOptions& options) {
  v1::Event event;
  (event.*make)();
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::Forward(v1::Color player, std::string_view message, const CallOptions& options) {
  v1::ApplyEventsRequest request;
  request.mutable_from_player()->set_player(player);
  if (const absl::Status parsed =
          google::protobuf::json::JsonStringToMessage(message, request.add_events());
      !parsed.ok()) {
    v1::Error error =
        ErrorOf(absl::InvalidArgumentError(absl::StrCat("message: ", parsed.message())));
    error.set_field("message");
    error.set_reason("INVALID_VALUE");
    return StatusOf(error);
  }
  ARBITER_RETURN_IF_ERROR(Tell(std::move(request), options));
  return last_.rulings(0);
}

Ruled GameHandle::Excuse(absl::Time since, const CallOptions& options) {
  v1::ApplyEventsRequest request;
  request.add_events()->mutable_tick();
  ARBITER_RETURN_IF_ERROR(Tell(std::move(request), {since, options.deadline}, /*is_held=*/true));
  return last_.rulings(0);
}

Ruled GameHandle::Move(v1::Color player, std::string text, const CallOptions& options) {
  v1::Event event;
  event.mutable_move()->set_text(std::move(text));
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::MoveWithLag(v1::Color player, std::string text, absl::Duration lag,
                              const CallOptions& options) {
  v1::Event event;
  event.mutable_move()->set_text(std::move(text));
  *event.mutable_move()->mutable_lag() = ToProto(lag);
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::Premove(v1::Color player, const std::vector<std::string>& moves,
                          const CallOptions& options) {
  v1::Event event;
  v1::Event::Premove& premove = *event.mutable_premove();
  if (!moves.empty()) {
    premove.set_text(moves.front());
    premove.mutable_then()->Add(moves.begin() + 1, moves.end());
  }
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::GiveTime(v1::Color player, absl::Duration amount, const CallOptions& options) {
  v1::Event event;
  *event.mutable_give_time()->mutable_amount() = ToProto(amount);
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::ClaimAbandonment(v1::Color player, bool draw, const CallOptions& options) {
  v1::Event event;
  event.mutable_claim_abandonment()->set_draw(draw);
  return SendOne(player, std::move(event), options);
}

Ruled GameHandle::DeclareResult(v1::Result result, std::string reason, const CallOptions& options) {
  v1::Event event;
  event.mutable_declare_result()->set_result(result);
  event.mutable_declare_result()->set_reason(std::move(reason));
  return SendOne(v1::COLOR_UNSPECIFIED, std::move(event), options);
}

Ruled GameHandle::Tick(const CallOptions& options) {
  return Do(v1::COLOR_UNSPECIFIED, &v1::Event::mutable_tick, options);
}

Ruled GameHandle::StopClocks(const CallOptions& options) {
  return Do(v1::COLOR_UNSPECIFIED, &v1::Event::mutable_stop_clocks, options);
}

Ruled GameHandle::ResumeClocks(const CallOptions& options) {
  return Do(v1::COLOR_UNSPECIFIED, &v1::Event::mutable_resume_clocks, options);
}

Ruled GameHandle::Resign(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_resign, options);
}

Ruled GameHandle::Abort(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_abort, options);
}

Ruled GameHandle::Abandon(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_abandon, options);
}

Ruled GameHandle::Berserk(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_berserk, options);
}

Ruled GameHandle::OfferDraw(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_offer_draw, options);
}

Ruled GameHandle::AcceptDraw(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_accept_draw, options);
}

Ruled GameHandle::DeclineDraw(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_decline_draw, options);
}

Ruled GameHandle::ClaimDraw(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_claim_draw, options);
}

Ruled GameHandle::OfferTakeback(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_offer_takeback, options);
}

Ruled GameHandle::AcceptTakeback(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_accept_takeback, options);
}

Ruled GameHandle::DeclineTakeback(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_decline_takeback, options);
}

Ruled GameHandle::PressClock(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_press_clock, options);
}

Ruled GameHandle::ClaimFlag(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_claim_flag, options);
}

Ruled GameHandle::Disconnect(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_disconnect, options);
}

Ruled GameHandle::Reconnect(v1::Color player, const CallOptions& options) {
  return Do(player, &v1::Event::mutable_reconnect, options);
}

}  // namespace arbiter::client
