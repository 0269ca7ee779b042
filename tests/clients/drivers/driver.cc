// Drives the C++ client. tests/clients/driving.py describes the lines that it reads.

#include <cstdlib>
#include <iostream>
#include <thread>

#include "clients/cpp/client.h"
#include "google/protobuf/json/json.h"
#include "tests/clients/drivers/handles.h"

namespace {

namespace json = google::protobuf::json;
namespace v1 = arbiter::v1;
using Stub = v1::ArbiterService::Stub;

template <typename Request, typename Response, typename Rpc>
void Answer(const std::string& text, Rpc rpc) {
  Request request;
  Response response;
  grpc::ClientContext context;
  if (const char* seconds = std::getenv("TIMEOUT"))
    context.set_deadline(std::chrono::system_clock::now() +
                         std::chrono::seconds(std::stoi(seconds)));
  if (!json::JsonStringToMessage(text, &request).ok()) std::abort();
  const grpc::Status status = rpc(&context, request, &response);
  std::string body;
  (status.ok() ? json::MessageToJsonString(response, &body)
               : json::MessageToJsonString(arbiter::client::ErrorOf(status, context), &body))
      .IgnoreError();
  std::cout << (status.ok() ? R"({"response": )" : R"({"error": )") << body << "}\n";
}

template <typename Request, typename Response>
void Unary(Stub& stub,
           grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
           const std::string& name, const std::string& text) {
  if (Request::descriptor()->name() == name + "Request")
    Answer<Request, Response>(text, std::bind_front(method, &stub));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  std::cout << std::unitbuf;
  const std::unique_ptr<Stub> stub = arbiter::client::Connect(argv[1]);
  for (std::string name, text; std::cin >> name && std::getline(std::cin, text);) {
    [&](auto... methods) {
      (Unary(*stub, methods, name, text), ...);
    }(&Stub::ValidateMove, &Stub::ListLegalMoves, &Stub::AdjudicateGame, &Stub::AnalyzeWinnability,
      &Stub::TickClock, &Stub::StartGame, &Stub::ApplyEvents, &Stub::ListRulesets,
      &Stub::BatchValidateMove);
    if (name == "Handle") std::thread(arbiter::client::RunHandle, argv[1], text).detach();
    if (name != "ReviewGames") continue;
    Answer<v1::ReviewGamesRequest, v1::ReviewGamesResponse>(
        text, [&](grpc::ClientContext* context, const auto& request, auto* response) {
          const auto stream = stub->ReviewGames(context);
          stream->WriteLast(request, {});
          for (v1::ReviewGamesResponse review; stream->Read(&review);) *response = review;
          return stream->Finish();
        });
  }
}
