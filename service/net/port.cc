#include "service/net/port.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace arbiter {
namespace {

void SetOption(int socket, int level, int option, int value) {
  setsockopt(socket, level, option, &value, sizeof(value));
}

// Both families keep it in the same place.
in_port_t& PortOf(sockaddr* address) { return reinterpret_cast<sockaddr_in*>(address)->sin_port; }

}  // namespace

std::optional<Port> Port::Open(const std::string& address) {
  const size_t colon = address.rfind(':');
  const std::string host =
      address[0] == '[' ? address.substr(1, colon - 2) : address.substr(0, colon);
  const bool is_wildcard = host == "0.0.0.0" || host == "::";
  Port port;
  for (const std::string& name :
       is_wildcard ? std::vector<std::string>{"::", "0.0.0.0"} : std::vector{host}) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (!port.sockets_.empty() ||
        getaddrinfo(name.c_str(), address.c_str() + colon + 1, &hints, &found) != 0)
      continue;
    bool in_use = false;
    for (const addrinfo* each = found; each != nullptr && !in_use; each = each->ai_next)
      in_use = !port.Listen(*each) && errno == EADDRINUSE && port.sockets_.empty();
    freeaddrinfo(found);
    if (in_use) return std::nullopt;
  }
  if (port.sockets_.empty()) return std::nullopt;
  return port;
}

bool Port::Listen(const addrinfo& address) {
  const int fd = socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (fd < 0) return false;
  SetOption(fd, SOL_SOCKET, SO_REUSEADDR, 1);
  if (address.ai_family == AF_INET6) SetOption(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (number_ != 0) PortOf(address.ai_addr) = htons(number_);
  socklen_t size = address.ai_addrlen;
  if (bind(fd, address.ai_addr, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
      getsockname(fd, address.ai_addr, &size) != 0) {
    const int cause = errno;
    close(fd);
    errno = cause;
    return false;
  }
  number_ = ntohs(PortOf(address.ai_addr));
  sockets_.push_back(fd);
  return true;
}

Port::~Port() {
  for (const int socket : sockets_) close(socket);
}

Port::Arrival Port::Accept() const {
  for (const int socket : sockets_) {
    const int fd = accept4(socket, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0) {
      SetOption(fd, IPPROTO_TCP, TCP_NODELAY, 1);
      return {fd};
    }
    // With no descriptors left it fails even if nobody is waiting.
    const int error = errno;
    pollfd waiting{socket, POLLIN};
    if (error != EAGAIN && error != ECONNABORTED && poll(&waiting, 1, 0) != 0)
      return {.error = error};
  }
  return {};
}

}  // namespace arbiter
