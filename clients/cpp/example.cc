// Referees a short timed game. Usage: example HOST:PORT

#include <cstdlib>
#include <iostream>

#include "clients/cpp/client.h"
#include "clients/cpp/game_handle.h"

namespace v1 = arbiter::v1;

namespace {

template <typename T>
T Must(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  std::cerr << result.status() << '\n';
  std::exit(1);
}

}  // namespace

int main(int argc, char** argv) {
  const auto stub = arbiter::client::Connect(argc > 1 ? argv[1] : "127.0.0.1:50051");
  v1::StartGameRequest start;
  start.mutable_time_control()->set_shorthand("1+0");
  auto table = Must(arbiter::client::GameHandle::New(*stub, start));

  for (const auto& [player, text] :
       {std::pair(v1::COLOR_WHITE, "e4"), {v1::COLOR_BLACK, "Ke7"}, {v1::COLOR_BLACK, "e5"}}) {
    // A backend then keeps table.state() in one column.
    const v1::Ruling ruling = Must(table.Move(player, text));
    std::cout << (ruling.decision() == v1::DECISION_REFUSED ? "Refused: " : "Played: ")
              << ruling.message() << '\n';
  }

  // White never moves again. A backend would call table.Tick() at flag_time; this skips the wait.
  v1::Event tick;
  *tick.mutable_time() = table.game().flag_time();
  tick.mutable_tick();
  Must(table.Send({tick}));
  std::cout << table.game().outcome().score() << ' ' << table.game().outcome().article() << '\n';
}
