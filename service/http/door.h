#ifndef SERVICE_HTTP_DOOR_H_
#define SERVICE_HTTP_DOOR_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "service/dispatch/dispatcher.h"
#include "service/net/tls_paths.h"

namespace arbiter {

struct Page {
  int status = 200;
  std::string text;
};

struct HttpOptions {
  int threads = 2;
  int max_connections = 0;
  absl::Duration max_age;  // The next answer after it closes a connection.
  std::vector<std::string> cors_origins;
  // If set, the port serves these plain pages and nothing else, to probes and scrapers. Its
  // connections are not counted, and past the limit the oldest is closed, so a probe always gets
  // in.
  std::function<Page(std::string_view path)> pages;
};

// An HTTP/1.1 server on one port: the unary methods by the Connect protocol, their OpenAPI
// description, and the console.
class HttpDoor {
 public:
  // Null if it cannot listen on `address`. `dispatcher` must outlive it.
  static std::unique_ptr<HttpDoor> Start(const std::string& address, const HttpOptions& options,
                                         const std::optional<TlsPaths>& tls,
                                         Dispatcher& dispatcher);
  // Cancels the calls that are left.
  virtual ~HttpDoor() = default;

  virtual int port() const = 0;
  // New connections get what the files now hold.
  virtual void ReloadTls() = 0;
  // From now on each answer closes its connection.
  virtual void ReportDraining() = 0;
  // Stops listening, and lets idle connections go.
  virtual void Close() = 0;
  // Waits for the running calls, until `deadline` at most.
  virtual void Await(absl::Time deadline) = 0;
};

}  // namespace arbiter

#endif  // SERVICE_HTTP_DOOR_H_
