#ifndef SERVICE_GRPC_CONNECTIONS_H_
#define SERVICE_GRPC_CONNECTIONS_H_

#include <cstdint>
#include <map>
#include <mutex>

namespace arbiter {

// The sockets that were handed to gRPC, so that one which is filling its buffers can be dropped,
// whatever it is calling. gRPC's own quota would refuse every caller alike, for seconds.
// Thread-safe.
class Connections {
 public:
  void Add(int socket);

  // Above a `load` of 1 it counts what each receives. Above 2 it drops the one that has had most.
  void Relieve(double load);

 private:
  struct Known {
    uint64_t cookie;  // The descriptor is gRPC's to close, and may since have been reused.
    uint64_t received_before = 0;
  };

  std::mutex mutex_;
  std::map<int, Known> sockets_;
  bool counting_ = false;
};

}  // namespace arbiter

#endif  // SERVICE_GRPC_CONNECTIONS_H_
