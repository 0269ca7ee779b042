#include "service/grpc/acceptor.h"

#include <poll.h>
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
    if (arrival.socket < 0) {
      poll(waits.data(), arrival.back_off ? 0 : waits.size(), kAcceptPollMillis);
      continue;
    }
    if (HasHungUp(arrival.socket) || !connections_.Add(arrival.socket) ||
        !server_.AcceptConnectedFd(arrival.socket).ok()) {
      close(arrival.socket);
    } else {
      AwaitGrpc();
      if (connections_.strained()) std::this_thread::sleep_for(kPauseUnderStrain);
    }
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
