#include "service/dispatch/worker_pool.h"

#include <latch>

#include "gtest/gtest.h"

namespace arbiter {
namespace {

WorkerPool::Job JobThat(std::function<void()> does, bool urgent = false, int64_t bytes = 0) {
  return {urgent, bytes,
          [does = std::move(does)](const std::atomic<bool>& /*give_way*/) { does(); }};
}

TEST(WorkerPoolTest, EachPriorityHasItsOwnBoundedQueueAndUrgentJobsGoFirst) {
  std::string order;
  std::latch started(1);
  std::latch release(1);
  {
    WorkerPool pool({.threads = 1, .max_jobs = 1});
    pool.Submit(JobThat([&] {
      started.count_down();
      release.wait();
    }));
    started.wait();
    EXPECT_TRUE(pool.TrySubmit(JobThat([&] { order += 'a'; })));
    EXPECT_FALSE(pool.TrySubmit(JobThat([&] { order += 'b'; })));
    EXPECT_TRUE(pool.TrySubmit(JobThat([&] { order += 'U'; }, /*urgent=*/true)));
    release.count_down();
  }
  EXPECT_EQ(order, "Ua");
}

TEST(WorkerPoolTest, RunningJobsNeverPassTheirMemoryAndAllAreRun) {
  std::atomic<int> held = 0;
  std::atomic<int> done = 0;
  {
    WorkerPool pool({.threads = 4, .bytes = 100, .background = true});
    for (int i = 0; i < 500; ++i) {
      const int bytes = 10 + i % 7 * 15;
      pool.Submit(JobThat(
          [&, bytes] {
            EXPECT_LE(held += bytes, 100);
            std::this_thread::yield();
            held -= bytes;
            ++done;
          },
          i % 5 == 0, bytes));
    }
  }
  EXPECT_EQ(done, 500);
}

}  // namespace
}  // namespace arbiter
