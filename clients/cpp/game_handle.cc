#include "clients/cpp/game_handle.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "clients/cpp/client.h"
#include "clients/cpp/times.h"
#include "core/base/status_macros.h"
#include "google/protobuf/json/json.h"
#include "grpcpp/client_context.h"

namespace arbiter::client {
namespace {

// A store that refuses this many tokens in a row is not going to take one.
constexpr int kMostConflicts = 10;
// Events that take longer than this were held up, and are sent again to say so, but only so often.
constexpr absl::Duration kPrompt = absl::Seconds(1);
constexpr int kMostRepeats = 2;
// While Arbiter cannot be reached: the pause between attempts, and how long they go on by default.
constexpr absl::Duration kPause = absl::Milliseconds(100);
constexpr absl::Duration kLongestOutage = absl::Seconds(30);
// After an outage, how long another process may need to get a waiting move through.
constexpr absl::Duration kGrace = absl::Seconds(3);

// gRPC's own retries stop once an answer's headers have come.
bool WasCutOff(const v1::Error& error) {
  return error.reason().empty() &&
         (error.code() == grpc::UNKNOWN || error.code() == grpc::INTERNAL ||
          error.code() == grpc::CANCELLED);
}

template <typename Request, typename Response>
absl::StatusOr<Response> CallAgainIfCutOff(v1::ArbiterService::Stub& stub,
                                           grpc::Status (v1::ArbiterService::Stub::*method)(
                                               grpc::ClientContext*, const Request&, Response*),
                                           const Request& request,
                                           std::optional<absl::Time> deadline) {
  for (bool is_first = true;; is_first = false) {
    grpc::ClientContext context;
    if (deadline) context.set_deadline(absl::ToChronoTime(*deadline));
    Response answer;
    const grpc::Status status = (stub.*method)(&context, request, &answer);
    if (status.ok()) return answer;
    if (const v1::Error error = ErrorOf(status, context); !is_first || !WasCutOff(error))
      return StatusOf(error);
  }
}

bool IsLongAgo(absl::Time time) { return absl::Now() - time > kPrompt; }

bool EndsWithoutMove(const v1::Ruling& ruling) { return ruling.ended_game() && !ruling.has_move(); }

absl::StatusOr<std::string> JsonOf(const v1::Game& game) {
  std::string json;
  ARBITER_RETURN_IF_ERROR(google::protobuf::json::MessageToJsonString(game, &json));
  return json;
}

}  // namespace

absl::StatusOr<GameHandle> GameHandle::New(v1::ArbiterService::Stub& stub,
                                           v1::StartGameRequest request) {
  if (!request.has_time()) *request.mutable_time() = ToProto(absl::Now());
  ARBITER_ASSIGN_OR_RETURN(
      const v1::StartGameResponse answer,
      CallAgainIfCutOff(stub, &v1::ArbiterService::Stub::StartGame, request, std::nullopt));
  GameHandle handle(stub, request.include(), nullptr);
  handle.last_.set_state(answer.state());
  *handle.last_.mutable_game() = answer.game();
  handle.notes_.assign(answer.notes().begin(), answer.notes().end());
  return handle;
}

absl::StatusOr<GameHandle> GameHandle::Open(v1::ArbiterService::Stub& stub, std::string state,
                                            v1::Include include, Store* store) {
  v1::ApplyEventsRequest request;
  request.set_state(std::move(state));
  *request.mutable_include() = include;
  GameHandle handle(stub, std::move(include), store);
  ARBITER_ASSIGN_OR_RETURN(handle.last_, handle.Apply(request, {}));
  return handle;
}

GameHandle GameHandle::Stored(v1::ArbiterService::Stub& stub, Store& store, v1::Include include) {
  GameHandle handle(stub, std::move(include), &store);
  handle.always_loads_ = true;
  return handle;
}

std::optional<absl::Time> GameHandle::flag_time() const {
  if (!game().has_flag_time()) return std::nullopt;
  return absl::UnixEpoch() + LengthOf(game().flag_time());
}

std::optional<absl::Duration> GameHandle::TimeLeft(v1::Color player) const {
  if (!game().has_clock() || (player != v1::COLOR_WHITE && player != v1::COLOR_BLACK))
    return std::nullopt;
  const v1::Clock& clock = game().clock();
  return LengthOf((player == v1::COLOR_WHITE ? clock.white() : clock.black()).remaining());
}

absl::StatusOr<std::string> GameHandle::Json() const { return JsonOf(game()); }

absl::StatusOr<std::string> GameHandle::View(v1::Color viewer, const CallOptions& options) const {
  v1::ApplyEventsRequest request;
  ARBITER_ASSIGN_OR_RETURN(*request.mutable_state(), store_ != nullptr ? store_->Load() : state());
  *request.mutable_include() = include_;
  request.mutable_include()->set_premove(viewer);
  *request.mutable_received() = ToProto(absl::Now());
  ARBITER_ASSIGN_OR_RETURN(const v1::ApplyEventsResponse answer, Apply(request, options));
  return JsonOf(answer.game());
}

absl::StatusOr<std::vector<v1::Ruling>> GameHandle::Send(const std::vector<v1::Event>& events,
                                                         const CallOptions& options) {
  v1::ApplyEventsRequest request;
  request.mutable_events()->Add(events.begin(), events.end());
  ARBITER_RETURN_IF_ERROR(Tell(std::move(request), options));
  return std::vector(last_.rulings().begin(), last_.rulings().end());
}

absl::Status GameHandle::Tell(v1::ApplyEventsRequest request, const CallOptions& options,
                              bool is_held) {
  const absl::Time arrived = options.received.value_or(absl::Now());
  const absl::Time since = is_held ? absl::InfinitePast() : std::max(arrived, answered_);
  const absl::Time end = options.deadline.value_or(absl::Now() + kLongestOutage);
  *request.mutable_include() = include_;
  if (request.has_from_player() || !std::ranges::all_of(request.events(), &v1::Event::has_time))
    *request.mutable_received() = ToProto(arrived);
  for (int attempt = 0; attempt < kMostConflicts; ++attempt) {
    ARBITER_ASSIGN_OR_RETURN(*request.mutable_state(),
                             always_loads_ || attempt > 0 ? store_->Load() : state());
    ARBITER_ASSIGN_OR_RETURN(v1::ApplyEventsResponse answer, Ask(request, since, end, options));
    bool kept = true;
    if (store_ != nullptr) {
      const int64_t expected = answer.game().sequence() - request.events_size();
      ARBITER_ASSIGN_OR_RETURN(kept, store_->Save(answer.state(), answer.game(), expected));
    }
    if (!kept) continue;
    last_ = std::move(answer);
    answered_ = absl::Now();
    return absl::OkStatus();
  }
  return absl::AbortedError("the store kept refusing the game's new token");
}

// Waits out an outage, and then tells Arbiter how long the events were held up.
absl::StatusOr<v1::ApplyEventsResponse> GameHandle::Ask(v1::ApplyEventsRequest& request,
                                                        absl::Time since, absl::Time end,
                                                        const CallOptions& options) const {
  for (int repeats = 0;;) {
    absl::Time accounted = since;
    if (request.has_received() && IsLongAgo(since)) {
      accounted = absl::Now();
      *request.mutable_held_until() = ToProto(accounted);
    }
    absl::StatusOr<v1::ApplyEventsResponse> answer = Apply(request, options);
    if (absl::IsUnavailable(answer.status()) && ErrorOf(answer.status()).reason().empty() &&
        end - absl::Now() > kPause) {
      absl::SleepFor(kPause);
      continue;
    }
    if (!answer.ok() || !request.has_received() || !IsLongAgo(since)) return answer;
    if (IsLongAgo(accounted) && answer->game().phase() != v1::PHASE_OVER &&
        repeats++ < kMostRepeats)
      continue;
    // A flag gives way to a move that waited too.
    if (store_ != nullptr && std::ranges::any_of(answer->rulings(), EndsWithoutMove))
      absl::SleepFor(std::min(kGrace, (end - absl::Now()) / 2));
    return answer;
  }
}

absl::StatusOr<v1::ApplyEventsResponse> GameHandle::Apply(const v1::ApplyEventsRequest& request,
                                                          const CallOptions& options) const {
  return CallAgainIfCutOff(*stub_, &v1::ArbiterService::Stub::ApplyEvents, request,
                           options.deadline);
}

}  // namespace arbiter::client
