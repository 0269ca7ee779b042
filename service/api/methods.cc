#include "service/api/methods.h"

#include <algorithm>
#include <vector>

#include "core/base/status_macros.h"
#include "google/protobuf/arena.h"
#include "service/api/handlers.h"
#include "service/api/wire.h"

namespace arbiter {
namespace {

using google::protobuf::Message;

// Every batch request has its items in field 1.
constexpr int kItemsField = 1;

template <typename Request, typename Response>
void AddMethod(std::vector<Method>& methods, Method::Work work, bool has_batch) {
  const std::string_view type = Request::descriptor()->name();
  Method method{.name = std::string(type.substr(0, type.rfind("Request"))),
                .work = work,
                .input = Request::descriptor(),
                .request = &Request::default_instance(),
                .response = &Response::default_instance(),
                .handle = [](const Message& request, Message* response, Call& call) {
                  return Handle(static_cast<const Request&>(request),
                                static_cast<Response*>(response), call);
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
  AddMethod<v1::ApplyEventsRequest, v1::ApplyEventsResponse>(methods, kRuling, true);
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

// An arena that starts on the stack.
struct Scratch {
  alignas(8) char block[8 << 10];
  google::protobuf::Arena arena{{.start_block_size = 32 << 10,
                                 .max_block_size = 256 << 10,
                                 .initial_block = block,
                                 .initial_block_size = sizeof(block)}};
};

absl::StatusOr<Message*> AnswerOne(const Method& method, std::string_view bytes, Call& call,
                                   google::protobuf::Arena& arena) {
  Message* request = method.request->New(&arena);
  Message* response = method.response->New(&arena);
  ARBITER_RETURN_IF_ERROR(ParseRequest(bytes, call.limits, *request));
  ARBITER_RETURN_IF_ERROR(method.handle(*request, response, call));
  return response;
}

void AppendError(const absl::Status& status, int index, ListWriter& out) {
  ErrorFacts facts = FactsOf(In(Indexed("requests", index), status));
  v1::Error error;
  error.set_code(static_cast<int>(status.code()));
  error.set_message(std::move(facts.message));
  error.set_field(std::move(facts.field));
  error.set_reason(std::move(facts.reason));
  out.Add(2, "error", error);
}

struct BatchShape {
  int items = 0;
  size_t largest = 0;
};

absl::StatusOr<BatchShape> ShapeOf(std::string_view batch, const Limits& limits) {
  BatchShape shape;
  int unknown = 0;
  while (const std::optional<WireField> field = TakeWireField(batch)) {
    if (field->number != kItemsField || !field->bytes) {
      if (++unknown > kMostUnknownFields) return TooManyUnknownFields();
      continue;
    }
    shape.largest = std::max(shape.largest, field->bytes->size());
    if (++shape.items > limits.batch_items)
      return OverLimit("requests", shape.items, "or more items", limits.batch_items,
                       "max_batch_items");
  }
  if (!batch.empty()) return NotAMessage();
  return shape;
}

absl::Status AnswerBatch(const Method& method, std::string_view batch, Call& call, Format format,
                         ListWriter& out) {
  ARBITER_RETURN_IF_ERROR(ShapeOf(batch, call.limits).status());
  Scratch scratch;
  int index = 0;
  while (const std::optional<WireField> field = TakeWireField(batch)) {
    if (field->number != kItemsField || !field->bytes) continue;
    if (call.Cancelled()) return CallCancelled();
    const size_t counted = call.counts.size();
    const absl::StatusOr<Message*> answer =
        out.size() > MostAnswerBytes(format, call.limits)
            ? AnswerTooLarge("", "the earlier answers", format, call.limits)
            : AnswerOne(method, *field->bytes, call, scratch.arena);
    if (answer.ok()) {
      out.Add(1, "response", **answer);
    } else if (!absl::IsInvalidArgument(answer.status()) ||
               (call.is_trial && call.ran_out_of_nodes)) {
      return answer.status();  // Only the whole call can be tried again, here or elsewhere.
    } else {
      call.counts.resize(counted, {});
      AppendError(answer.status(), index, out);
    }
    scratch.arena.Reset();
    ++index;
  }
  return absl::OkStatus();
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
  BatchShape shape{1, request.size()};
  if (method.is_batch) {
    ARBITER_ASSIGN_OR_RETURN(shape, ShapeOf(request, limits));
  }
  const int64_t answers =
      std::min<int64_t>((shape.items * kLargestPlainAnswer + 32 * std::ssize(request)) *
                            (format == Format::kBinary ? 1 : 3),
                        MostAnswerBytes(format, limits));
  Cost cost{.is_small = request.size() <= 64 << 10 && shape.items <= 32,
            .bytes = static_cast<int64_t>(shape.largest) * kGrowthInParsing + 2 * answers};
  cost.is_tiny = cost.is_small && request.size() <= kLongestTiny;
  if (!cost.is_tiny || request.size() <= kAlwaysTiny) return cost;
  int64_t parts =
      method.is_batch ? 0 : CountParts(request, *method.request->GetDescriptor(), kPartsInTiny);
  while (const std::optional<WireField> item =
             method.is_batch ? TakeWireField(request) : std::nullopt)
    parts +=
        1 + CountParts(item->bytes.value_or(""), *method.request->GetDescriptor(), kPartsInTiny);
  cost.is_tiny = parts <= kPartsInTiny;
  return cost;
}

absl::Status AnswerCall(const Method& method, std::string_view request, Call& call,
                        std::string& response, Format format) {
  if (method.is_batch) {
    ListWriter results(format, "results");
    ARBITER_RETURN_IF_ERROR(AnswerBatch(method, request, call, format, results));
    response = std::move(results).Finish();
    return absl::OkStatus();
  }
  Scratch scratch;
  ARBITER_ASSIGN_OR_RETURN(const Message* answer, AnswerOne(method, request, call, scratch.arena));
  response.clear();
  AppendMessage(format, *answer, response);
  if (format != Format::kBinary && std::ssize(response) > MostAnswerBytes(format, call.limits))
    return AnswerTooLarge("request", "its answers", format, call.limits);
  return absl::OkStatus();
}

}  // namespace arbiter
