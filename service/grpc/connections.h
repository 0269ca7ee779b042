#ifndef SERVICE_GRPC_CONNECTIONS_H_
#define SERVICE_GRPC_CONNECTIONS_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>

#include "service/dispatch/dispatcher.h"

namespace arbiter {

// The sockets that were handed to gRPC, so that one which is filling its buffers can be dropped,
// whatever it is calling. gRPC's own quota would refuse every caller alike, for seconds.
// Thread-safe.
class Connections {
 public:
  Connections(int most, bool tls, ConnectionCounts& counts);

  // False if there are too many.
  bool Add(int socket);
  // Finds out which have been closed. Call it often; it looks at most 20 times a second.
  void Recount();

  // Above a `load` of 1 it counts what each receives. Above 2 it drops the one that has had most.
  void Relieve(double load);
  // Whether the last `load` was above 1.
  bool strained() const { return counting_; }
  ConnectionCounts& counts() { return counts_; }

 private:
  struct Known {
    uint64_t cookie;  // The descriptor is gRPC's to close, and may since have been reused.
    uint64_t received_before = 0;
  };

  void ForgetClosed();
  void Report();

  const size_t most_;
  const int64_t idle_bytes_each_;
  ConnectionCounts& counts_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_recount_;
  std::map<int, Known> sockets_;
  int64_t reported_ = 0;
  std::atomic<bool> counting_ = false;
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_CONNECTIONS_H_
