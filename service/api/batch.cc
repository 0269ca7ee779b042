#include "service/api/batch.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/base/status_macros.h"
#include "service/api/errors.h"
#include "service/api/wire.h"

namespace arbiter {
namespace {

// These are the same in every batch request.
constexpr int kItemsField = v1::BatchApplyEventsRequest::kRequestsFieldNumber;
constexpr int kOptionsField = v1::BatchApplyEventsRequest::kOptionsFieldNumber;

// The items that go through each step of their tasks together.
constexpr size_t kItemsInGroup = 16;
constexpr size_t kBytesInGroup = 16 << 10;
constexpr size_t kArenaBlockBytes = 96 << 10;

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
  out.Add(2, "error", error, [&error](WireWriter& writer) { writer.Append(error); });
}

// The item gets the limits of a call of its own, but few nodes. If the whole call has fewer left,
// running out is still the call's affair.
absl::Status RulePromptly(Task& task, Call& call) {
  const int64_t spare = std::max<int64_t>(call.nodes_left - kNodesAtOnce, 0);
  const bool has_full_share = call.nodes_left >= kNodesAtOnce;
  call.nodes_left -= spare;
  call.events_seen = 0;
  absl::Status status = task.Rule(call);
  call.nodes_left += spare;
  if (absl::IsUnavailable(status)) return Deferred();
  if (!call.ran_out_of_nodes || (!has_full_share && call.is_trial)) return status;
  call.ran_out_of_nodes = false;
  return Deferred();
}

class BatchAnswer {
 public:
  BatchAnswer(const Method& method, const Shape& shape, Call& call, Format format)
      : method_(method), shape_(shape), call_(call), format_(format), out_(format, "results") {}

  absl::StatusOr<std::string> To(std::string_view batch) && {
    out_.Reserve(std::min<size_t>(2 * batch.size(), kMostPromptAnswerBytes));  // As moves need.
    while (!batch.empty()) {
      if (call_.Cancelled()) return CallCancelled();
      ParseGroup(batch);
      for (const Item& item : group_) {
        if (item.status.ok()) item.task->Prepare(call_);
      }
      for (Item& item : group_) ARBITER_RETURN_IF_ERROR(Rule(item));
      for (Item& item : group_) Write(item);
    }
    return std::move(out_).Finish();
  }

 private:
  struct Item {
    Task* task = nullptr;
    absl::Status status;
    size_t counts_before = 0;
  };

  bool IsFull() const {
    const int64_t most = MostAnswerBytes(format_, call_.limits);
    return out_.size() > (shape_.defers_slow ? std::min(most, kMostPromptAnswerBytes) : most);
  }
  absl::Status NoRoomForAnswer() const {
    return shape_.defers_slow ? Deferred()
                              : AnswerTooLarge("", "the earlier answers", format_, call_.limits);
  }

  void ParseGroup(std::string_view& batch) {
    group_.clear();
    arena_.Reset();
    for (size_t bytes = 0;
         !batch.empty() && group_.size() < kItemsInGroup && bytes < kBytesInGroup;) {
      const WireField field = *TakeWireField(batch);
      if (field.number != kItemsField || !field.bytes) continue;
      bytes += field.bytes->size();
      google::protobuf::Message* request = method_.request->New(&arena_);
      Item& item = group_.emplace_back();
      item.status =
          IsFull() ? NoRoomForAnswer() : ParseRequest(*field.bytes, call_.limits, *request);
      if (item.status.ok()) item.task = method_.new_task(*request);
    }
  }

  // Fails where only the whole call can be tried again, here or elsewhere.
  absl::Status Rule(Item& item) {
    item.counts_before = call_.counts.size();
    const std::optional<uint8_t> earlier_ruleset = std::exchange(call_.ruleset, {});
    if (item.status.ok())
      item.status = shape_.defers_slow ? RulePromptly(*item.task, call_) : item.task->Rule(call_);
    if (!item.status.ok()) {
      if ((!absl::IsInvalidArgument(item.status) && !absl::IsAborted(item.status)) ||
          (call_.is_trial && call_.ran_out_of_nodes))
        return item.status;
      call_.counts.resize(item.counts_before, {});
    }
    if (call_.marks_items) {
      call_.items.push_back(
          {call_.counts.size(), call_.searches.size(), call_.ruleset, item.status});
    }
    if (!call_.ruleset) call_.ruleset = earlier_ruleset;
    return absl::OkStatus();
  }

  void Write(Item& item) {
    if (item.task != nullptr && IsFull()) Withdraw(item);
    if (item.status.ok()) {
      out_.Add(1, "response", *method_.response,
               [&](WireWriter& writer) { item.task->Write(call_, writer); });
    } else {
      AppendError(item.status, written_, out_);
    }
    ++written_;
  }

  // The item was ruled on before the answers filled up, as were the rest of its group.
  void Withdraw(Item& item) {
    item.status = NoRoomForAnswer();
    call_.counts.resize(std::min(item.counts_before, call_.counts.size()), {});
    if (!call_.marks_items) return;
    call_.items[written_].counts = call_.counts.size();
    call_.items[written_].status = item.status;
  }

  const Method& method_;
  const Shape& shape_;
  Call& call_;
  const Format format_;
  ListWriter out_;
  int written_ = 0;
  const std::unique_ptr<char[]> block_ = std::make_unique_for_overwrite<char[]>(kArenaBlockBytes);
  google::protobuf::Arena arena_{block_.get(), kArenaBlockBytes};
  absl::InlinedVector<Item, kItemsInGroup> group_;
};

}  // namespace

absl::StatusOr<Shape> ShapeOfBatch(std::string_view batch, const Limits& limits) {
  Shape shape{.items = 0};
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

absl::StatusOr<std::string> AnswerBatch(const Method& method, std::string_view batch,
                                        const Shape& shape, Call& call, Format format) {
  return BatchAnswer(method, shape, call, format).To(batch);
}

}  // namespace arbiter
