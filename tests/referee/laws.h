// Laws that compare two routes to one place. Each is tried from a given state of a game.

#ifndef TESTS_REFEREE_LAWS_H_
#define TESTS_REFEREE_LAWS_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/game.h"
#include "tests/support/watched_game.h"

namespace arbiter {

// Breaks the referee on purpose, to show that a law notices.
struct Sabotage {
  std::function<void(const GameState& before, const Event&, GameState& after)> after_event;
  std::function<void(std::string& pgn)> on_export;
  std::function<void(GameState&)> on_opening;
  std::function<void(GameState&)> on_listing;
};

inline constexpr const char* kOneDoor = "a move gives the same game by whichever door it comes";
inline constexpr const char* kGoingBack =
    "going back and playing the same moves again gives the same game";
inline constexpr const char* kResuming = "a game exported and resumed goes on alike";
inline constexpr const char* kManyCalls = "one call of many events equals many calls of one";
inline constexpr const char* kActions = "the actions listed are those that would not be refused";

class Laws {
 public:
  explicit Laws(Faults& faults, Sabotage sabotage = {})
      : faults_(faults), sabotage_(std::move(sabotage)) {}

  // Tries each law that applies. `events` are some that might come next, and `script` says how the
  // game got here.
  void Check(const GameState& state, const std::vector<Event>& events, const std::string& script);

  // Sends each action in every way, which takes too long for `Check`.
  void CheckActions(const GameState& state, const std::string& script);

  // How often two routes have been compared under each law.
  const std::map<std::string, int>& comparisons() const { return comparisons_; }

 private:
  void CheckDoors(const GameState& state, Move move, absl::Time time);
  void CheckWaitingPremove(GameState state, const std::vector<Move>& line);
  void CheckGoingBack(const GameState& state, const std::vector<Move>& line);
  void CheckResuming(const GameState& state, const std::vector<Move>& line);
  void CheckCalls(const GameState& state, const std::vector<Event>& events);

  Ruling Send(GameState& state, const Event& event) const;
  Ruling Send(GameState& state, std::optional<Color> sender, Action action) const;
  // The sides in turn make these moves, and press if they have to.
  void Play(GameState& state, const std::vector<Move>& line) const;
  std::string Pending(const GameState& state) const;
  void Compare(const char* law, std::string_view routes, const std::string& one,
               const std::string& other);

  Faults& faults_;
  Sabotage sabotage_;
  std::string script_;
  std::map<std::string, int> comparisons_;
};

}  // namespace arbiter

#endif  // TESTS_REFEREE_LAWS_H_
