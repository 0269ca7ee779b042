// The one place, between every transport and the handlers, for admission, priority, cancellation,
// metrics, logs and spans. A transport opens an `Exchange` for each call and passes its messages
// through.

#ifndef SERVICE_DISPATCH_DISPATCHER_H_
#define SERVICE_DISPATCH_DISPATCHER_H_

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/time/time.h"
#include "prometheus/metric_family.h"
#include "service/dispatch/exchange.h"
#include "service/dispatch/worker_pool.h"

namespace arbiter {

struct DispatchOptions {
  Limits limits;
  int64_t memory_bytes = 160 << 20;
  int batch_threads = 2, search_threads = 2;
  int max_queue = 128;
  int max_review_streams = 8;
  absl::Duration idle_timeout = absl::Seconds(30);
  int access_log_every = 1000;
  absl::Duration slow_call;   // Unary calls that take longer are logged; zero for none.
  std::string caller_header;  // In lower case. See `Identify`.
  std::vector<const Method*> disabled_methods;
};

// What the transports report of their connections.
struct ConnectionCounts {
  void Change(int64_t more_open, int64_t idle_bytes_each) {
    open += more_open;
    idle_bytes += more_open * idle_bytes_each;
  }

  // One is waiting, but cannot be accepted. `error` is the `errno`.
  void NoteFailure(int error);

  std::atomic<int64_t> open = 0, refused = 0, dropped = 0, failures = 0;
  std::atomic<std::chrono::steady_clock::time_point> next_complaint;
  // What they take merely by being open. That is bounded by their number, not by the budget.
  std::atomic<int64_t> idle_bytes = 0;
};

// Thread-safe. Every call must be closed before it is destroyed.
class Dispatcher {
 public:
  // `keys` gives the token keys in force, which must last as long as this. `heap` measures the
  // process's small allocations, which is where transports keep what is arriving. `tracer` may be
  // null.
  Dispatcher(const DispatchOptions& options, std::function<const Keyring&()> keys,
             std::function<int64_t()> heap, Tracer* tracer = nullptr);
  ~Dispatcher();

  // The exchange lasts until its `OnClosed`. Call its `Start` once the caller can reach it.
  Exchange& Open(const Method& method, Caller& caller, Arrival arrival = {});

  // Told, every few milliseconds, how many times over its share the transport is. Above 2, shedding
  // calls has not helped, and it should drop a connection. An empty function ends this.
  void WatchTransport(std::function<void(double load)> watcher);

  ConnectionCounts& connections() { return connections_; }

  std::vector<prometheus::MetricFamily> CollectMetrics() const;
  const DispatchOptions& options() const { return options_; }
  const MemoryShares& shares() const { return shares_; }

  // For the exchanges.
  const Keyring& keys() const { return keys_(); }
  const Metrics& metrics() const { return metrics_; }
  WorkerPool& ruling_pool() { return ruling_pool_; }
  WorkerPool& batch_pool() { return batch_pool_; }
  WorkerPool& search_pool() { return search_pool_; }
  bool TakeReviewPlace(CallerId caller);
  void ReleaseReviewPlace(CallerId caller);

 private:
  friend class Exchange;

  void Forget(Exchange& exchange);
  WorkerPool::Options Completed(WorkerPool::Options pool);
  void KeepSweeping();
  // Ends the calls whose callers have stalled: in time, or sooner if they hold what others need.
  void Sweep();
  // No transport says how much of a request has come, so when they hold more than their share,
  // the requests that have been arriving for longest are shed.
  void ShedUploads(bool over_share);
  int64_t TransportBytes() const;
  std::vector<std::shared_ptr<Exchange>> StalledSince(Exchange::Instant limit) const;

  const DispatchOptions options_;
  const MemoryShares shares_;
  const std::function<const Keyring&()> keys_;
  const std::function<int64_t()> heap_;
  Tracer* const tracer_;
  Metrics metrics_;
  const int64_t heap_at_start_;
  size_t uploads_to_shed_ = 1;
  HeldMemory held_;
  Holders large_calls_, reviewers_;
  ConnectionCounts connections_;
  std::atomic<int64_t> in_flight_ = 0, shed_ = 0, stalled_ = 0, finished_ = 0;
  std::atomic<int> review_streams_ = 0;
  std::atomic<bool> short_of_room_ = false, short_of_places_ = false;  // Since the last sweep.

  std::mutex watcher_mutex_;
  std::function<void(double)> watcher_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::list<std::shared_ptr<Exchange>> open_;  // Oldest first.
  bool closing_ = false;

  // Last, so that their threads end before anything they use. No job is left by then.
  WorkerPool search_pool_, ruling_pool_, batch_pool_;
  std::thread sweeper_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_DISPATCHER_H_
