#include "service/dispatch/worker_pool.h"

#include <sched.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace arbiter {

WorkerPool::WorkerPool(const Options& options) : options_(options) {
  threads_.reserve(options.threads + 1);
  for (int i = 0; i < options.threads; ++i)
    threads_.emplace_back([this] { Work(options_.background); });
  if (options.background) threads_.emplace_back([this] { Work(/*background=*/false); });
}

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  ready_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool WorkerPool::TrySubmit(Job job) {
  const std::scoped_lock lock(mutex_);
  if ((job.urgent ? urgent_ : ordinary_).size() >= options_.max_jobs) return false;
  Enqueue(std::move(job));
  return true;
}

void WorkerPool::Submit(Job job) {
  const std::scoped_lock lock(mutex_);
  Enqueue(std::move(job));
}

void WorkerPool::Enqueue(Job job) {
  job.bytes = std::min(job.bytes, options_.bytes);
  (job.urgent ? urgent_ : ordinary_).push_back(std::move(job));
  MakeWayForUrgent();
  if (options_.background) {
    ready_.notify_all();  // Not every thread would take it.
  } else {
    ready_.notify_one();
  }
}

void WorkerPool::MakeWayForUrgent() {
  if (urgent_.empty()) return;
  // What will be in use once those already asked have gone, and then once each further one has.
  int threads = 0;
  int64_t bytes = 0;
  for (const Running& job : running_) {
    threads += job.give_way ? 0 : 1;
    bytes += job.give_way ? 0 : job.bytes;
  }
  for (auto job = running_.rbegin(); job != running_.rend(); ++job) {
    if ((options_.background || threads < options_.threads) &&
        bytes + urgent_.front().bytes <= options_.bytes)
      return;
    if (job->urgent || job->give_way.exchange(true)) continue;
    --threads;
    bytes -= job->bytes;
  }
}

bool WorkerPool::TakeNext(Job& job, bool takes_urgent, bool takes_ordinary) {
  if (!(urgent_.empty() ? takes_ordinary : takes_urgent)) return false;
  // Only ordinary jobs overtake one another, and only when the first has to wait for memory.
  std::deque<Job>& queue = urgent_.empty() ? ordinary_ : urgent_;
  const auto last = urgent_.empty() ? queue.end() : queue.begin() + 1;
  const auto next =
      std::find_if(queue.begin(), last, [this](const Job& each) { return Fits(each); });
  if (next == last) return false;
  job = std::move(*next);
  queue.erase(next);
  return true;
}

void WorkerPool::FlushAbandoned() {
  std::vector<Job> flushed;
  {
    const std::scoped_lock lock(mutex_);
    for (std::deque<Job>* queue : {&urgent_, &ordinary_}) {
      const auto gone = std::stable_partition(queue->begin(), queue->end(), [](const Job& job) {
        return !job.abandoned || !job.abandoned();
      });
      flushed.insert(flushed.end(), std::make_move_iterator(gone),
                     std::make_move_iterator(queue->end()));
      queue->erase(gone, queue->end());
    }
  }
  if (flushed.empty()) return;
  ready_.notify_all();
  const std::atomic<bool> give_way = false;
  for (const Job& job : flushed) job.run(give_way);
}

size_t WorkerPool::queued() const {
  const std::scoped_lock lock(mutex_);
  return urgent_.size() + ordinary_.size();
}

int64_t WorkerPool::bytes_in_use() const {
  const std::scoped_lock lock(mutex_);
  return used_;
}

void WorkerPool::Work(bool background) {
  if (background) {
    const sched_param none{};
    sched_setscheduler(0, SCHED_IDLE, &none);  // Where that is forbidden, the pool still works.
  }
  std::unique_lock lock(mutex_);
  while (true) {
    Job job;
    ready_.wait(lock, [&] {
      return TakeNext(job, !background, background == options_.background) ||
             (closing_ && running_.empty() && urgent_.empty() && ordinary_.empty());
    });
    if (!job.run) return;
    const auto running = running_.emplace(running_.end(), job.urgent, job.bytes);
    used_ += job.bytes;
    MakeWayForUrgent();
    if (job.urgent && !ordinary_.empty()) ready_.notify_all();
    lock.unlock();
    job.run(running->give_way);
    job = {};
    lock.lock();
    used_ -= running->bytes;
    running_.erase(running);
    if (closing_ || !urgent_.empty() || !ordinary_.empty()) ready_.notify_all();
  }
}

}  // namespace arbiter
