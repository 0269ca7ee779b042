#include "service/api/methods.h"

#include <algorithm>
#include <vector>

#include "core/base/status_macros.h"
#include "service/api/batch.h"
#include "service/api/charges.h"
#include "service/api/events_task.h"
#include "service/api/handlers.h"
#include "service/api/wire.h"

namespace arbiter {
namespace {

using google::protobuf::Arena;
using google::protobuf::Message;

// For a method that does all its work in one step.
template <typename Request, typename Response>
class PlainTask final : public Task {
 public:
  explicit PlainTask(const Request& request)
      : request_(request), response_(Arena::Create<Response>(request.GetArena())) {}

  absl::Status Rule(Call& call) override { return Handle(request_, response_, call); }
  void Write(const Call& /*call*/, WireWriter& out) override { out.Append(*response_); }

 private:
  const Request& request_;
  Response* const response_;
};

template <typename Request, typename Response, typename ItsTask = PlainTask<Request, Response>>
void AddMethod(std::vector<Method>& methods, Method::Work work, bool has_batch) {
  const std::string_view type = Request::descriptor()->name();
  Method method{.name = std::string(type.substr(0, type.rfind("Request"))),
                .work = work,
                .input = Request::descriptor(),
                .request = &Request::default_instance(),
                .response = &Response::default_instance(),
                .new_task = [](const Message& request) -> Task* {
                  return Arena::Create<ItsTask>(request.GetArena(),
                                                static_cast<const Request&>(request));
                }};
  methods.push_back(method);
  method.name.insert(0, "Batch");
  method.is_batch = true;
  method.input = v1::Error::descriptor()->file()->FindMessageTypeByName(method.name + "Request");
  if (has_batch) methods.push_back(method);
}

std::vector<Method> ListMethods() {
  constexpr Method::Work kRuling = Method::Work::kRuling;
  std::vector<Method> methods;
  AddMethod<v1::ValidateMoveRequest, v1::ValidateMoveResponse>(methods, kRuling, true);
  AddMethod<v1::ListLegalMovesRequest, v1::ListLegalMovesResponse>(methods, kRuling, true);
  AddMethod<v1::AdjudicateGameRequest, v1::AdjudicateGameResponse>(methods, kRuling, true);
  AddMethod<v1::AnalyzeWinnabilityRequest, v1::AnalyzeWinnabilityResponse>(
      methods, Method::Work::kAnalysis, true);
  AddMethod<v1::TickClockRequest, v1::TickClockResponse>(methods, kRuling, true);
  AddMethod<v1::StartGameRequest, v1::StartGameResponse>(methods, kRuling, false);
  AddMethod<v1::ApplyEventsRequest, v1::ApplyEventsResponse, EventsTask>(methods, kRuling, true);
  AddMethod<v1::ListRulesetsRequest, v1::ListRulesetsResponse>(methods, kRuling, false);
  methods.push_back({.name = "ReviewGames",
                     .work = Method::Work::kReview,
                     .is_stream = true,
                     .input = v1::ReviewGamesRequest::descriptor()});
  methods.push_back({.name = "ReviewPgn",
                     .work = Method::Work::kReview,
                     .input = v1::ReviewPgnRequest::descriptor()});
  return methods;
}

absl::StatusOr<Shape> ShapeOf(const Method& method, std::string_view request,
                              const Limits& limits) {
  return method.is_batch ? ShapeOfBatch(request, limits) : Shape{.largest = request.size()};
}

}  // namespace

std::span<const Method> Methods() {
  static const auto* const methods = new std::vector<Method>(ListMethods());
  return *methods;
}

const Method* FindMethod(std::string_view name) {
  const auto found = std::ranges::find(Methods(), name, &Method::name);
  return found == Methods().end() ? nullptr : &*found;
}

absl::StatusOr<Cost> CostOf(const Method& method, std::string_view request, Format format,
                            const Limits& limits) {
  constexpr size_t kAlwaysTiny = 1 << 10;
  constexpr size_t kLongestTiny = 6 << 10;
  constexpr int kPartsInTiny = 200;
  // The worst case is a run of the shortest events, each parsed and given its ruling.
  constexpr int kGrowthInParsing = 128;
  constexpr int kLargestPlainAnswer = 5 << 10;
  ARBITER_ASSIGN_OR_RETURN(const Shape shape, ShapeOf(method, request, limits));
  const int64_t most_answered =
      shape.defers_slow ? kMostPromptAnswerBytes : MostAnswerBytes(format, limits);
  const int64_t answers =
      std::min<int64_t>((shape.items * kLargestPlainAnswer + 32 * std::ssize(request)) *
                            (format == Format::kBinary ? 1 : 3),
                        most_answered);
  Cost cost{.shape = shape,
            .is_small = shape.defers_slow ? request.size() <= 256 << 10 && shape.items <= 256
                                          : request.size() <= 64 << 10 && shape.items <= 32,
            .bytes = static_cast<int64_t>(shape.largest) * kGrowthInParsing +
                     (shape.defers_slow ? 1 : 2) * answers};
  cost.is_tiny = shape.items <= 32 && request.size() <= kLongestTiny;
  if (!cost.is_tiny || request.size() <= kAlwaysTiny) return cost;
  int64_t parts =
      method.is_batch ? 0 : CountParts(request, *method.request->GetDescriptor(), kPartsInTiny);
  while (const std::optional<WireField> item =
             method.is_batch ? TakeWireField(request) : std::nullopt)
    parts += 1 + (item->number == 1 ? CountParts(item->bytes.value_or(""),
                                                 *method.request->GetDescriptor(), kPartsInTiny)
                                    : 0);
  cost.is_tiny = parts <= kPartsInTiny;
  return cost;
}

absl::Status AnswerCall(const Method& method, std::string_view request, const Shape& shape,
                        Call& call, std::string& response, Format format) {
  call.work_factor = format == Format::kBinary ? 1 : charges::kFactorForJson;
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForRequest(request, shape.items)));
  if (method.is_batch) {
    ARBITER_ASSIGN_OR_RETURN(response, AnswerBatch(method, request, shape, call, format));
    return absl::OkStatus();
  }
  alignas(8) char block[8 << 10];
  Arena arena(block, sizeof(block));
  Message* message = method.request->New(&arena);
  ARBITER_RETURN_IF_ERROR(ParseRequest(request, call.limits, *message));
  Task& task = *method.new_task(*message);
  task.Prepare(call);
  ARBITER_RETURN_IF_ERROR(task.Rule(call));
  response.clear();
  AppendMessage(
      format, *method.response, [&](WireWriter& out) { task.Write(call, out); }, response);
  if (format != Format::kBinary && std::ssize(response) > MostAnswerBytes(format, call.limits))
    return AnswerTooLarge("request", "its answers", format, call.limits);
  return absl::OkStatus();
}

absl::Status AnswerCall(const Method& method, std::string_view request, Call& call,
                        std::string& response) {
  ARBITER_ASSIGN_OR_RETURN(const Shape shape, ShapeOf(method, request, call.limits));
  return AnswerCall(method, request, shape, call, response, Format::kBinary);
}

}  // namespace arbiter
