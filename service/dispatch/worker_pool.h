// Fixed threads behind fair, bounded queues, for work too long for a transport's own threads.

#ifndef SERVICE_DISPATCH_WORKER_POOL_H_
#define SERVICE_DISPATCH_WORKER_POOL_H_

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

#include "service/dispatch/fair_queue.h"
#include "service/dispatch/priority.h"

namespace arbiter {

class WorkerPool {
 public:
  struct Options {
    std::string_view name;
    // For the callers who have a job running. There is a spare one for each degree of `Novelty`.
    int threads = 1;
    int urgent_threads = 0;                 // Likewise. Without any, no job may be urgent.
    Priority priority = Priority::kNormal;  // Of the threads that are not for urgent jobs.
    size_t max_jobs = 64;                   // Waiting, of the urgent and of the others.
    // For the running jobs together. One counts for five sixths at most, however large it is, so
    // that small ones can run beside it.
    int64_t bytes = 32 << 20;
    std::function<void(double seconds)> note_wait;  // May be empty.
  };

  explicit WorkerPool(Options options);
  // Runs whatever is still queued.
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  // If the queue is full, this job or one of a greedier caller's is shed, on this thread.
  void Submit(Job job);

  // Runs the abandoned jobs on this thread, so that they free their places.
  void FlushAbandoned();

  std::string_view name() const { return options_.name; }
  size_t queued() const;
  int64_t bytes_in_use() const;

 private:
  // The jobs of one urgency, and what their threads wait on.
  struct Crew {
    int threads;
    FairQueue queue;
    std::condition_variable ready;
  };
  using Place = FairQueue::Entries::iterator;

  // These need the lock.
  std::optional<Place> Next(Crew& crew);
  std::optional<Place> Deserving(Crew& crew, int64_t most_bytes);
  void MakeWayFor(const Job& urgent);
  void Wake();
  bool IsDone();

  void Work(Crew& crew, Priority priority);

  const Options options_;
  // The standard library's rather than Abseil's, which TSan cannot see into when prebuilt.
  mutable std::mutex mutex_;
  Crew urgent_, ordinary_;
  int64_t used_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_WORKER_POOL_H_
