#include "service/dispatch/dispatcher.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "service/api/errors.h"
#include "service/dispatch/log.h"
#include "service/dispatch/log_writer.h"
#include "service/dispatch/review_exchange.h"
#include "service/dispatch/unary_exchange.h"

namespace arbiter {
namespace {

constexpr std::chrono::milliseconds kTick(10);
constexpr int kTicksInASweep = 10;
// A caller who keeps a call waiting for longer than this may lose it to another's need.
constexpr std::chrono::seconds kPatience(1);
// A client buffers megabytes of a review's answers, and asks for more only when it has used up much
// of that. So a steady reader can look idle for minutes.
constexpr int kIdleTimeoutsForAReader = 20;

}  // namespace

void ConnectionCounts::NoteFailure(int error) {
  ++failures;
  const auto now = std::chrono::steady_clock::now();
  auto next = next_complaint.load();
  if (now >= next && next_complaint.compare_exchange_strong(next, now + std::chrono::seconds(10)))
    Log("error", "cannot accept connections", {{"cause", std::generic_category().message(error)}});
}

Dispatcher::Dispatcher(const DispatchOptions& options, std::function<const Keyring&()> keys,
                       std::function<int64_t()> heap, Tracer* tracer)
    : options_(options),
      shares_(options.memory_bytes),
      keys_(std::move(keys)),
      heap_(std::move(heap)),
      tracer_(tracer),
      heap_at_start_(heap_()),
      held_(shares_.held),
      search_pool_(Completed({.name = "search",
                              .threads = options.search_threads,
                              .urgent_threads = 1,
                              .priority = Priority::kLow,
                              .bytes = shares_.search})),
      ruling_pool_(
          Completed({.name = "ruling", .threads = options.batch_threads, .bytes = shares_.ruling})),
      batch_pool_(Completed({.name = "batch",
                             .threads = options.batch_threads,
                             .priority = Priority::kLow,
                             .bytes = shares_.batch})),
      sweeper_([this] { KeepSweeping(); }) {}

WorkerPool::Options Dispatcher::Completed(WorkerPool::Options pool) {
  pool.max_jobs = options_.max_queue;
  pool.note_wait = [&waits = metrics_.AddQueue(pool.name)](double seconds) {
    waits.Observe(seconds);
  };
  return pool;
}

Dispatcher::~Dispatcher() {
  {
    std::unique_lock lock(mutex_);
    // A transport may report its last calls closed a moment after it has stopped.
    while (!open_.empty()) wake_.wait_for(lock, std::chrono::milliseconds(1));
    closing_ = true;
  }
  wake_.notify_all();
  sweeper_.join();
}

Exchange& Dispatcher::Open(const Method& method, Caller& caller, Arrival arrival) {
  std::list<std::shared_ptr<Exchange>> node(1);
  if (method.work == Method::Work::kReview) {
    node.front() = std::make_shared<ReviewExchange>(*this, method, caller, std::move(arrival));
  } else {
    node.front() = std::make_shared<UnaryExchange>(*this, method, caller, std::move(arrival));
  }
  Exchange& exchange = *node.front();
  exchange.place_ = node.begin();
  const std::scoped_lock lock(mutex_);
  open_.splice(open_.end(), node);
  return exchange;
}

void Dispatcher::Forget(Exchange& exchange) {
  const auto place = exchange.place_;
  std::shared_ptr<Exchange> last;
  std::unique_lock lock(mutex_);
  last = std::move(*place);
  lock.unlock();
  last.reset();  // Its lease goes while it is still listed, and so while this object exists.
  lock.lock();
  open_.erase(place);
}

bool Dispatcher::TakeReviewPlace(CallerId caller) {
  // A review cannot be retried, so no place is taken back. Those who have few get spare ones.
  const int most = options_.max_review_streams;
  const Novelty novelty = reviewers_.Add(caller);
  int64_t halves = novelty == Novelty::kNewConnection ? 3 : 2;
  if (reviewers_.IsWithinShare(caller, most)) halves = 4;
  if (novelty == Novelty::kNewParty) halves = 5;
  if (++review_streams_ <= most * halves / 2) return true;
  ReleaseReviewPlace(caller);
  short_of_places_ = true;
  return false;
}

void Dispatcher::ReleaseReviewPlace(CallerId caller) {
  --review_streams_;
  reviewers_.Remove(caller);
}

void Dispatcher::WatchTransport(std::function<void(double)> watcher) {
  const std::scoped_lock lock(watcher_mutex_);
  watcher_ = std::move(watcher);
}

void Dispatcher::KeepSweeping() {
  std::unique_lock lock(mutex_);
  for (int64_t tick = 0; !wake_.wait_for(lock, kTick, [this] { return closing_; }); ++tick) {
    lock.unlock();
    const double load =
        static_cast<double>(TransportBytes()) / static_cast<double>(shares_.transport);
    ShedUploads(load > 1);
    if (const std::scoped_lock watching(watcher_mutex_); watcher_) watcher_(load);
    if (tick % kTicksInASweep == 0) Sweep();
    lock.lock();
  }
}

std::vector<std::shared_ptr<Exchange>> Dispatcher::StalledSince(Exchange::Instant limit) const {
  std::vector<std::shared_ptr<Exchange>> stalled;
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(open_, std::back_inserter(stalled),
                       [limit](const auto& each) { return each && each->StalledSince(limit); });
  return stalled;
}

int64_t Dispatcher::TransportBytes() const {
  return std::max<int64_t>(heap_() - heap_at_start_ - held_.used() - connections_.idle_bytes, 0);
}

void Dispatcher::ShedUploads(bool over_share) {
  if (!over_share) {
    uploads_to_shed_ = 1;
    return;
  }
  const Exchange::Instant limit = std::chrono::steady_clock::now() - kTick / 2;
  std::vector<std::shared_ptr<Exchange>> uploads = StalledSince(limit);
  std::erase_if(uploads,
                [](const auto& each) { return each->state_ != Exchange::State::kReading; });
  // A review under way goes last, as it cannot be retried. Each tick that does not help sheds more.
  const auto reviews =
      std::ranges::stable_partition(uploads, [](const auto& each) { return !each->has_message_; });
  const size_t most = uploads.size() - (uploads_to_shed_ < 16 ? reviews.size() : 0);
  for (size_t i = 0; i < std::min(uploads_to_shed_, most); ++i)
    uploads[i]->Expire(limit, Exchange::NoRoom());
  uploads_to_shed_ = std::min<size_t>(4 * uploads_to_shed_, 1 << 20);
}

void Dispatcher::Sweep() {
  const Exchange::Instant now = std::chrono::steady_clock::now();
  const Exchange::Instant idle = now - absl::ToChronoNanoseconds(options_.idle_timeout);
  const Exchange::Instant slow = std::max(now - kPatience, idle);
  const bool short_of_room = short_of_room_.exchange(false);
  const bool short_of_places = short_of_places_.exchange(false);
  for (const std::shared_ptr<Exchange>& exchange : StalledSince(slow)) {
    const bool spared = exchange->state_ == Exchange::State::kWriting && !short_of_places &&
                        !exchange->StalledSince(now - kIdleTimeoutsForAReader * (now - idle));
    if (exchange->StalledSince(idle) && !spared) {
      exchange->Expire(idle,
                       WithReason(absl::DeadlineExceededError(
                                      "the caller sent nothing for too long (--idle_timeout)"),
                                  reasons::kIdle));
    } else if (short_of_room &&
               !(exchange->state_ == Exchange::State::kReading && exchange->has_message_)) {
      exchange->Expire(slow, Exchange::NoRoom());
    }
  }
  for (WorkerPool* pool : {&search_pool_, &ruling_pool_, &batch_pool_}) pool->FlushAbandoned();
}

std::vector<prometheus::MetricFamily> Dispatcher::CollectMetrics() const {
  constexpr auto kGauge = prometheus::MetricType::Gauge;
  constexpr auto kCounter = prometheus::MetricType::Counter;
  const auto depth = [](const WorkerPool& pool) {
    return Sample(static_cast<int64_t>(pool.queued()), {{"pool", std::string(pool.name())}});
  };
  const auto share = [](int64_t bytes, const char* name) {
    return Sample(bytes, {{"share", name}});
  };
  std::vector<prometheus::MetricFamily> families = metrics_.registry().Collect();
  families.insert(
      families.end(),
      {{"arbiter_calls_in_flight",
        "Calls arriving, queued or running.",
        kGauge,
        {Sample(in_flight_)}},
       {"arbiter_calls_shed_total", "Calls refused for overload.", kCounter, {Sample(shed_)}},
       {"arbiter_calls_stalled_total",
        "Calls ended because their caller stopped sending or reading.",
        kCounter,
        {Sample(stalled_)}},
       {"arbiter_connections", "Connections open.", kGauge, {Sample(connections_.open)}},
       {"arbiter_connections_shed_total",
        "Connections refused past --max_connections, or dropped for flooding.",
        kCounter,
        {Sample(connections_.refused, {{"cause", "limit"}}),
         Sample(connections_.dropped, {{"cause", "flood"}})}},
       {"arbiter_accept_failures_total",
        "Tries to accept a connection that failed, as for want of file descriptors.",
        kCounter,
        {Sample(connections_.failures)}},
       {"arbiter_log_lines_dropped_total",
        "Lines that standard error did not take.",
        kCounter,
        {Sample(LogWriter::Get().dropped())}},
       {"arbiter_queue_depth",
        "Calls waiting for a thread.",
        kGauge,
        {depth(ruling_pool_), depth(batch_pool_), depth(search_pool_)}},
       {"arbiter_memory_budget_bytes",
        "The shares of --max_memory_bytes.",
        kGauge,
        {share(shares_.transport, "transport"), share(shares_.held, "held"),
         share(shares_.ruling, "ruling"), share(shares_.batch, "batch"),
         share(shares_.search, "search")}},
       {"arbiter_memory_used_bytes",
        "What is set aside from each share. For the transport, an estimate of what it holds.",
        kGauge,
        {share(TransportBytes(), "transport"), share(held_.used(), "held"),
         share(ruling_pool_.bytes_in_use(), "ruling"), share(batch_pool_.bytes_in_use(), "batch"),
         share(search_pool_.bytes_in_use(), "search")}}});
  return families;
}

}  // namespace arbiter
