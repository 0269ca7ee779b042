#include "service/dispatch/unary_exchange.h"

#include <algorithm>
#include <utility>

#include "core/winnability/winnability.h"
#include "service/api/errors.h"
#include "service/dispatch/dispatcher.h"
#include "service/dispatch/inflate.h"

namespace arbiter {
namespace {

constexpr int64_t kShortNodes = 100'000;
constexpr size_t kDecodedAtOnce = 16 << 10;

absl::Status QueueIsFull() { return Overloaded("the queue is full (--max_queue)"); }

}  // namespace

void UnaryExchange::InputEnded() { Finish(Missing("request", "the call ended without one")); }

void UnaryExchange::Received(std::string message, bool compressed) {
  request_ = std::move(message);
  if (compressed && request_.size() <= kDecodedAtOnce) {
    const size_t most =
        std::min(kDecodedAtOnce, MostRequestBytes(arrival_.format, dispatcher_.options().limits));
    if (absl::StatusOr<std::string> plain = Inflate(request_, most); plain.ok()) {
      request_ = *std::move(plain);
      compressed = false;
    }
  }
  if (!compressed && arrival_.format == Format::kBinary) {
    Admit();
  } else if (!compressed && request_.size() <= kDecodedAtOnce / 4) {
    DecodeAndAdmit(compressed);
  } else {
    DecodeOnAPool(compressed);
  }
}

void UnaryExchange::DecodeOnAPool(bool compressed) {
  const auto run = [this, self = shared_from_this(),
                    compressed](const std::atomic<bool>& /*give_way*/) {
    trace_.Dequeued();
    DecodeAndAdmit(compressed);
  };
  WorkerPool& pool = !compressed && request_.size() <= kDecodedAtOnce * 8
                         ? dispatcher_.ruling_pool()
                         : dispatcher_.batch_pool();
  trace_.Queued(pool.name());
  if (!pool.TrySubmit({.urgent = method_.work == Method::Work::kRuling,
                       .bytes = DecodingBytes(request_.size(), compressed),
                       .run = run,
                       .abandoned = [this] { return Cancelled(); }}))
    Finish(QueueIsFull());
}

void UnaryExchange::DecodeAndAdmit(bool compressed) {
  absl::StatusOr<std::string> binary =
      Cancelled() ? CallCancelled() : Decode(std::move(request_), compressed);
  if (!binary.ok()) {
    Finish(binary.status());
    return;
  }
  request_ = *std::move(binary);
  Admit();
}

void UnaryExchange::Admit() {
  const absl::StatusOr<Cost> cost =
      Hold(request_.capacity())
          ? CostOf(method_, request_, arrival_.format, dispatcher_.options().limits)
          : NoRoom();
  if (!cost.ok()) {
    Finish(cost.status());
    return;
  }
  cost_ = *cost;
  if (cost_.is_tiny && method_.work == Method::Work::kRuling) {
    Run(Rung::kAtOnce, nullptr);
  } else {
    Enqueue(Rung::kShort, /*admitted=*/false);
  }
}

int64_t UnaryExchange::Allowance(Rung rung) const {
  const Limits& limits = dispatcher_.options().limits;
  switch (rung) {
    case Rung::kAtOnce:
      return std::min(kNodesAtOnce, limits.call_nodes);
    case Rung::kShort:
      return std::min(std::max(kShortNodes, (cost_.shape.defers_slow ? cost_.shape.items : 0) * kNodesAtOnce),
                      limits.call_nodes);
    case Rung::kUrgentSearch:
      return std::min(std::min(limits.default_nodes, limits.call_nodes) * 2 + kShortNodes,
                      limits.call_nodes);
    case Rung::kFullSearch:
      break;
  }
  return limits.call_nodes;
}

void UnaryExchange::Enqueue(Rung rung, bool admitted) {
  const bool is_ruling = method_.work == Method::Work::kRuling;
  WorkerPool& pool = rung != Rung::kShort || !is_ruling
                         ? dispatcher_.search_pool()
                         : (cost_.is_small ? dispatcher_.ruling_pool() : dispatcher_.batch_pool());
  WorkerPool::Job job{
      .urgent = is_ruling && rung != Rung::kFullSearch,
      .bytes =
          cost_.bytes + SearchMemory(cost_.shape.defers_slow ? kNodesAtOnce : Allowance(rung)),
      .run = [this, self = shared_from_this(),
              rung](const std::atomic<bool>& give_way) { Run(rung, &give_way); },
      .abandoned = [this] { return Cancelled(); }};
  trace_.Queued(pool.name());
  if (admitted) {
    pool.Submit(std::move(job));
  } else if (!pool.TrySubmit(std::move(job))) {
    Finish(QueueIsFull());
  }
}

void UnaryExchange::Run(Rung rung, const std::atomic<bool>* give_way) {
  trace_.Dequeued();
  Call call(dispatcher_.options().limits, dispatcher_.keys());
  call.nodes_left = Allowance(rung);
  call.is_trial = call.nodes_left < call.limits.call_nodes;
  call.marks_items = method_.is_batch && trace_.on();
  if (give_way != nullptr) call.should_stop = [this, give_way] { return *give_way || Cancelled(); };
  std::string answer;
  const absl::Status status = call.Cancelled()
                                  ? CallCancelled()
                                  : AnswerCall(method_, request_, cost_.shape, call, answer, arrival_.format);
  trace_.Ran(call);
  if (absl::IsCancelled(status) && !Cancelled()) {
    Enqueue(rung, /*admitted=*/true);  // It gave way.
    return;
  }
  if (call.is_trial && call.ran_out_of_nodes) {
    const bool urgent = rung == Rung::kShort && method_.work == Method::Work::kRuling;
    Enqueue(
        rung == Rung::kAtOnce ? Rung::kShort : (urgent ? Rung::kUrgentSearch : Rung::kFullSearch),
        /*admitted=*/false);
    return;
  }
  if (status.ok() && call.marks_items) trace_.AddItems(method_, request_, call);
  std::string().swap(request_);
  if (!status.ok()) {
    Finish(status);
  } else if (!Hold(answer.size())) {
    Finish(NoRoom());
  } else {
    dispatcher_.metrics().Add(call);
    trace_.Add(call);
    Finish(status, std::move(answer));
  }
}

}  // namespace arbiter
