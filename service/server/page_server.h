#ifndef SERVICE_SERVER_PAGE_SERVER_H_
#define SERVICE_SERVER_PAGE_SERVER_H_

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include "service/net/port.h"

namespace arbiter {

// Answers plain HTTP GETs from one thread of its own, so that neither load on the service nor a
// caller who sends nothing delays a probe. Each connection gets one page.
class PageServer {
 public:
  struct Page {
    int status = 200;
    std::string text;
  };
  using Pages = std::function<Page(std::string_view path)>;

  // Null if it cannot listen on `address`, which is HOST:PORT.
  static std::unique_ptr<PageServer> Start(const std::string& address, Pages pages);
  PageServer(Port port, Pages pages);
  ~PageServer();

  int port() const { return port_.number(); }

 private:
  struct Connection {
    int socket;
    std::chrono::steady_clock::time_point deadline;
    std::string request;
    std::string response;  // What is left to send.
  };

  void Serve();
  void Accept();
  // False once the connection is done with.
  bool Advance(Connection& connection) const;
  std::string Respond(std::string_view request) const;

  const Port port_;
  const Pages pages_;
  std::list<Connection> connections_;  // Oldest first.
  std::chrono::steady_clock::time_point accept_from_;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace arbiter

#endif  // SERVICE_SERVER_PAGE_SERVER_H_
