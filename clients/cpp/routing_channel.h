// A channel that sends calls one way and streams another, and gives 30 s to a call that has no
// deadline.
//
// A service config's timeout would also cut longer deadlines, and an interceptor runs too late to
// set one. Only gRPC's friends may forward a call to another channel, so this is a specialisation
// of one of them, for a type of our own.

#ifndef CLIENTS_CPP_ROUTING_CHANNEL_H_
#define CLIENTS_CPP_ROUTING_CHANNEL_H_

#include <chrono>
#include <memory>
#include <utility>

#include "grpcpp/client_context.h"
#include "grpcpp/impl/channel_interface.h"
#include "grpcpp/impl/rpc_method.h"

namespace arbiter::client {
struct Routing;
using RoutingChannel = grpc::ClientReader<Routing>;
}  // namespace arbiter::client

template <>
class grpc::ClientReader<arbiter::client::Routing> final : public grpc::ChannelInterface {
 public:
  ClientReader(std::shared_ptr<ChannelInterface> calls, std::shared_ptr<ChannelInterface> streams)
      : calls_(std::move(calls)), streams_(std::move(streams)) {}

  grpc_connectivity_state GetState(bool try_to_connect) override {
    return calls_->GetState(try_to_connect);
  }

 private:
  internal::Call CreateCall(const internal::RpcMethod& method, ClientContext* context,
                            CompletionQueue* queue) override {
    // `method` is registered with the other channel.
    if (method.method_type() != internal::RpcMethod::NORMAL_RPC)
      return streams_->CreateCall(internal::RpcMethod(method.name(), method.method_type()), context,
                                  queue);
    if (context->deadline() == std::chrono::system_clock::time_point::max())
      context->set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(30));
    return calls_->CreateCall(method, context, queue);
  }
  void PerformOpsOnCall(internal::CallOpSetInterface* operations, internal::Call* call) override {
    calls_->PerformOpsOnCall(operations, call);
  }
  void* RegisterMethod(const char* method) override { return calls_->RegisterMethod(method); }
  void NotifyOnStateChangeImpl(grpc_connectivity_state last, gpr_timespec deadline,
                               CompletionQueue* queue, void* tag) override {
    calls_->NotifyOnStateChangeImpl(last, deadline, queue, tag);
  }
  bool WaitForStateChangeImpl(grpc_connectivity_state last, gpr_timespec deadline) override {
    return calls_->WaitForStateChangeImpl(last, deadline);
  }
  CompletionQueue* CallbackCQ() override { return calls_->CallbackCQ(); }

  std::shared_ptr<ChannelInterface> calls_;
  std::shared_ptr<ChannelInterface> streams_;
};

#endif  // CLIENTS_CPP_ROUTING_CHANNEL_H_
