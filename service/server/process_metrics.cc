#include "service/server/process_metrics.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace arbiter {
namespace {

const std::time_t kStartTime = std::time(nullptr);

double CountEntries(const char* directory) {
  std::error_code error;
  return static_cast<double>(
      std::distance(std::filesystem::directory_iterator(directory, error), {}));
}

}  // namespace

void TuneAllocator() {
  // Left to itself, glibc raises this after the first large search, and then never returns one's
  // memory.
  mallopt(M_MMAP_THRESHOLD, 512 << 10);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
  // Each of its arenas keeps its own peak, and gRPC starts threads freely.
  mallopt(M_ARENA_MAX, 4);
}

int64_t SmallHeapBytes() {
  constexpr int64_t kWorthReturning = 24 << 20;
  static std::atomic<int64_t> peak = 0;
  const auto used = static_cast<int64_t>(mallinfo2().uordblks);
  const bool has_fallen = peak - used > kWorthReturning;
  if (has_fallen) malloc_trim(0);
  if (has_fallen || used > peak) peak = used;
  return used;
}

std::vector<prometheus::MetricFamily> CollectProcessMetrics() {
  std::vector<prometheus::MetricFamily> families;
  const auto add = [&families](const char* name, const char* help, double value,
                               prometheus::MetricType type = prometheus::MetricType::Gauge) {
    prometheus::ClientMetric metric;
    metric.gauge.value = metric.counter.value = value;
    families.push_back({name, help, type, {metric}});
  };
  timespec cpu{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
  add("process_cpu_seconds_total", "User and system CPU time spent.",
      static_cast<double>(cpu.tv_sec) + static_cast<double>(cpu.tv_nsec) / 1e9,
      prometheus::MetricType::Counter);

  double virtual_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> virtual_pages >> resident_pages;
  add("process_virtual_memory_bytes", "Virtual memory size.", virtual_pages * getpagesize());
  add("process_resident_memory_bytes", "Resident memory size.", resident_pages * getpagesize());

  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  add("process_open_fds", "Open file descriptors.", CountEntries("/proc/self/fd"));
  add("process_max_fds", "The limit on open file descriptors.",
      static_cast<double>(files.rlim_cur));
  add("process_threads", "Operating system threads.", CountEntries("/proc/self/task"));
  add("process_start_time_seconds", "When the process started, since the Unix epoch.",
      static_cast<double>(kStartTime));
  return families;
}

}  // namespace arbiter
