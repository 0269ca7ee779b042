#ifndef SERVICE_GRPC_HEALTH_SERVICE_H_
#define SERVICE_GRPC_HEALTH_SERVICE_H_

#include <mutex>
#include <set>

#include "service/grpc/raw_service.h"

namespace arbiter {

// gRPC's health protocol. The names are `readiness` (also the empty name and the service's own) and
// `liveness`, which never fails. It needs no pool, so it answers under any load.
class HealthService final : public RawService {
 public:
  HealthService();

  // Turns readiness off for good, tells every watcher, and ends the watches.
  void Drain();

 private:
  class Query;

  std::mutex mutex_;
  bool ready_ = true;
  std::set<Query*> watchers_;  // Those with no write under way.
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_HEALTH_SERVICE_H_
