#ifndef CLIENTS_CPP_GAME_HANDLE_H_
#define CLIENTS_CPP_GAME_HANDLE_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.grpc.pb.h"

namespace arbiter::client {

// One game. A call that fails applies none of its events; its message names the field at fault. Not
// thread-safe. The stub and the store must outlive it.
class GameHandle {
 public:
  // Where a game's token is kept, if more than one process may play it.
  class Store {
   public:
    virtual ~Store() = default;
    // The newest token.
    virtual absl::StatusOr<std::string> Load() = 0;
    // Keeps `state` and the game's sequence, only if the one that it has is the one expected.
    virtual absl::StatusOr<bool> Save(const std::string& state, const v1::Game& game,
                                      int64_t expected_sequence) = 0;
  };

  // Starts a game, now unless the request has a `time`. Its `include` holds for every later call.
  static absl::StatusOr<GameHandle> New(v1::ArbiterService::Stub& stub,
                                        v1::StartGameRequest request);
  // Takes up a game from its token. With `store`, each new token is saved before it counts.
  static absl::StatusOr<GameHandle> Open(v1::ArbiterService::Stub& stub, std::string state,
                                         v1::Include include = {}, Store* store = nullptr);

  const std::string& state() const { return last_.state(); }
  const v1::Game& game() const { return last_.game(); }
  // What StartGame dropped or assumed.
  const std::vector<std::string>& notes() const { return notes_; }

  absl::StatusOr<v1::Ruling> Move(v1::Color player, std::string text);
  // Lets time pass. Call it at the game's `flag_time`.
  absl::StatusOr<v1::Ruling> Tick();
  // An event with no `time` gets the present. `ABORTED` if the store keeps refusing the new token.
  absl::StatusOr<std::vector<v1::Ruling>> Send(const std::vector<v1::Event>& events);

 private:
  GameHandle(v1::ArbiterService::Stub& stub, v1::Include include, Store* store)
      : stub_(&stub), include_(std::move(include)), store_(store) {}
  absl::StatusOr<v1::ApplyEventsResponse> Apply(
      std::string state, const std::vector<v1::Event>& events = {},
      const google::protobuf::Timestamp& arrived = {}) const;
  absl::StatusOr<v1::Ruling> SendOne(const v1::Event& event);

  v1::ArbiterService::Stub* stub_;
  v1::Include include_;
  Store* store_;
  v1::ApplyEventsResponse last_;
  std::vector<std::string> notes_;
};

}  // namespace arbiter::client

#endif  // CLIENTS_CPP_GAME_HANDLE_H_
