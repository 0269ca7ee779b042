#ifndef SERVICE_DISPATCH_EXCHANGE_H_
#define SERVICE_DISPATCH_EXCHANGE_H_

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/functional/function_ref.h"
#include "service/api/methods.h"
#include "service/dispatch/budget.h"
#include "service/dispatch/call_trace.h"
#include "service/dispatch/caller.h"
#include "service/dispatch/metrics.h"
#include "service/dispatch/worker_pool.h"

namespace arbiter {

class Dispatcher;

// One call, from its arrival until the transport has let go of it. This part keeps the books and
// watches for a caller who stalls; a subclass decides what to do with the messages.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  Exchange(Dispatcher& dispatcher, const Method& method, Caller& caller, Arrival arrival);
  virtual ~Exchange();

  // For the transport. `take` gives the message's bytes, and is called only if there is room.
  void Start();
  void OnMessage(size_t size, bool compressed, absl::FunctionRef<std::string()> take);
  // For a transport that knows how much of the message it holds, and how large that is said to be.
  // False if the call is ending instead.
  bool OnArriving(size_t held, size_t expected);
  // Instead of `OnMessage`, if what came breaks the transport's own rules.
  void OnUnreadable(const absl::Status& status);
  void OnInputEnded();
  void OnWritten(bool ok);
  void OnClosed();

 protected:
  virtual void Received(std::string message, bool compressed) = 0;
  virtual void InputEnded() = 0;
  virtual void Written() {}

  void Read();
  void Write(std::string message);
  // Nothing of this object may be used after it.
  void Finish(absl::Status status, std::optional<std::string> message = std::nullopt);

  // Says how much the call now holds. If that fails, finish with `NoRoom`.
  [[nodiscard]] bool Hold(size_t bytes);
  // The same for a request that no work has gone into, which gets only its caller's share.
  [[nodiscard]] bool HoldRequest(size_t bytes);
  static absl::Status NoRoom();
  CallerId caller_id();
  // Has `job` run for this caller, with this object kept alive. If it `may_be_shed`, the call may
  // be finished instead, even before this returns.
  void Submit(WorkerPool& pool, Job job, bool may_be_shed);
  // A message, inflated and in binary. It takes up to `DecodingBytes` meanwhile.
  absl::StatusOr<std::string> Decode(std::string message, bool compressed) const;
  int64_t DecodingBytes(size_t size, bool compressed) const;
  bool Cancelled() const { return caller_->Cancelled(); }
  // The same, for a job to ask as it goes. Other threads may get a turn first.
  bool ShouldStop() {
    courtesy_.Show();
    return Cancelled();
  }

  Dispatcher& dispatcher_;
  const Method& method_;
  const Arrival arrival_;
  CallTrace trace_;

 private:
  friend class Dispatcher;
  enum class State : uint8_t { kWorking, kReading, kWriting, kFinishing, kClosed };

  // For the dispatcher's sweep: whether the caller has kept the call waiting since before `limit`.
  bool StalledSince(Instant limit) const {
    return waiting_since_.load(std::memory_order_relaxed) < limit;
  }
  // Ends the call with `status` if that is still so.
  void Expire(Instant limit, const absl::Status& status);

  bool Leave(State state);
  void Enter(State state);
  bool Hold(size_t bytes, Novelty novelty);
  absl::Status Account(absl::Status status);
  void LogCall(std::string_view level, std::string_view message, const absl::Status& status,
               Instant end) const;

  Caller* caller_;
  const MethodMetrics& metrics_;
  const Instant start_;
  Lease lease_;
  std::optional<CallerId> caller_id_;  // Small calls never need it.
  std::optional<Novelty> novelty_;     // Among the large calls, once this is one.
  Courtesy courtesy_;
  Instant::duration queued_for_{};
  std::mutex mutex_;
  std::atomic<State> state_ = State::kWorking;
  std::atomic<Instant> waiting_since_ = Instant::max();
  std::atomic<bool> has_message_ = false;
  std::list<std::shared_ptr<Exchange>>::iterator place_;  // In the dispatcher's list.
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_EXCHANGE_H_
