// Jobs waiting for a thread, in the order that gives each caller an equal share of the threads'
// time. Not thread-safe.

#ifndef SERVICE_DISPATCH_FAIR_QUEUE_H_
#define SERVICE_DISPATCH_FAIR_QUEUE_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <map>

#include "absl/functional/function_ref.h"
#include "service/dispatch/caller_id.h"

namespace arbiter {

struct Job {
  CallerId caller;
  bool urgent = false;  // Others are asked to give way if it needs their memory.
  int64_t bytes = 0;    // Held while it runs.
  std::function<void(const std::atomic<bool>& give_way)> run;
  // Called instead of `run` if there is no place for it. Without this it always gets one, so such
  // jobs must be bounded elsewhere.
  std::function<void()> shed;
  std::function<bool()> abandoned;  // Then `run` must return at once. May be empty.
};

class FairQueue {
 public:
  using Clock = std::chrono::steady_clock;

  // Of a party or a connection. It is kept only while that has jobs.
  struct Account {
    int waiting = 0, running = 0;
    Clock::duration served{};
    Clock::duration
        newcomers_start{};  // Of a party: what its next new connection counts as served.
  };
  struct Entry {
    Novelty novelty() const { return NoveltyOf(party->running, connection->running); }

    Job job;
    Account* party;
    Account* connection;
    Clock::time_point queued = Clock::now();
    Clock::time_point started;
    Clock::time_point passed_over;  // When it first had to wait for memory, if it has.
    std::atomic<bool> give_way = false;
  };
  using Entries = std::list<Entry>;

  Entries::iterator Add(Job job);
  // Whom to drop from a queue that `newest` has overfilled: the last job of whoever has the most,
  // which may be `newest` itself.
  Entries::iterator Excess(Entries::iterator newest);
  Job Remove(Entries::iterator waiting);

  // The most deserving of the waiting jobs that are `eligible`, or `waiting().end()`.
  Entries::iterator Best(absl::FunctionRef<bool(const Entry&)> eligible);
  // The entry moves to `running`, until `Finish`.
  void Start(Entries::iterator waiting);
  void Finish(Entries::iterator running);

  Entries& waiting() { return waiting_; }
  const Entries& waiting() const { return waiting_; }
  Entries& running() { return running_; }  // Oldest first.

 private:
  void CloseIdleAccounts(const Entry& entry);

  Entries waiting_, running_;
  std::map<uint64_t, Account> parties_, connections_;
  Clock::duration newcomers_start_{};  // So that having been away earns nothing.
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_FAIR_QUEUE_H_
