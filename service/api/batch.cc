#include "service/api/batch.h"

#include <algorithm>
#include <utility>

#include "service/api/errors.h"
#include "service/api/scratch.h"

namespace arbiter {
namespace {

// These are the same in every batch request.
constexpr int kItemsField = v1::BatchApplyEventsRequest::kRequestsFieldNumber;
constexpr int kOptionsField = v1::BatchApplyEventsRequest::kOptionsFieldNumber;

using ItemAnswer = absl::StatusOr<const google::protobuf::Message*>;

absl::Status Deferred() {
  return WithReason(absl::AbortedError("it would hold up the rest; send it by itself"),
                    reasons::kDeferred);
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

// The item gets the limits of a call of its own, but few nodes. If the whole call has fewer left,
// running out is still the call's affair.
ItemAnswer AnswerPromptly(const Method& method, std::string_view item, Call& call,
                          Scratch& scratch) {
  const int64_t spare = std::max<int64_t>(call.nodes_left - kNodesAtOnce, 0);
  const bool has_full_share = call.nodes_left >= kNodesAtOnce;
  call.nodes_left -= spare;
  call.events_seen = 0;
  ItemAnswer answer = scratch.Answer(method, item, call);
  call.nodes_left += spare;
  if (absl::IsUnavailable(answer.status())) return Deferred();
  if (!call.ran_out_of_nodes || (!has_full_share && call.is_trial)) return answer;
  call.ran_out_of_nodes = false;
  return Deferred();
}

}  // namespace

absl::StatusOr<BatchShape> ShapeOf(std::string_view batch, const Limits& limits) {
  BatchShape shape;
  int unknown = 0;
  int64_t option_parts = 0;
  while (const std::optional<WireField> field = TakeWireField(batch)) {
    if (field->number == kItemsField && field->bytes) {
      shape.largest = std::max(shape.largest, field->bytes->size());
      if (++shape.items > limits.batch_items)
        return OverLimit("requests", shape.items, "or more items", limits.batch_items,
                         "max_batch_items");
    } else if (field->number == kOptionsField && field->bytes) {
      option_parts +=
          CountParts(*field->bytes, *v1::BatchOptions::descriptor(), limits.batch_items);
      if (option_parts > limits.batch_items)
        return OverLimit("options.traces", option_parts, "or more traces", limits.batch_items,
                         "max_batch_items");
      std::string_view options = *field->bytes;
      while (const std::optional<WireField> option = TakeWireField(options)) {
        if (option->number == v1::BatchOptions::kDeferSlowFieldNumber)
          shape.defers_slow = option->value != 0;
      }
      if (!options.empty()) return NotAMessage();
    } else if (++unknown > kMostUnknownFields) {
      return TooManyUnknownFields();
    }
  }
  if (!batch.empty()) return NotAMessage();
  return shape;
}

v1::BatchOptions OptionsOf(std::string_view batch) {
  v1::BatchOptions options;
  while (const std::optional<WireField> field = TakeWireField(batch)) {
    if (field->number == kOptionsField && field->bytes && !options.MergeFromString(*field->bytes))
      return {};
  }
  return options;
}

absl::StatusOr<std::string> AnswerBatch(const Method& method, std::string_view batch, Call& call,
                                        Format format) {
  ARBITER_ASSIGN_OR_RETURN(const BatchShape shape, ShapeOf(batch, call.limits));
  const int64_t most = MostAnswerBytes(format, call.limits);
  ListWriter out(format, "results");
  out.Reserve(
      std::min<size_t>(2 * batch.size(), kMostPromptAnswerBytes));  // What moves usually need.
  Scratch scratch;
  const auto answer_item = [&](std::string_view item) -> ItemAnswer {
    if (shape.defers_slow)
      return out.size() > std::min(most, kMostPromptAnswerBytes)
                 ? Deferred()
                 : AnswerPromptly(method, item, call, scratch);
    if (out.size() > most) return AnswerTooLarge("", "the earlier answers", format, call.limits);
    return scratch.Answer(method, item, call);
  };
  int index = 0;
  while (const std::optional<WireField> field = TakeWireField(batch)) {
    if (field->number != kItemsField || !field->bytes) continue;
    if (index % 8 == 0 && call.Cancelled()) return CallCancelled();
    const size_t counted = call.counts.size();
    const ItemAnswer answer = answer_item(*field->bytes);
    if (answer.ok()) {
      out.Add(1, "response", **answer);
    } else if ((!absl::IsInvalidArgument(answer.status()) && !absl::IsAborted(answer.status())) ||
               (call.is_trial && call.ran_out_of_nodes)) {
      return answer.status();  // Only the whole call can be tried again, here or elsewhere.
    } else {
      call.counts.resize(counted, {});
      AppendError(answer.status(), index, out);
    }
    if (call.marks_items)
      call.items.push_back({call.counts.size(), call.searches.size(),
                            std::exchange(call.ruleset, {}), answer.status()});
    ++index;
  }
  return std::move(out).Finish();
}

}  // namespace arbiter
