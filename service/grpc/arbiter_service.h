#ifndef SERVICE_GRPC_ARBITER_SERVICE_H_
#define SERVICE_GRPC_ARBITER_SERVICE_H_

#include "service/dispatch/dispatcher.h"
#include "service/grpc/raw_service.h"

namespace arbiter {

// The gRPC door onto the dispatcher, which must outlive it.
class ArbiterService final : public RawService {
 public:
  explicit ArbiterService(Dispatcher& dispatcher);
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_ARBITER_SERVICE_H_
