#include "clients/cli/backend.h"

#include <fstream>
#include <sstream>
#include <thread>

#include "absl/strings/str_cat.h"
#include "clients/cpp/client.h"
#include "core/base/status_macros.h"
#include "service/api/handlers.h"
#include "service/api/wire_writer.h"

namespace arbiter::cli {
namespace {

using Stub = v1::ArbiterService::Stub;

absl::StatusOr<std::string> ReadNamedFile(const Arguments& arguments, const std::string& option) {
  const std::ifstream file(arguments.Get(option));
  if (!file)
    return absl::NotFoundError(absl::StrCat("--", option, ": cannot read ", arguments.Get(option)));
  return (std::ostringstream() << file.rdbuf()).str();
}

absl::StatusOr<std::unique_ptr<Stub>> Connect(const Arguments& arguments) {
  grpc::SslCredentialsOptions tls;
  bool secure = arguments.Has("tls");
  for (const auto& [name, pem] : {std::pair("tls-ca", &tls.pem_root_certs),
                                  {"tls-cert", &tls.pem_cert_chain},
                                  {"tls-key", &tls.pem_private_key}}) {
    if (!arguments.Has(name)) continue;
    ARBITER_ASSIGN_OR_RETURN(*pem, ReadNamedFile(arguments, name));
    secure = true;
  }
  if (tls.pem_cert_chain.empty() != tls.pem_private_key.empty())
    return absl::InvalidArgumentError("--tls-cert and --tls-key go together");
  return client::Connect(arguments.Get("server"), secure ? std::optional(tls) : std::nullopt);
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

template <typename Request, typename Response>
absl::StatusOr<Response> Send(const Arguments& arguments, const Request& request,
                              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                           Response*)) {
  Response response;
  if (arguments.Has("server")) {
    ARBITER_ASSIGN_OR_RETURN(const std::unique_ptr<Stub> stub, Connect(arguments));
    grpc::ClientContext context;
    ARBITER_RETURN_IF_ERROR(FromGrpc(std::invoke(method, *stub, &context, request, &response)));
  } else {
    const Limits limits;
    Keyring keys;
    if (arguments.Has("token-keys")) {
      ARBITER_ASSIGN_OR_RETURN(const std::string text, ReadNamedFile(arguments, "token-keys"));
      ARBITER_ASSIGN_OR_RETURN(keys, Keyring::Parse(text));
    }
    Call call(limits, keys);
    ARBITER_RETURN_IF_ERROR(Handle(request, &response, call));
    Reparse(response, response);
  }
  return response;
}

}  // namespace

#define ARBITER_DEFINE_ASK(Method)                                               \
  template <>                                                                    \
  absl::StatusOr<v1::Method##Response> Ask(const Arguments& arguments,           \
                                           const v1::Method##Request& request) { \
    return Send(arguments, request, &Stub::Method);                              \
  }
ARBITER_DEFINE_ASK(ValidateMove)
ARBITER_DEFINE_ASK(ListLegalMoves)
ARBITER_DEFINE_ASK(AdjudicateGame)
ARBITER_DEFINE_ASK(AnalyzeWinnability)
ARBITER_DEFINE_ASK(TickClock)
ARBITER_DEFINE_ASK(ListRulesets)
ARBITER_DEFINE_ASK(ApplyEvents)

absl::Status ReviewRemotely(const Arguments& arguments, const v1::ReviewOptions& options,
                            absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
                            absl::FunctionRef<void(const v1::ReviewGamesResponse&)> report) {
  ARBITER_ASSIGN_OR_RETURN(const std::unique_ptr<Stub> stub, Connect(arguments));
  grpc::ClientContext context;
  const auto stream = stub->ReviewGames(&context);
  absl::Status input;
  // The server reads only as fast as its reviews are taken, so both must happen at once.
  std::thread writer([&] {
    v1::ReviewGamesRequest request;
    *request.mutable_options() = options;
    for (; stream->Write(request); request.clear_options()) {
      const absl::StatusOr<std::string_view> chunk = read();
      input = chunk.status();
      if (!chunk.ok() || chunk->empty()) break;
      request.set_pgn(*chunk);
    }
    stream->WritesDone();
  });
  for (v1::ReviewGamesResponse review; stream->Read(&review);) report(review);
  writer.join();
  input.Update(FromGrpc(stream->Finish()));
  return input;
}

}  // namespace arbiter::cli
