// Connects the generated C++ stub with Arbiter's defaults.

#ifndef CLIENTS_CPP_CLIENT_H_
#define CLIENTS_CPP_CLIENT_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "arbiter/v1/service.grpc.pb.h"
#include "grpcpp/client_context.h"
#include "grpcpp/security/credentials.h"

namespace arbiter::client {

// A stub with a 30 s deadline, retries, round robin and keepalive. Plaintext without `tls`.
std::unique_ptr<v1::ArbiterService::Stub> Connect(
    const std::string& target,
    const std::optional<grpc::SslCredentialsOptions>& tls = std::nullopt);

// What a failed call says went wrong. `field` and `reason` are empty if Arbiter never saw it.
v1::Error ErrorOf(const grpc::Status& status, const grpc::ClientContext& context);
// The same for a game handle's call, and the other way round.
v1::Error ErrorOf(const absl::Status& status);
absl::Status StatusOf(const v1::Error& error);

}  // namespace arbiter::client

#endif  // CLIENTS_CPP_CLIENT_H_
