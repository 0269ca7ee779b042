// The server's settings. Each is a flag, or an environment variable: --max_plies is
// ARBITER_MAX_PLIES.

#ifndef SERVICE_SERVER_CONFIG_H_
#define SERVICE_SERVER_CONFIG_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "service/dispatch/dispatcher.h"
#include "service/grpc/listener.h"
#include "service/http/door.h"

namespace arbiter {

struct Config {
  std::string listen, http_listen, metrics_listen, health_listen;
  std::string tls_cert, tls_key, tls_client_ca;
  std::string token_keys;
  absl::Duration reload_interval;

  absl::Duration drain_delay, drain_timeout;
  ConnectionOptions connections;
  HttpOptions http;
  DispatchOptions dispatch;
};

// Exits for --help, --version or an unknown flag. A flag overrides its environment variable.
absl::StatusOr<Config> ParseConfig(int argc, char** argv);

}  // namespace arbiter

#endif  // SERVICE_SERVER_CONFIG_H_
