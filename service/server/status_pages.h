// /metrics, and /ready for balancers that cannot ask gRPC's health service.

#ifndef SERVICE_SERVER_STATUS_PAGES_H_
#define SERVICE_SERVER_STATUS_PAGES_H_

#include <atomic>

#include "prometheus/summary.h"
#include "service/dispatch/dispatcher.h"
#include "service/http/door.h"

namespace arbiter {

struct ServerStatus {
  // Of one secret's reloads.
  struct Reloads {
    std::atomic<int64_t> failures = 0;
    std::atomic<bool> last_failed = false;
  };

  std::atomic<bool> ready = false;
  Reloads tls, token_keys;
};

// Not thread-safe. Its arguments must outlive it.
class StatusPages {
 public:
  StatusPages(const ServerStatus& status, const Dispatcher& dispatcher);

  Page Get(std::string_view path);

 private:
  const ServerStatus& status_;
  const Dispatcher& dispatcher_;
  prometheus::Registry scrapes_;
  prometheus::Counter& count_;
  prometheus::Counter& bytes_;
  prometheus::Summary& micros_;
};

}  // namespace arbiter

#endif  // SERVICE_SERVER_STATUS_PAGES_H_
