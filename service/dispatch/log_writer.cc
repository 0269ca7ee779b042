#include "service/dispatch/log_writer.h"

#include <unistd.h>

#include <thread>
#include <utility>

namespace arbiter {

LogWriter& LogWriter::Get() {
  static LogWriter* const writer = [] {
    auto* made = new LogWriter;
    std::thread([made] { made->KeepWriting(); }).detach();
    return made;
  }();
  return *writer;
}

void LogWriter::Add(std::string line) {
  constexpr size_t kMostUnwrittenBytes = 256 << 10;
  const std::scoped_lock lock(mutex_);
  if (unwritten_bytes_ >= kMostUnwrittenBytes) {
    ++dropped_;
    return;
  }
  unwritten_bytes_ += line.size();
  lines_.push_back(std::move(line));
  changed_.notify_all();
}

void LogWriter::Flush(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return unwritten_bytes_ == 0; });
}

void LogWriter::KeepWriting() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return !lines_.empty(); });
    const std::string line = std::move(lines_.front());
    lines_.pop_front();
    lock.unlock();
    if (write(STDERR_FILENO, line.data(), line.size()) != std::ssize(line)) ++dropped_;
    lock.lock();
    unwritten_bytes_ -= line.size();
    if (unwritten_bytes_ == 0) changed_.notify_all();
  }
}

}  // namespace arbiter
