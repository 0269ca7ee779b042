#include "clients/cpp/client.h"

#include "clients/cpp/default_deadline.h"
#include "grpcpp/create_channel.h"

namespace arbiter::client {
namespace {

constexpr const char* kServiceConfig =
#include "clients/service_config.inc"
    ;

std::string Trailer(const grpc::ClientContext& context, const char* key) {
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto found = trailers.find(key);
  return found == trailers.end() ? "" : std::string(found->second.data(), found->second.size());
}

}  // namespace

std::unique_ptr<v1::ArbiterService::Stub> Connect(
    const std::string& target, const std::optional<grpc::SslCredentialsOptions>& tls) {
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kServiceConfig);
  arguments.SetMaxReceiveMessageSize(64 << 20);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 5 << 20);
  return v1::ArbiterService::NewStub(
      std::make_shared<DefaultDeadlineChannel>(grpc::CreateCustomChannel(
          target, tls ? grpc::SslCredentials(*tls) : grpc::InsecureChannelCredentials(),
          arguments)));
}

v1::Error ErrorOf(const grpc::Status& status, const grpc::ClientContext& context) {
  v1::Error error;
  error.set_code(status.error_code());
  error.set_message(status.error_message());
  error.set_field(Trailer(context, "arbiter-field"));
  error.set_reason(Trailer(context, "arbiter-reason"));
  return error;
}

}  // namespace arbiter::client
