#include "clients/cpp/client.h"

#include "clients/cpp/routing_channel.h"
#include "grpcpp/create_channel.h"

namespace arbiter::client {
namespace {

constexpr const char* kServiceConfig =
#include "clients/service_config.inc"
    ;
constexpr const char* kErrorUrl = "type.googleapis.com/arbiter.v1.Error";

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
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 5 << 20);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // Despite its name, the time allowed for connecting.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 250);
  // A replica that does not answer a ping soon is dropped, and its calls go to another. A stream
  // cannot go again, so it is more patient. Each channel connects when it is first used.
  grpc::ChannelArguments for_calls = arguments;
  for_calls.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 1000);
  for_calls.SetInt("grpc.http2.ping_timeout_ms", 1500);
  grpc::ChannelArguments for_streams = arguments;
  for_streams.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 5000);
  for_streams.SetInt("grpc.http2.ping_timeout_ms", 10'000);
  const auto credentials = tls ? grpc::SslCredentials(*tls) : grpc::InsecureChannelCredentials();
  return v1::ArbiterService::NewStub(std::make_shared<RoutingChannel>(
      grpc::CreateCustomChannel(target, credentials, for_calls),
      grpc::CreateCustomChannel(target, credentials, for_streams)));
}

v1::Error ErrorOf(const grpc::Status& status, const grpc::ClientContext& context) {
  v1::Error error;
  error.set_code(status.error_code());
  error.set_message(status.error_message());
  error.set_field(Trailer(context, "arbiter-field"));
  error.set_reason(Trailer(context, "arbiter-reason"));
  return error;
}

absl::Status StatusOf(const v1::Error& error) {
  absl::Status status(static_cast<absl::StatusCode>(error.code()), error.message());
  status.SetPayload(kErrorUrl, absl::Cord(error.SerializeAsString()));
  return status;
}

v1::Error ErrorOf(const absl::Status& status) {
  v1::Error error;
  if (const auto payload = status.GetPayload(kErrorUrl); payload && error.ParseFromString(*payload))
    return error;
  error.set_code(status.raw_code());
  error.set_message(status.message());
  return error;
}

}  // namespace arbiter::client
