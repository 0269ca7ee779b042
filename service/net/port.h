#ifndef SERVICE_NET_PORT_H_
#define SERVICE_NET_PORT_H_

#include <optional>
#include <string>
#include <vector>

struct addrinfo;

namespace arbiter {

// Listening sockets for one HOST:PORT: one for each of the host's addresses, all non-blocking.
class Port {
 public:
  // Nothing if it cannot listen there. Port 0 picks a free one; a wildcard host takes both
  // families.
  static std::optional<Port> Open(const std::string& address);
  Port(Port&& other) noexcept = default;
  Port& operator=(Port&&) = delete;
  ~Port();

  int number() const { return number_; }
  const std::vector<int>& sockets() const { return sockets_; }

  struct Arrival {
    int socket = -1;  // Non-blocking; negative if nobody is waiting or it cannot be taken.
    // The `errno`, as when there are no descriptors left. Trying again at once would spin.
    int error = 0;
  };
  Arrival Accept() const;

 private:
  Port() = default;
  bool Listen(const addrinfo& address);

  std::vector<int> sockets_;
  int number_ = 0;
};

}  // namespace arbiter

#endif  // SERVICE_NET_PORT_H_
