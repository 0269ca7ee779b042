// A channel that gives 30 s to a unary call that has no deadline.
//
// A service config's timeout would also cut longer deadlines, and an interceptor runs too late to
// set one. Only gRPC's friends may forward a call to another channel, so this is a specialisation
// of one of them, for a type of our own.

#ifndef CLIENTS_CPP_DEFAULT_DEADLINE_H_
#define CLIENTS_CPP_DEFAULT_DEADLINE_H_

#include <chrono>
#include <memory>
#include <utility>

#include "grpcpp/client_context.h"
#include "grpcpp/impl/channel_interface.h"
#include "grpcpp/impl/rpc_method.h"

namespace arbiter::client {
struct DefaultDeadline;
using DefaultDeadlineChannel = grpc::ClientReader<DefaultDeadline>;
}  // namespace arbiter::client

template <>
class grpc::ClientReader<arbiter::client::DefaultDeadline> final : public grpc::ChannelInterface {
 public:
  explicit ClientReader(std::shared_ptr<ChannelInterface> inner) : inner_(std::move(inner)) {}

  grpc_connectivity_state GetState(bool try_to_connect) override {
    return inner_->GetState(try_to_connect);
  }

 private:
  internal::Call CreateCall(const internal::RpcMethod& method, ClientContext* context,
                            CompletionQueue* queue) override {
    if (method.method_type() == internal::RpcMethod::NORMAL_RPC &&
        context->deadline() == std::chrono::system_clock::time_point::max())
      context->set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(30));
    return inner_->CreateCall(method, context, queue);
  }
  void PerformOpsOnCall(internal::CallOpSetInterface* operations, internal::Call* call) override {
    inner_->PerformOpsOnCall(operations, call);
  }
  void* RegisterMethod(const char* method) override { return inner_->RegisterMethod(method); }
  void NotifyOnStateChangeImpl(grpc_connectivity_state last, gpr_timespec deadline,
                               CompletionQueue* queue, void* tag) override {
    inner_->NotifyOnStateChangeImpl(last, deadline, queue, tag);
  }
  bool WaitForStateChangeImpl(grpc_connectivity_state last, gpr_timespec deadline) override {
    return inner_->WaitForStateChangeImpl(last, deadline);
  }
  CompletionQueue* CallbackCQ() override { return inner_->CallbackCQ(); }

  std::shared_ptr<ChannelInterface> inner_;
};

#endif  // CLIENTS_CPP_DEFAULT_DEADLINE_H_
