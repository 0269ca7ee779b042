// A game beside an account of it kept independently, so that every event can be checked.

#ifndef TESTS_SUPPORT_WATCHED_GAME_H_
#define TESTS_SUPPORT_WATCHED_GAME_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game.h"

namespace arbiter {

// For each check that failed, the first script that broke it.
using Faults = std::map<std::string, std::string>;

// The time control must have no delay, no lag quota, and one increment throughout. There must be no
// reorder window, and the terms must give a reconnect time if anyone is to disconnect.
class WatchedGame {
 public:
  WatchedGame(const GameOptions& options, Faults& faults);

  const GameState& state() const { return game_.state(); }
  // The setting, and the events so far.
  const std::string& script() const { return script_; }
  // By this account, not the referee's.
  bool owes_press(Color color) const { return owes_press_[color]; }

  // Applies `event` and checks everything. Returns whether it changed more than the time.
  bool Apply(const Event& event);
  void CheckPgn() const;

 private:
  void Require(bool condition, const std::string& check, std::string_view detail = "") const;
  void CheckRecord(const GameState& before, const Event& event, const Ruling& ruling) const;
  void CheckAnswers() const;
  void CheckAnnouncement(const Ruling& ruling);
  void CheckPlayersWord(const GameState& before, const Event& event, const Ruling& ruling) const;
  void FollowConnections(const GameState& before, const Event& event);
  // Whether, by this account, the player has been gone for too long at `time`.
  bool HasForfeited(const GameState& before, Color color, absl::Time time) const;
  void CheckRunningClock() const;
  void CheckInnocence(const GameState& before, const Event& event, const Ruling& ruling);
  void CheckTimes(const GameState& before, const Event& event, const Ruling& ruling);
  void CheckPeriods() const;
  void CheckResult(const GameState& before, const Event& event) const;
  void FollowPresses(const GameState& before, const Event& event, const Ruling& ruling);

  Game game_;
  Faults* faults_;
  std::string script_;
  ByColor<bool> owes_press_;
  ByColor<bool> innocent_ = {{true, true}};  // Has only moved legally and pressed for it.
  bool time_was_adjusted_ = false;
  ByColor<std::optional<absl::Time>> gone_since_;
  Result announced_ = Result::kOngoing;  // As known to someone who hears only `ended_game`.
  // What a takeback to each ply must give: the times then, with all adjustments since,
  // and without that of any later period than the first.
  std::vector<ByColor<absl::Duration>> times_at_;
};

}  // namespace arbiter

#endif  // TESTS_SUPPORT_WATCHED_GAME_H_
