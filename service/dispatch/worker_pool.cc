#include "service/dispatch/worker_pool.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace arbiter {

WorkerPool::WorkerPool(Options options)
    : options_(std::move(options)), urgent_{options_.urgent_threads}, ordinary_{options_.threads} {
  for (Crew* crew : {&urgent_, &ordinary_}) {
    const Priority priority = crew == &urgent_ ? Priority::kNormal : options_.priority;
    for (int i = 0; crew->threads > 0 && i < crew->threads + kNovelties - 1; ++i)
      threads_.emplace_back([this, crew, priority] { Work(*crew, priority); });
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    Wake();
  }
  for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::Submit(Job job) {
  job.bytes = std::min(job.bytes, options_.bytes / 6 * 5);
  FairQueue& queue = (job.urgent ? urgent_ : ordinary_).queue;
  Job excess;
  {
    const std::scoped_lock lock(mutex_);
    const Place place = queue.Add(std::move(job));
    if (place->job.shed && queue.waiting().size() > options_.max_jobs)
      excess = queue.Remove(queue.Excess(place));
    Wake();
  }
  if (excess.shed) excess.shed();
}

std::optional<WorkerPool::Place> WorkerPool::Deserving(Crew& crew, int64_t most_bytes) {
  const int spares_in_use = static_cast<int>(crew.queue.running().size()) - crew.threads;
  const Place best = crew.queue.Best([&](const FairQueue::Entry& entry) {
    return spares_in_use < static_cast<int>(entry.novelty()) && entry.job.bytes <= most_bytes;
  });
  return best == crew.queue.waiting().end() ? std::nullopt : std::optional(best);
}

std::optional<WorkerPool::Place> WorkerPool::Next(Crew& crew) {
  const int64_t room = options_.bytes - used_;
  if (&crew == &ordinary_ && Deserving(urgent_, options_.bytes)) return std::nullopt;
  const std::optional<Place> first = Deserving(crew, options_.bytes);
  if (!first || (*first)->job.bytes <= room) return first;
  if (&crew == &urgent_) MakeWayFor((*first)->job);
  // Smaller jobs may pass it only while one that it found running is still there, so its turn
  // comes.
  FairQueue::Clock::time_point& since = (*first)->passed_over;
  if (since == FairQueue::Clock::time_point()) since = FairQueue::Clock::now();
  const FairQueue::Entries& running = crew.queue.running();
  return !running.empty() && running.front().started < since ? Deserving(crew, room) : std::nullopt;
}

void WorkerPool::MakeWayFor(const Job& urgent) {
  int64_t staying = used_;
  for (const FairQueue::Entry& entry : ordinary_.queue.running())
    staying -= entry.give_way ? entry.job.bytes : 0;
  for (FairQueue::Entry& entry : std::views::reverse(ordinary_.queue.running())) {
    if (staying + urgent.bytes <= options_.bytes) return;
    if (!entry.give_way.exchange(true)) staying -= entry.job.bytes;
  }
}

bool WorkerPool::IsDone() {
  return closing_ && std::ranges::all_of(std::array{&urgent_, &ordinary_}, [](Crew* crew) {
           return crew->queue.waiting().empty() && crew->queue.running().empty();
         });
}

void WorkerPool::Wake() {
  for (Crew* crew : {&urgent_, &ordinary_}) {
    if (IsDone() || Next(*crew)) crew->ready.notify_one();
  }
}

void WorkerPool::FlushAbandoned() {
  std::vector<Job> flushed;
  {
    const std::scoped_lock lock(mutex_);
    for (FairQueue* queue : {&urgent_.queue, &ordinary_.queue}) {
      for (auto next = queue->waiting().begin(); next != queue->waiting().end();) {
        const Place each = next++;
        if (each->job.abandoned && each->job.abandoned()) flushed.push_back(queue->Remove(each));
      }
    }
    Wake();
  }
  const std::atomic<bool> give_way = false;
  for (const Job& job : flushed) job.run(give_way);
}

size_t WorkerPool::queued() const {
  const std::scoped_lock lock(mutex_);
  return urgent_.queue.waiting().size() + ordinary_.queue.waiting().size();
}

int64_t WorkerPool::bytes_in_use() const {
  const std::scoped_lock lock(mutex_);
  return used_;
}

void WorkerPool::Work(Crew& crew, Priority priority) {
  SetPriorityOfThisThread(priority);
  std::unique_lock lock(mutex_);
  while (true) {
    std::optional<Place> next;
    crew.ready.wait(lock, [&] { return (next = Next(crew)) || IsDone(); });
    if (!next) return Wake();
    FairQueue::Entry& entry = **next;
    crew.queue.Start(*next);
    used_ += entry.job.bytes;
    Wake();
    {
      const Job job = std::move(entry.job);  // What it holds on to is let go without the lock.
      entry.job = {.caller = job.caller, .bytes = job.bytes};
      lock.unlock();
      if (options_.note_wait)
        options_.note_wait(std::chrono::duration<double>(entry.started - entry.queued).count());
      job.run(entry.give_way);
    }
    lock.lock();
    used_ -= entry.job.bytes;
    crew.queue.Finish(*next);
    if (!Next(crew)) Wake();  // Otherwise this thread takes that job, and wakes others then.
  }
}

}  // namespace arbiter
