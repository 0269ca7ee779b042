// What the kernel's scheduler is told of each thread. Where that is forbidden, or the kernel is too
// old, everything still works.

#ifndef SERVICE_DISPATCH_PRIORITY_H_
#define SERVICE_DISPATCH_PRIORITY_H_

#include <chrono>
#include <cstdint>

namespace arbiter {

enum class Priority : uint8_t {
  kPrompt,  // It works in short turns, and so takes over the processor as soon as it wakes.
  kNormal,
  // About a tenth of a normal thread's share. Nothing may be lower. On a busy processor the
  // kernel's idle class can stop a thread for a second, and with it whoever needs a lock that it
  // holds, if only malloc's.
  kLow,
};

// Threads that this one starts inherit it. A thread cannot rise again from the last.
void SetPriorityOfThisThread(Priority priority);

// Lets other threads run every so often, during long work. The kernel would often leave one that
// has woken waiting until its next tick, which is milliseconds away.
class Courtesy {
 public:
  // Call it often. It is cheap.
  void Show();

 private:
  static constexpr std::chrono::microseconds kTurn{300};

  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + 3 * kTurn;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_PRIORITY_H_
