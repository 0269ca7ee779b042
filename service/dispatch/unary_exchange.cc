#include "service/dispatch/unary_exchange.h"

#include <algorithm>
#include <utility>

#include "core/winnability/winnability.h"
#include "service/api/errors.h"
#include "service/dispatch/dispatcher.h"
#include "service/dispatch/inflate.h"

namespace arbiter {
namespace {

constexpr int64_t kNodesOnRulingPool = 20'000;
constexpr int64_t kWorkOnRulingPool = 150'000;  // Enough for a client's largest batch of moves.
constexpr int64_t kShortNodes = 100'000;
// What is inflated, and what is read as JSON, on a transport's thread.
constexpr size_t kInflatedAtOnce = 16 << 10;
constexpr size_t kDecodedAtOnce = 2 << 10;
constexpr size_t kDecodedOnRulingPool = 128 << 10;

}  // namespace

void UnaryExchange::InputEnded() { Finish(Missing("request", "the call ended without one")); }

void UnaryExchange::Received(std::string message, bool compressed) {
  request_ = std::move(message);
  if (compressed && request_.size() <= kDecodedAtOnce) {
    const size_t most =
        std::min(kInflatedAtOnce, MostRequestBytes(arrival_.format, dispatcher_.options().limits));
    if (absl::StatusOr<std::string> plain = Inflate(request_, most); plain.ok()) {
      request_ = *std::move(plain);
      compressed = false;
    }
  }
  if (!compressed && arrival_.format == Format::kBinary) {
    Admit();
  } else if (!compressed && request_.size() <= kDecodedAtOnce) {
    DecodeAndAdmit(compressed);
  } else {
    DecodeOnAPool(compressed);
  }
}

void UnaryExchange::DecodeOnAPool(bool compressed) {
  const bool is_short = !compressed && request_.size() <= kDecodedOnRulingPool;
  const auto run = [this, compressed](const std::atomic<bool>& /*give_way*/) {
    DecodeAndAdmit(compressed);
  };
  Submit(is_short ? dispatcher_.ruling_pool() : dispatcher_.batch_pool(),
         {.bytes = DecodingBytes(request_.size(), compressed), .run = run}, /*may_be_shed=*/true);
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
      HoldRequest(request_.capacity())
          ? CostOf(method_, request_, arrival_.format, dispatcher_.options().limits)
          : NoRoom();
  if (!cost.ok()) {
    Finish(cost.status());
    return;
  }
  cost_ = *cost;
  if (!is_ruling()) {
    Enqueue(Rung::kShortSearch, /*may_be_shed=*/true);
  } else if (cost_.is_tiny) {
    Run(Rung::kAtOnce, nullptr);
  } else {
    Enqueue(cost_.is_small ? Rung::kRulingPool : Rung::kBatchPool, /*may_be_shed=*/true);
  }
}

int64_t UnaryExchange::NodesOn(Rung rung) const {
  const Limits& limits = dispatcher_.options().limits;
  const int64_t promised = cost_.shape.defers_slow ? cost_.shape.items * kNodesAtOnce : 0;
  switch (rung) {
    case Rung::kAtOnce:
      return kNodesAtOnce;
    case Rung::kRulingPool:
      return std::max(kNodesOnRulingPool, promised);
    case Rung::kBatchPool:
    case Rung::kShortSearch:
      return std::max(kShortNodes, promised);
    case Rung::kDefaultSearch:
      return std::min(limits.default_nodes, limits.call_nodes) * 2 + kShortNodes;
    case Rung::kFullSearch:
      break;
  }
  return limits.call_nodes;
}

UnaryExchange::Rung UnaryExchange::After(Rung rung, const Call& call) const {
  switch (rung) {
    case Rung::kAtOnce:
      return Rung::kRulingPool;
    case Rung::kRulingPool:
      return call.ran_out_of_work ? Rung::kBatchPool : Rung::kShortSearch;
    case Rung::kBatchPool:
    case Rung::kShortSearch:
      return is_ruling() ? Rung::kDefaultSearch : Rung::kFullSearch;
    default:
      return Rung::kFullSearch;
  }
}

void UnaryExchange::Enqueue(Rung rung, bool may_be_shed) {
  WorkerPool* pool = &dispatcher_.search_pool();
  if (rung == Rung::kRulingPool) pool = &dispatcher_.ruling_pool();
  if (rung == Rung::kBatchPool) pool = &dispatcher_.batch_pool();
  const int64_t nodes = std::min(cost_.shape.defers_slow ? kNodesAtOnce : NodesOn(rung),
                                 dispatcher_.options().limits.call_nodes);
  Submit(*pool,
         {.urgent = is_ruling() && (rung == Rung::kShortSearch || rung == Rung::kDefaultSearch),
          .bytes = cost_.bytes + SearchMemory(nodes),
          .run = [this, rung](const std::atomic<bool>& give_way) { Run(rung, &give_way); }},
         may_be_shed);
}

void UnaryExchange::Run(Rung rung, const std::atomic<bool>* give_way) {
  Call call(dispatcher_.options().limits, dispatcher_.keys());
  call.nodes_left = std::min(NodesOn(rung), call.limits.call_nodes);
  call.is_trial = call.nodes_left < call.limits.call_nodes;
  if (rung == Rung::kAtOnce) call.work_left = kWorkAtOnce;
  if (rung == Rung::kRulingPool) call.work_left = kWorkOnRulingPool;
  call.marks_items = method_.is_batch && trace_.on();
  if (give_way != nullptr)
    call.should_stop = [this, give_way] { return *give_way || ShouldStop(); };
  std::string answer;
  const absl::Status status =
      call.Cancelled() ? CallCancelled()
                       : AnswerCall(method_, request_, cost_.shape, call, answer, arrival_.format);
  trace_.Ran(call);
  if (absl::IsCancelled(status) && !Cancelled()) {
    Enqueue(rung, /*may_be_shed=*/false);  // It gave way.
    return;
  }
  if (call.ran_out_of_work || (call.is_trial && call.ran_out_of_nodes)) {
    Enqueue(After(rung, call), /*may_be_shed=*/true);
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
