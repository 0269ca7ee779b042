#include "service/dispatch/priority.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

namespace arbiter {
namespace {

// The kernel's `sched_attr`, which older C libraries lack.
struct SchedulingAttributes {
  uint32_t size = sizeof(SchedulingAttributes);
  uint32_t policy = SCHED_OTHER;
  uint64_t flags = 0;
  int32_t niceness = 0;
  uint32_t realtime_priority = 0;
  uint64_t turn_nanoseconds = 0;  // Since Linux 6.12; 0 for the default.
  uint64_t deadline = 0, period = 0;
};

}  // namespace

void SetPriorityOfThisThread(Priority priority) {
  SchedulingAttributes attributes{.niceness = getpriority(PRIO_PROCESS, 0)};
  if (priority == Priority::kPrompt) attributes.turn_nanoseconds = 100'000;
  if (priority == Priority::kLow) attributes.niceness = std::min(attributes.niceness + 10, 19);
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

void Courtesy::Show() {
  if (std::chrono::steady_clock::now() < next_) return;
  std::this_thread::yield();
  next_ = std::chrono::steady_clock::now() + kTurn;
}

}  // namespace arbiter
