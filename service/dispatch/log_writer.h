#ifndef SERVICE_DISPATCH_LOG_WRITER_H_
#define SERVICE_DISPATCH_LOG_WRITER_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>

namespace arbiter {

// Writes lines to standard error from a thread of its own, so that a reader who stops holds up
// nothing else. Thread-safe.
class LogWriter {
 public:
  // It lasts as long as the process, as its thread may be stuck in a write.
  static LogWriter& Get();

  // Drops the line if too much is waiting.
  void Add(std::string line);
  // Waits until all is written, but no longer than `patience`.
  void Flush(std::chrono::milliseconds patience);

  int64_t dropped() const { return dropped_; }

 private:
  LogWriter() = default;
  void KeepWriting();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> lines_;
  size_t unwritten_bytes_ = 0;
  std::atomic<int64_t> dropped_ = 0;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_LOG_WRITER_H_
