// Drives the C++ client. tests/clients/driving.py describes the lines that it reads.

#include <cstdlib>
#include <iostream>

#include "clients/cpp/client.h"
#include "clients/cpp/game_handle.h"
#include "google/protobuf/json/json.h"

namespace {

namespace json = google::protobuf::json;
namespace v1 = arbiter::v1;
using arbiter::client::GameHandle;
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

struct Row final : GameHandle::Store {
  absl::StatusOr<std::string> Load() override { return state; }
  absl::StatusOr<bool> Save(const std::string& new_state, const v1::Game& game,
                            int64_t expected) override {
    if (expected != sequence) return false;
    state = new_state;
    sequence = game.sequence();
    return true;
  }

  std::string state;
  int64_t sequence = 0;
};

void TwoHandles(Stub& stub) {
  v1::StartGameRequest start;
  start.mutable_time_control()->set_shorthand("1+0");
  start.mutable_time()->set_seconds(4102444800);
  Row row;
  row.state = GameHandle::New(stub, start).value().state();
  GameHandle first = GameHandle::Open(stub, row.state, {}, &row).value();
  GameHandle second = GameHandle::Open(stub, row.state, {}, &row).value();
  if (!first.Move(v1::COLOR_WHITE, "e4").ok()) std::abort();
  const v1::Ruling ruling = second.Move(v1::COLOR_BLACK, "e5").value();
  if (!first.Tick().ok()) std::abort();
  std::cout << "[\"" << ruling.message() << "\", " << first.game().ply() << ", " << row.sequence
            << "]\n";
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::unique_ptr<Stub> stub = arbiter::client::Connect(argv[1]);
  for (std::string name, text; std::cin >> name && std::getline(std::cin, text);) {
    [&](auto... methods) {
      (Unary(*stub, methods, name, text), ...);
    }(&Stub::ValidateMove, &Stub::ListLegalMoves, &Stub::AdjudicateGame, &Stub::AnalyzeWinnability,
      &Stub::TickClock, &Stub::StartGame, &Stub::ApplyEvents, &Stub::ListRulesets,
      &Stub::BatchValidateMove);
    if (name == "Handles") TwoHandles(*stub);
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
