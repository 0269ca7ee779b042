// The one budget for memory, and how it is shared out.

#ifndef SERVICE_DISPATCH_BUDGET_H_
#define SERVICE_DISPATCH_BUDGET_H_

#include <atomic>
#include <cstdint>
#include <utility>

#include "service/dispatch/caller_id.h"

namespace arbiter {

// Each kind of use has a share of its own, so that none can crowd out another or wait for it.
struct MemoryShares {
  explicit MemoryShares(int64_t total)
      : transport(total / 100 * 15),
        held(total / 100 * 20),
        ruling(total / 100 * 5),
        batch(total / 100 * 18),
        search(total / 100 * 42) {}

  int64_t transport;              // Requests still arriving.
  int64_t held;                   // Requests waiting for a thread, and answers not yet read.
  int64_t ruling, batch, search;  // The running jobs of each pool.
};

// The `held` share. Thread-safe.
class HeldMemory {
 public:
  explicit HeldMemory(int64_t capacity) : capacity_(capacity) {}

  int64_t used() const { return used_.load(std::memory_order_relaxed); }

 private:
  friend class Lease;

  const int64_t capacity_;
  std::atomic<int64_t> used_ = 0;
};

// What one call holds, until this is gone. Not thread-safe.
class Lease {
 public:
  // The last fifth of the share is kept for leases of up to `small` bytes.
  Lease(HeldMemory& memory, int64_t small) : memory_(memory), small_(small) {}
  ~Lease() { memory_.used_ -= bytes_; }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  bool is_small(int64_t bytes) const { return bytes <= small_; }

  // False, changing nothing, if there is no room. Shrinking always succeeds. Less `novelty`
  // stops a large lease sooner, so that a newcomer finds room.
  [[nodiscard]] bool Resize(int64_t bytes, Novelty novelty = Novelty::kNewParty) {
    const int64_t more = bytes - bytes_;
    const int percent = is_small(bytes) ? 100 : 50 + 15 * static_cast<int>(novelty);
    const int64_t ceiling = memory_.capacity_ / 100 * percent;
    int64_t used = memory_.used();
    do {
      if (more > 0 && used + more > ceiling) return false;
    } while (!memory_.used_.compare_exchange_weak(used, used + more, std::memory_order_relaxed));
    bytes_ = bytes;
    return true;
  }

 private:
  HeldMemory& memory_;
  const int64_t small_;
  int64_t bytes_ = 0;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_BUDGET_H_
