#ifndef CLIENTS_CPP_GAME_HANDLE_H_
#define CLIENTS_CPP_GAME_HANDLE_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "arbiter/v1/service.grpc.pb.h"

namespace arbiter::client {

struct CallOptions {
  std::optional<absl::Time> received;  // When the backend got the message. The default is now.
  std::optional<absl::Time> deadline;  // For all attempts together. Otherwise each gets 30 s.
};

// One game. A call that fails applies none of its events, and `ErrorOf` its status says why. Not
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
  // Takes up a game with no call. Each of the handle's calls loads the newest token.
  static GameHandle Stored(v1::ArbiterService::Stub& stub, Store& store, v1::Include include = {});

  const std::string& state() const { return last_.state(); }
  const v1::Game& game() const { return last_.game(); }
  // What StartGame dropped or assumed.
  const std::vector<std::string>& notes() const { return notes_; }
  // When to call `Tick`, if ever.
  std::optional<absl::Time> flag_time() const;
  // On that player's clock, as of the last answer. Unset in an untimed game.
  std::optional<absl::Duration> TimeLeft(v1::Color player) const;
  // `game()`, for a browser.
  absl::StatusOr<std::string> Json() const;
  // The newest game as JSON, with the clocks as they are now and only `viewer`'s premoves.
  absl::StatusOr<std::string> View(v1::Color viewer = v1::COLOR_UNSPECIFIED,
                                   const CallOptions& options = {}) const;

  // An event with no `time` gets `received`. `ABORTED` if the store keeps refusing the new token.
  absl::StatusOr<std::vector<v1::Ruling>> Send(const std::vector<v1::Event>& events,
                                               const CallOptions& options = {});

  using Ruled = absl::StatusOr<v1::Ruling>;
  // Passes on an `Event` that a player sent as JSON. It can do only what that player may.
  Ruled Forward(v1::Color player, std::string_view message, const CallOptions& options = {});
  // Lets time pass. Call it at `flag_time()`.
  Ruled Tick(const CallOptions& options = {});
  // The players could not reach the backend from `since` until now. Online, no clock ran.
  Ruled Excuse(absl::Time since, const CallOptions& options = {});

  // Each of these sends the event of its name.
  Ruled Move(v1::Color player, std::string text, const CallOptions& options = {});
  Ruled MoveWithLag(v1::Color player, std::string text, absl::Duration lag,
                    const CallOptions& options = {});
  // With no moves, it cancels them.
  Ruled Premove(v1::Color player, const std::vector<std::string>& moves,
                const CallOptions& options = {});
  Ruled GiveTime(v1::Color player, absl::Duration amount, const CallOptions& options = {});
  Ruled ClaimAbandonment(v1::Color player, bool draw = false, const CallOptions& options = {});
  Ruled DeclareResult(v1::Result result, std::string reason = "", const CallOptions& options = {});
  Ruled StopClocks(const CallOptions& options = {});
  Ruled ResumeClocks(const CallOptions& options = {});
  Ruled Resign(v1::Color player, const CallOptions& options = {});
  Ruled Abort(v1::Color player, const CallOptions& options = {});
  Ruled Abandon(v1::Color player, const CallOptions& options = {});
  Ruled Berserk(v1::Color player, const CallOptions& options = {});
  Ruled OfferDraw(v1::Color player, const CallOptions& options = {});
  Ruled AcceptDraw(v1::Color player, const CallOptions& options = {});
  Ruled DeclineDraw(v1::Color player, const CallOptions& options = {});
  Ruled ClaimDraw(v1::Color player, const CallOptions& options = {});
  Ruled OfferTakeback(v1::Color player, const CallOptions& options = {});
  Ruled AcceptTakeback(v1::Color player, const CallOptions& options = {});
  Ruled DeclineTakeback(v1::Color player, const CallOptions& options = {});
  Ruled PressClock(v1::Color player, const CallOptions& options = {});
  Ruled ClaimFlag(v1::Color player, const CallOptions& options = {});
  Ruled Disconnect(v1::Color player, const CallOptions& options = {});
  Ruled Reconnect(v1::Color player, const CallOptions& options = {});

 private:
  GameHandle(v1::ArbiterService::Stub& stub, v1::Include include, Store* store)
      : stub_(&stub), include_(std::move(include)), store_(store) {}
  // For the action that this member of `v1::Event` makes, with no details.
  template <typename Action>
  Ruled Do(v1::Color player, Action* (v1::Event::*make)(), const CallOptions& options);
  Ruled SendOne(v1::Color player, v1::Event event, const CallOptions& options);
  // The rulings are then in `last_`.
  absl::Status Tell(v1::ApplyEventsRequest request, const CallOptions& options,
                    bool is_held = false);
  absl::StatusOr<v1::ApplyEventsResponse> Ask(v1::ApplyEventsRequest& request, absl::Time since,
                                              absl::Time end, const CallOptions& options) const;
  absl::StatusOr<v1::ApplyEventsResponse> Apply(const v1::ApplyEventsRequest& request,
                                                const CallOptions& options) const;

  v1::ArbiterService::Stub* stub_;
  v1::Include include_;
  Store* store_;
  bool always_loads_ = false;
  absl::Time answered_;  // When its last call succeeded. Waiting behind such calls is no outage.
  v1::ApplyEventsResponse last_;
  std::vector<std::string> notes_;
};

}  // namespace arbiter::client

#endif  // CLIENTS_CPP_GAME_HANDLE_H_
