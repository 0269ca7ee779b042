#ifndef SERVICE_GRPC_ACCEPTOR_H_
#define SERVICE_GRPC_ACCEPTOR_H_

#include <atomic>
#include <chrono>
#include <deque>
#include <optional>
#include <thread>

#include "grpcpp/passive_listener.h"
#include "service/grpc/connections.h"
#include "service/net/port.h"

namespace arbiter {

// Hands connections to gRPC no faster than it works them off. Left to itself it accepts every one,
// and parses all that each has sent even if the caller has gone, so that a flood of connections
// queues without bound ahead of the callers who are already there.
class Acceptor {
 public:
  // `connections` and `server` must outlive this.
  Acceptor(Port port, Connections& connections, grpc::experimental::PassiveListener& server);
  ~Acceptor() { Close(); }

  // Stops listening.
  void Close();

 private:
  using Instant = std::chrono::steady_clock::time_point;
  struct Waiting {
    int socket;
    Instant due;
  };

  void Run();
  // Unless its caller has gone.
  void HandOver(int socket);
  // Waits until gRPC's threads have time for more.
  void AwaitGrpc() const;

  std::optional<Port> port_;
  Connections& connections_;
  grpc::experimental::PassiveListener& server_;
  std::deque<Waiting> waiting_;
  Instant wary_until_;
  std::atomic<bool> closing_ = false;
  std::thread thread_;
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_ACCEPTOR_H_
