#include "clients/cpp/game_handle.h"

#include "core/base/status_macros.h"
#include "google/protobuf/util/time_util.h"
#include "grpcpp/client_context.h"

namespace arbiter::client {
namespace {

using google::protobuf::Timestamp;
using google::protobuf::util::TimeUtil;

// A store that refuses this many tokens in a row is not going to take one.
constexpr int kMostConflicts = 10;

absl::Status Converted(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

}  // namespace

absl::StatusOr<GameHandle> GameHandle::New(v1::ArbiterService::Stub& stub,
                                           v1::StartGameRequest request) {
  if (!request.has_time()) *request.mutable_time() = TimeUtil::GetCurrentTime();
  grpc::ClientContext context;
  v1::StartGameResponse answer;
  ARBITER_RETURN_IF_ERROR(Converted(stub.StartGame(&context, request, &answer)));
  GameHandle handle(stub, request.include(), nullptr);
  handle.last_.set_state(answer.state());
  *handle.last_.mutable_game() = answer.game();
  handle.notes_.assign(answer.notes().begin(), answer.notes().end());
  return handle;
}

absl::StatusOr<GameHandle> GameHandle::Open(v1::ArbiterService::Stub& stub, std::string state,
                                            v1::Include include, Store* store) {
  GameHandle handle(stub, std::move(include), store);
  ARBITER_ASSIGN_OR_RETURN(handle.last_, handle.Apply(std::move(state)));
  return handle;
}

absl::StatusOr<v1::Ruling> GameHandle::Move(v1::Color player, std::string text) {
  v1::Event event;
  event.set_player(player);
  event.mutable_move()->set_text(std::move(text));
  return SendOne(event);
}

absl::StatusOr<v1::Ruling> GameHandle::Tick() {
  v1::Event event;
  event.mutable_tick();
  return SendOne(event);
}

absl::StatusOr<v1::Ruling> GameHandle::SendOne(const v1::Event& event) {
  ARBITER_ASSIGN_OR_RETURN(const std::vector<v1::Ruling> rulings, Send({event}));
  return rulings.at(0);
}

absl::StatusOr<std::vector<v1::Ruling>> GameHandle::Send(const std::vector<v1::Event>& events) {
  const Timestamp arrived = TimeUtil::GetCurrentTime();
  for (int attempt = 0; attempt < kMostConflicts; ++attempt) {
    ARBITER_ASSIGN_OR_RETURN(v1::ApplyEventsResponse answer, Apply(state(), events, arrived));
    bool kept = true;
    if (store_ != nullptr) {
      ARBITER_ASSIGN_OR_RETURN(kept,
                               store_->Save(answer.state(), answer.game(), game().sequence()));
    }
    if (kept) {
      last_ = std::move(answer);
      return std::vector(last_.rulings().begin(), last_.rulings().end());
    }
    ARBITER_ASSIGN_OR_RETURN(std::string newest, store_->Load());
    ARBITER_ASSIGN_OR_RETURN(last_, Apply(std::move(newest)));
  }
  return absl::AbortedError("the store kept refusing the game's new token");
}

absl::StatusOr<v1::ApplyEventsResponse> GameHandle::Apply(std::string state,
                                                          const std::vector<v1::Event>& events,
                                                          const Timestamp& arrived) const {
  v1::ApplyEventsRequest request;
  request.set_state(std::move(state));
  *request.mutable_include() = include_;
  const Timestamp* latest = &game().time();
  for (const v1::Event& given : events) {
    v1::Event& event = *request.add_events() = given;
    // Machines' clocks may disagree, so the present is never put before the last event.
    if (!event.has_time()) *event.mutable_time() = arrived < *latest ? *latest : arrived;
    latest = &event.time();
  }
  grpc::ClientContext context;
  v1::ApplyEventsResponse answer;
  ARBITER_RETURN_IF_ERROR(Converted(stub_->ApplyEvents(&context, request, &answer)));
  return answer;
}

}  // namespace arbiter::client
