// Fixed threads behind bounded queues, for work too long for a transport's own threads.

#ifndef SERVICE_DISPATCH_WORKER_POOL_H_
#define SERVICE_DISPATCH_WORKER_POOL_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

namespace arbiter {

class WorkerPool {
 public:
  struct Options {
    int threads = 1;
    size_t max_jobs = 64;      // Waiting at each priority, not counting those that run.
    int64_t bytes = 32 << 20;  // For the running jobs together. A larger job runs alone.
    // The threads yield the processor to every other, and urgent jobs get one more that does not.
    bool background = false;
    std::string_view name;
  };

  struct Job {
    bool urgent =
        false;          // It goes before the others, and one that is running is asked to give way.
    int64_t bytes = 0;  // Held while it runs.
    std::function<void(const std::atomic<bool>& give_way)> run;
    std::function<bool()> abandoned;  // Then `run` must return at once. May be empty.
  };

  explicit WorkerPool(const Options& options);
  // Runs whatever is still queued.
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  // False, dropping the job, if its queue is full.
  [[nodiscard]] bool TrySubmit(Job job);
  // For work that was admitted earlier and is bounded elsewhere.
  void Submit(Job job);

  // Runs the abandoned jobs on this thread, so that they free their places.
  void FlushAbandoned();

  std::string_view name() const { return options_.name; }
  size_t queued() const;
  int64_t bytes_in_use() const;

 private:
  struct Running {
    bool urgent;
    int64_t bytes;
    std::atomic<bool> give_way = false;
  };

  // These need the lock.
  void Enqueue(Job job);
  bool Fits(const Job& job) const { return used_ == 0 || used_ + job.bytes <= options_.bytes; }
  void MakeWayForUrgent();
  bool TakeNext(Job& job, bool takes_urgent, bool takes_ordinary);

  void Work(bool background);

  const Options options_;
  // The standard library's rather than Abseil's, which TSan cannot see into when prebuilt.
  mutable std::mutex mutex_;
  std::condition_variable ready_;
  std::deque<Job> urgent_, ordinary_;
  std::list<Running> running_;
  int64_t used_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_WORKER_POOL_H_
