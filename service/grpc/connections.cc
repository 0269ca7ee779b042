#include "service/grpc/connections.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "service/dispatch/log.h"

namespace arbiter {
namespace {

// The heap that gRPC and OpenSSL keep for a connection that has made a call.
constexpr int64_t kIdlePlainBytes = 24 << 10;
constexpr int64_t kIdleTlsBytes = 152 << 10;

uint64_t CookieOf(int socket) {
  uint64_t cookie = 0;
  socklen_t size = sizeof(cookie);
  getsockopt(socket, SOL_SOCKET, SO_COOKIE, &cookie, &size);
  return cookie;
}

uint64_t BytesReceived(int socket) {
  tcp_info info{};
  socklen_t size = sizeof(info);
  getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size);
  return info.tcpi_bytes_received;
}

}  // namespace

Connections::Connections(int most, bool tls, ConnectionCounts& counts)
    : most_(most), idle_bytes_each_(tls ? kIdleTlsBytes : kIdlePlainBytes), counts_(counts) {}

bool Connections::Add(int socket) {
  const Known known{CookieOf(socket)};
  const std::scoped_lock lock(mutex_);
  sockets_.erase(socket);
  if (sockets_.size() >= most_) {
    ++counts_.refused;
    return false;
  }
  sockets_[socket] = known;
  Report();
  return true;
}

void Connections::Recount() {
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  if (now < next_recount_) return;
  next_recount_ = now + std::chrono::milliseconds(50);
  ForgetClosed();
}

void Connections::ForgetClosed() {
  std::erase_if(sockets_,
                [](const auto& each) { return CookieOf(each.first) != each.second.cookie; });
  Report();
}

void Connections::Report() {
  counts_.Change(std::ssize(sockets_) - reported_, idle_bytes_each_);
  reported_ = std::ssize(sockets_);
}

void Connections::Relieve(double load) {
  const std::scoped_lock lock(mutex_);
  const bool was_counting = counting_.exchange(load > 1);
  if (!counting_ || (was_counting && load <= 2)) return;
  ForgetClosed();
  int worst = -1;
  uint64_t most = 1 << 20;  // Less than this is not the cause.
  for (auto& [socket, known] : sockets_) {
    const uint64_t received = BytesReceived(socket);
    if (!was_counting) known.received_before = received;
    if (received <= known.received_before + most) continue;
    most = received - known.received_before;
    worst = socket;
  }
  if (worst < 0) return;
  // A descriptor of our own cannot turn into another connection's between the check and the use.
  const int own = dup(worst);
  if (own >= 0 && CookieOf(own) == sockets_[worst].cookie) shutdown(own, SHUT_RDWR);
  if (own >= 0) close(own);
  sockets_.erase(worst);
  ++counts_.dropped;
  Log("warning", "dropped a connection that was filling the memory budget",
      {{"bytes", static_cast<int64_t>(most)}});
}

}  // namespace arbiter
