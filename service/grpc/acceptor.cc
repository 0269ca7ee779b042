#include "service/grpc/acceptor.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <future>
#include <memory>
#include <vector>

#include "grpc/event_engine/event_engine.h"

namespace arbiter {
namespace {

constexpr int kAcceptPollMillis = 50;
// Each new connection may bring megabytes, so they come in slowly while memory is short.
constexpr std::chrono::milliseconds kPauseUnderStrain(25);
// Once a caller has sent calls and hung up, each new connection must first stay for a moment.
constexpr std::chrono::seconds kWariness(5);
constexpr std::chrono::milliseconds kProbation(100);
constexpr size_t kMostWaiting = 256;
constexpr int kMostBytesOfAGreeting = 4 << 10;

int UnreadBytes(int socket) {
  int bytes = 0;
  ioctl(socket, FIONREAD, &bytes);
  return bytes;
}

bool HasHungUp(int socket) {
  pollfd state{socket, POLLRDHUP};
  return poll(&state, 1, 0) > 0;
}

}  // namespace

Acceptor::Acceptor(Port port, Connections& connections, grpc::experimental::PassiveListener& server)
    : port_(std::move(port)),
      connections_(connections),
      server_(server),
      thread_([this] { Run(); }) {}

void Acceptor::Close() {
  if (closing_.exchange(true)) return;
  thread_.join();
  port_.reset();
}

void Acceptor::Run() {
  std::vector<pollfd> waits;
  for (const int socket : port_->sockets()) waits.push_back({socket, POLLIN});
  while (!closing_) {
    connections_.Recount();
    const Port::Arrival arrival = port_->Accept();
    const Instant now = std::chrono::steady_clock::now();
    if (arrival.error != 0) connections_.counts().NoteFailure(arrival.error);
    if (arrival.socket >= 0)
      waiting_.push_back({arrival.socket, now < wary_until_ ? now + kProbation : now});
    if (!waiting_.empty() && (waiting_.front().due <= now || waiting_.size() > kMostWaiting)) {
      HandOver(waiting_.front().socket);
      waiting_.pop_front();
    } else if (arrival.socket < 0) {
      poll(waits.data(), arrival.error != 0 ? 0 : waits.size(),
           waiting_.empty() ? kAcceptPollMillis : 2);
    }
  }
  for (const Waiting& each : waiting_) HandOver(each.socket);
}

void Acceptor::HandOver(int socket) {
  if (HasHungUp(socket)) {
    // A balancer's check sends nothing.
    if (UnreadBytes(socket) > kMostBytesOfAGreeting)
      wary_until_ = std::chrono::steady_clock::now() + kWariness;
    close(socket);
  } else if (!connections_.Add(socket) || !server_.AcceptConnectedFd(socket).ok()) {
    close(socket);
  } else {
    AwaitGrpc();
    if (connections_.strained()) std::this_thread::sleep_for(kPauseUnderStrain);
  }
}

void Acceptor::AwaitGrpc() const {
  // A connection's first calls are several tasks away: the handshake, a read, then the parsing.
  constexpr int kTasksToFirstCalls = 4;
  const auto engine = grpc_event_engine::experimental::GetDefaultEventEngine();
  for (int i = 0; i < kTasksToFirstCalls; ++i) {
    const auto done = std::make_shared<std::promise<void>>();
    engine->Run([done] { done->set_value(); });
    done->get_future().wait();
  }
}

}  // namespace arbiter
