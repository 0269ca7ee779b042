#include "service/dispatch/exchange.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "service/api/errors.h"
#include "service/dispatch/dispatcher.h"
#include "service/dispatch/inflate.h"
#include "service/dispatch/log.h"

namespace arbiter {
namespace {

// What a call holds besides its messages.
constexpr int64_t kCallBytes = 2 << 10;
// A review has been promised its place, so it may hold more of what is kept for small calls.
constexpr int64_t kSmallCall = 64 << 10;
constexpr int64_t kSmallReview = 512 << 10;

}  // namespace

Exchange::Exchange(Dispatcher& dispatcher, const Method& method, Caller& caller, Arrival arrival)
    : dispatcher_(dispatcher),
      method_(method),
      arrival_(std::move(arrival)),
      caller_(&caller),
      metrics_(dispatcher.metrics().ForMethod(method)),
      start_(std::chrono::steady_clock::now()),
      lease_(dispatcher.held_, method.work == Method::Work::kReview ? kSmallReview : kSmallCall) {
  metrics_.started->Increment();
  ++dispatcher.in_flight_;
}

Exchange::~Exchange() {
  if (novelty_) dispatcher_.large_calls_.Remove(*caller_id_);
}

void Exchange::Start() {
  if (dispatcher_.tracer_ != nullptr)
    trace_.Start(*dispatcher_.tracer_, method_, arrival_.protocol, *caller_);
  if (const std::vector<const Method*>& off = dispatcher_.options().disabled_methods;
      std::ranges::find(off, &method_) != off.end()) {
    Finish(WithReason(absl::UnimplementedError(absl::StrCat(
                          method_.name, " is switched off on this server (--disabled_methods)")),
                      reasons::kMethodDisabled));
  } else if (Hold(0)) {
    Read();
  } else {
    Finish(NoRoom());
  }
}

CallerId Exchange::caller_id() {
  if (!caller_id_) caller_id_ = Identify(*caller_, dispatcher_.options().caller_header);
  return *caller_id_;
}

void Exchange::Submit(WorkerPool& pool, Job job, bool may_be_shed) {
  job.caller = caller_id();
  // So that even one connection's reviews and batches take turns.
  if (method_.work == Method::Work::kReview) job.caller.connection = ~job.caller.connection;
  job.run = [this, self = shared_from_this(), run = std::move(job.run),
             since = std::chrono::steady_clock::now()](const std::atomic<bool>& give_way) {
    queued_for_ += std::chrono::steady_clock::now() - since;
    courtesy_ = {};
    trace_.Dequeued();
    run(give_way);
  };
  job.abandoned = [this] { return Cancelled(); };
  if (may_be_shed) job.shed = [this] { Finish(Overloaded("the queue is full (--max_queue)")); };
  trace_.Queued(pool.name());
  pool.Submit(std::move(job));
}

bool Exchange::Hold(size_t bytes) { return Hold(bytes, Novelty::kNewParty); }

bool Exchange::HoldRequest(size_t bytes) {
  if (!novelty_ && !lease_.is_small(kCallBytes + static_cast<int64_t>(bytes)))
    novelty_ = dispatcher_.large_calls_.Add(caller_id());
  return Hold(bytes, novelty_.value_or(Novelty::kNewParty));
}

bool Exchange::Hold(size_t bytes, Novelty novelty) {
  const bool fits = lease_.Resize(kCallBytes + static_cast<int64_t>(bytes), novelty);
  if (!fits) dispatcher_.short_of_room_ = true;
  return fits;
}

absl::Status Exchange::NoRoom() {
  return Overloaded("the memory budget is used up (--max_memory_bytes)");
}

void Exchange::Enter(State state) {
  state_ = state;
  waiting_since_.store(std::chrono::steady_clock::now(), std::memory_order_relaxed);
}

bool Exchange::Leave(State state) {
  const std::scoped_lock lock(mutex_);
  if (state_ != state) return false;
  state_ = State::kWorking;
  waiting_since_.store(Instant::max(), std::memory_order_relaxed);
  return true;
}

void Exchange::Read() {
  const std::scoped_lock lock(mutex_);
  Enter(State::kReading);
  caller_->Read();
}

void Exchange::Write(std::string message) {
  const std::scoped_lock lock(mutex_);
  Enter(State::kWriting);
  caller_->Write(std::move(message));
}

void Exchange::OnMessage(size_t size, bool compressed, absl::FunctionRef<std::string()> take) {
  if (!Leave(State::kReading)) return;
  metrics_.received->Increment();
  const bool is_under_way = has_message_.exchange(true, std::memory_order_relaxed);
  const Limits& limits = dispatcher_.options().limits;
  if (size > MostRequestBytes(arrival_.format, limits)) {
    Finish(RequestTooLarge(arrival_.format, limits));
  } else if (!(is_under_way ? Hold(size) : HoldRequest(size))) {
    Finish(NoRoom());
  } else {
    Received(take(), compressed);
  }
}

bool Exchange::OnArriving(size_t held, size_t expected) {
  const Limits& limits = dispatcher_.options().limits;
  const bool too_large = expected > MostRequestBytes(arrival_.format, limits);
  if (!too_large && HoldRequest(held)) return state_ == State::kReading;
  if (Leave(State::kReading))
    Finish(too_large ? RequestTooLarge(arrival_.format, limits) : NoRoom());
  return false;
}

void Exchange::OnUnreadable(const absl::Status& status) {
  if (Leave(State::kReading)) Finish(status);
}

absl::StatusOr<std::string> Exchange::Decode(std::string message, bool compressed) const {
  const Limits& limits = dispatcher_.options().limits;
  if (compressed) {
    absl::StatusOr<std::string> plain = Inflate(message, MostRequestBytes(arrival_.format, limits));
    if (absl::IsResourceExhausted(plain.status())) return RequestTooLarge(arrival_.format, limits);
    ARBITER_ASSIGN_OR_RETURN(message, std::move(plain));
  }
  return ToBinary(arrival_.format, std::move(message), arrival_.query, *method_.input, limits);
}

int64_t Exchange::DecodingBytes(size_t size, bool compressed) const {
  const size_t plain =
      compressed ? MostRequestBytes(arrival_.format, dispatcher_.options().limits) : size;
  return static_cast<int64_t>(plain) * (arrival_.format == Format::kBinary ? 2 : 4);
}

void Exchange::OnInputEnded() {
  if (!Leave(State::kReading)) return;
  if (Cancelled()) {
    Finish(CallCancelled());
  } else {
    InputEnded();
  }
}

void Exchange::OnWritten(bool ok) {
  if (!Leave(State::kWriting)) return;
  if (ok) {
    metrics_.sent->Increment();
    Written();
  } else {
    Finish(absl::CancelledError("the caller stopped reading"));
  }
}

void Exchange::LogCall(std::string_view level, std::string_view message, const absl::Status& status,
                       Instant end) const {
  constexpr std::chrono::microseconds kMicro(1);
  const std::string_view traceparent = caller_->Header("traceparent");
  Log(level, message,
      {{"method", method_.name},
       {"code", absl::StatusCodeToString(status.code())},
       {"micros", (end - start_) / kMicro},
       {"queue_micros", queued_for_ / kMicro},
       {"peer", caller_->Peer()},
       {"caller", NameByProxy(*caller_, dispatcher_.options().caller_header).substr(0, 128)},
       {"traceparent", traceparent.substr(0, 128)},
       {"trace_id", trace_.on() ? trace_.span().trace_id() : std::string(TraceIdOf(traceparent))},
       {"span_id", trace_.on() ? trace_.span().span_id() : ""}});
}

absl::Status Exchange::Account(absl::Status status) {
  if (absl::IsCancelled(status) && caller_->PastDeadline())
    status = absl::DeadlineExceededError(status.message());
  const Instant end = std::chrono::steady_clock::now();
  metrics_.Handled(status.code(), std::chrono::duration<double>(end - start_).count());
  if (absl::IsUnavailable(status) && FactsOf(status).reason == reasons::kOverloaded)
    ++dispatcher_.shed_;
  --dispatcher_.in_flight_;
  const DispatchOptions& options = dispatcher_.options();
  if (options.access_log_every > 0 && dispatcher_.finished_++ % options.access_log_every == 0)
    LogCall("info", "call", status, end);
  if (options.slow_call > absl::ZeroDuration() && !method_.is_stream &&
      absl::FromChrono(end - start_) > options.slow_call)
    LogCall("warning", "slow call", status, end);
  trace_.End(status);
  return status;
}

void Exchange::Finish(absl::Status status, std::optional<std::string> message) {
  if (message) metrics_.sent->Increment();
  status = Account(std::move(status));
  {
    const std::scoped_lock lock(mutex_);
    Enter(State::kFinishing);
  }
  caller_->Finish(status, std::move(message));
}

void Exchange::Expire(Instant limit, const absl::Status& status) {
  {
    const std::scoped_lock lock(mutex_);
    if (!StalledSince(limit) || state_ == State::kClosed) return;
    waiting_since_.store(Instant::max(), std::memory_order_relaxed);
    if (state_ != State::kReading || absl::IsDeadlineExceeded(status)) ++dispatcher_.stalled_;
    if (state_ != State::kReading) {
      caller_->Abort();
      return;
    }
    state_ = State::kWorking;
  }
  Finish(status);
}

void Exchange::OnClosed() {
  {
    const std::scoped_lock lock(mutex_);
    state_ = State::kClosed;
  }
  dispatcher_.Forget(*this);
}

}  // namespace arbiter
