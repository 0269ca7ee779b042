#include "service/grpc/listener.h"

#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/resource_quota.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "service/grpc/acceptor.h"
#include "service/grpc/arbiter_service.h"
#include "service/grpc/health_service.h"

namespace arbiter {
namespace {

constexpr int kHealthPortBytes = 8 << 20;
constexpr int kStreamWindowBytes = 128 << 10;
constexpr int kReflectionThreads = 16;

// Reflection adds itself to every server merely by being linked.
class WithoutPlugins final : public grpc::ServerBuilderOption {
 public:
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    plugins->clear();
  }
};

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const std::optional<TlsPaths>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::experimental::TlsServerCredentialsOptions options(
      std::make_shared<grpc::experimental::FileWatcherCertificateProvider>(
          tls->identity, tls->identity, tls->client_roots, /*refresh_interval_sec=*/1));
  options.watch_identity_key_cert_pairs();
  if (!tls->client_roots.empty()) {
    options.watch_root_certs();
    options.set_cert_request_type(GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  return grpc::experimental::TlsServerCredentials(options);
}

void Configure(const ConnectionOptions& options, grpc::ServerBuilder& builder) {
  const auto set_millis = [&builder](const char* name, absl::Duration value) {
    builder.AddChannelArgument(name, static_cast<int>(absl::ToInt64Milliseconds(value)));
  };
  set_millis(GRPC_ARG_MAX_CONNECTION_AGE_MS, options.max_age);
  set_millis(GRPC_ARG_MAX_CONNECTION_AGE_GRACE_MS, options.max_age_grace);
  set_millis(GRPC_ARG_KEEPALIVE_TIME_MS, options.keepalive_time);
  set_millis(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
             options.keepalive_min_ping_interval);
  set_millis(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, absl::Seconds(20));
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, options.max_concurrent_streams);
  // A fixed window. gRPC would let each stream run megabytes ahead of what has been read.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kStreamWindowBytes);
  // gRPC would inflate a whole message before it checked the size.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
}

class GrpcListener final : public Listener {
 public:
  GrpcListener(Port port, const ConnectionOptions& options, const std::optional<TlsPaths>& tls,
               Dispatcher* dispatcher)
      : dispatcher_(dispatcher),
        port_(port.number()),
        connections_(options.max_connections, tls.has_value(),
                     dispatcher != nullptr ? dispatcher->connections() : unreported_) {
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    Configure(options, builder);
    builder.RegisterService(&health_);
    grpc::ResourceQuota quota;
    quota.SetMaxThreads(kReflectionThreads);
    if (dispatcher != nullptr) {
      builder.RegisterService(&arbiter_.emplace(*dispatcher));
      // Above our own limit, so that most requests which pass that are refused in our words.
      builder.SetMaxReceiveMessageSize(2 * dispatcher->options().limits.request_bytes);
    } else {
      builder.SetOption(std::make_unique<WithoutPlugins>());
      quota.Resize(kHealthPortBytes);
    }
    builder.SetResourceQuota(quota);
    builder.experimental().AddPassiveListener(CredentialsFor(tls), passive_);
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) return;
    acceptor_.emplace(std::move(port), connections_, *passive_);
    if (dispatcher != nullptr)
      dispatcher->WatchTransport([this](double load) { connections_.Relieve(load); });
  }
  ~GrpcListener() override {
    if (dispatcher_ != nullptr) dispatcher_->WatchTransport({});
  }

  bool started() const { return server_ != nullptr; }
  int port() const override { return port_; }
  void ReportDraining() override { health_.Drain(); }
  void Stop(absl::Time deadline) override {
    acceptor_->Close();
    server_->Shutdown(absl::ToChronoTime(deadline));
  }

 private:
  HealthService health_;
  std::optional<ArbiterService> arbiter_;
  Dispatcher* const dispatcher_;
  const int port_;
  ConnectionCounts unreported_;
  Connections connections_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<grpc::experimental::PassiveListener> passive_;
  std::optional<Acceptor> acceptor_;
};

}  // namespace

std::unique_ptr<Listener> Listener::Start(const std::string& address,
                                          const ConnectionOptions& options,
                                          const std::optional<TlsPaths>& tls,
                                          Dispatcher* dispatcher) {
  std::optional<Port> port = Port::Open(address);
  if (!port) return nullptr;
  auto listener = std::make_unique<GrpcListener>(*std::move(port), options, tls, dispatcher);
  return listener->started() ? std::move(listener) : nullptr;
}

}  // namespace arbiter
