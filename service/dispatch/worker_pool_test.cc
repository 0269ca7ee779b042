#include "service/dispatch/worker_pool.h"

#include <future>
#include <latch>

#include "gtest/gtest.h"

namespace arbiter {
namespace {

// Connection 12 is party 1's second.
CallerId Connection(uint64_t number) { return {number / 10, number}; }

Job JobThat(std::function<void()> does, uint64_t connection = 11, int64_t bytes = 0) {
  return {.caller = Connection(connection),
          .bytes = bytes,
          .run = [does = std::move(does)](const std::atomic<bool>& /*give_way*/) { does(); }};
}

// Keeps threads busy until it is gone.
class Blocker {
 public:
  ~Blocker() { release_.set_value(); }

  // Returns once the job has started.
  void Occupy(WorkerPool& pool, uint64_t connection, int64_t bytes = 0) {
    const auto started = std::make_shared<std::promise<void>>();
    pool.Submit(JobThat(
        [started, released = released_] {
          started->set_value();
          released.wait();
        },
        connection, bytes));
    started->get_future().wait();
  }

 private:
  std::promise<void> release_;
  std::shared_future<void> released_ = release_.get_future();
};

TEST(WorkerPoolTest, ANewConnectionAndThenANewPartyStillGetAThread) {
  WorkerPool pool({.threads = 1});
  Blocker blocker;
  blocker.Occupy(pool, 11);
  pool.Submit(JobThat([] {}, 11));
  blocker.Occupy(pool, 12);
  pool.Submit(JobThat([] {}, 13));
  blocker.Occupy(pool, 21);
  EXPECT_EQ(pool.queued(), 2);
}

TEST(WorkerPoolTest, ASmallJobRunsBesideOneThatIsLargerThanThePool) {
  WorkerPool pool({.threads = 2, .bytes = 60});
  Blocker blocker;
  blocker.Occupy(pool, 11, 1000);
  pool.Submit(JobThat([] {}, 21, 1000));
  blocker.Occupy(pool, 31, 10);
  EXPECT_EQ(pool.queued(), 1);
}

TEST(WorkerPoolTest, AFullQueueShedsFromWhoeverHasMost) {
  std::vector<uint64_t> shed;
  WorkerPool pool({.threads = 1, .max_jobs = 4});
  Blocker blocker;
  for (const uint64_t connection : {91, 81, 71}) blocker.Occupy(pool, connection);
  for (const uint64_t connection : {11, 11, 11, 11, 11, 12, 21, 22, 23}) {
    Job job = JobThat([] {}, connection);
    job.shed = [&shed, connection] { shed.push_back(connection); };
    pool.Submit(std::move(job));
  }
  EXPECT_EQ(shed, (std::vector<uint64_t>{11, 11, 11, 11, 23}));
}

TEST(FairQueueTest, PartiesTakeTurnsHoweverManyConnectionsEachHas) {
  FairQueue queue;
  for (const uint64_t connection : {11, 11, 12, 13, 21, 21})
    queue.Add({.caller = Connection(connection)});
  std::vector<uint64_t> order;
  while (!queue.waiting().empty()) {
    const auto next = queue.Best([](const FairQueue::Entry&) { return true; });
    order.push_back(next->job.caller.connection);
    queue.Start(next);
    next->started -= std::chrono::hours(next->job.caller.party == 1 ? 2 : 3);
    queue.Finish(next);
  }
  EXPECT_EQ(order, (std::vector<uint64_t>{11, 21, 12, 21, 13, 11}));
}

TEST(WorkerPoolTest, RunningJobsNeverPassTheirMemoryAndAllAreRun) {
  std::atomic<int> held = 0;
  std::atomic<int> done = 0;
  {
    WorkerPool pool({.threads = 4, .urgent_threads = 1, .bytes = 120});
    for (int i = 0; i < 500; ++i) {
      const int bytes = 10 + i % 7 * 15;
      Job job = JobThat(
          [&, bytes] {
            EXPECT_LE(held += bytes, 120);
            std::this_thread::yield();
            held -= bytes;
            ++done;
          },
          i % 33, bytes);
      job.urgent = i % 5 == 0;
      pool.Submit(std::move(job));
    }
  }
  EXPECT_EQ(done, 500);
}

}  // namespace
}  // namespace arbiter
