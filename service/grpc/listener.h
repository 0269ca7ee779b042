#ifndef SERVICE_GRPC_LISTENER_H_
#define SERVICE_GRPC_LISTENER_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "service/dispatch/dispatcher.h"
#include "service/net/tls_paths.h"

namespace arbiter {

struct ConnectionOptions {
  absl::Duration max_age, max_age_grace;
  absl::Duration keepalive_time, keepalive_min_ping_interval;
  int max_connections = 0;
  int max_concurrent_streams = 0;
};

// A gRPC server on one port.
class Listener {
 public:
  // It serves Arbiter, health and reflection; with no `dispatcher`, health alone. Null if it cannot
  // listen on `address`.
  static std::unique_ptr<Listener> Start(const std::string& address,
                                         const ConnectionOptions& options,
                                         const std::optional<TlsPaths>& tls,
                                         Dispatcher* dispatcher);
  virtual ~Listener() = default;

  virtual int port() const = 0;
  virtual void ReportDraining() = 0;
  // Waits for the running calls, and at `deadline` cancels the rest.
  virtual void Stop(absl::Time deadline) = 0;
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_LISTENER_H_
