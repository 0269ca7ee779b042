// The referee. A `Game` is a value that one thread uses at a time. Its searches go through the
// oracle given; if that ends up `cut_short`, discard the game and the ruling, and go on from an
// earlier copy.

#ifndef CORE_GAME_GAME_H_
#define CORE_GAME_GAME_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/game/state/event.h"
#include "core/game/state/ruling.h"
#include "core/game/state/state.h"
#include "core/rules/mate_oracle.h"

namespace arbiter {

// A game that began elsewhere. Its plies and the counters of its position are its history.
struct Resumption {
  struct Ply {
    Move move;  // Must be legal.
    std::optional<absl::Duration> reading;
    std::string comment;
  };
  // The move number that its position may have.
  static constexpr int kLatestMove = 100'000;

  std::vector<Ply> plies;
  ByColor<std::optional<absl::Duration>> remaining;  // Unset for the time that a game starts with.
  ByColor<bool> berserk;
  // These two are unset where the move numbers tell them. Each is at most `kLatestMove`.
  std::optional<ByColor<int32_t>> earlier_moves;  // Counted before the first of `plies`.
  std::optional<ByColor<int32_t>> periods_paid;   // The latest in `remaining`, counting from 0.
};

struct GameOptions {
  Ruleset rules;
  TimeControl time_control;  // Must pass `Validate`. Untimed by default.
  Situation position;        // Must pass `CheckPlayable`.
  absl::Time time;
  bool start_clocks_after_first_moves = false;
  absl::Duration first_move_time;  // While the clocks wait, for each first move; zero for no limit.
  std::optional<Resumption> resume;  // Its plies start from `position`.
  Terms terms;
};

// A refereed game: events in, rulings out. The same events always give the same state.
class Game {
 public:
  static constexpr size_t kMostIrregularities = arbiter::kMostIrregularities;

  // The game may be over at once, as from a dead position.
  static Game Start(const GameOptions& options, MateOracle& oracle);
  // `state` must have come from another game's `state()`. It is not checked.
  explicit Game(GameState state) : state_(std::move(state)) {}

  // The same, where `fill` sets a new state in place. That spares moving it, and it is large.
  Game(std::in_place_t /*tag*/, absl::FunctionRef<void(GameState&)> fill) { fill(state_); }

  const GameState& state() const { return state_; }

  // A breach of the rules is a ruling. Only a malformed event fails, and it changes nothing: time
  // running backwards, text that is no move, a player's action with no player.
  absl::StatusOr<Ruling> Apply(const Event& event, MateOracle& oracle);
  // The same for an event that is known not to be malformed.
  Ruling ApplyUnchecked(const Event& event, MateOracle& oracle);
  // Makes this game the successor of `newest`, a later state of it, whose further events are
  // struck. It fails, changing nothing, if `newest` is not later or is evidently of another game.
  absl::Status Supersede(const GameState& newest);
  // Online: no clock or deadline runs between these times, as far as they are still to come.
  void Excuse(absl::Time from, absl::Time until);

 private:
  GameState state_;
};

}  // namespace arbiter

#endif  // CORE_GAME_GAME_H_
