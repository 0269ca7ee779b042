// All that follows from a game's state, as the API's `Game` shows it.

#ifndef CORE_GAME_VIEW_H_
#define CORE_GAME_VIEW_H_

#include <optional>
#include <vector>

#include "core/game/state/state.h"
#include "core/game/state/turn.h"
#include "core/rules/board_endings.h"

namespace arbiter {

// What `GameState` does not hold itself. `ToPgn` gives the PGN.
struct GameView {
  struct Player {
    bool must_keep_score = false;
    bool awaiting_press = false;  // For the arbiter: nobody may remind the player.
    bool disconnected = false;
    std::optional<absl::Time> forfeit_time;
  };

  std::string_view ruleset;  // Its name, overrides aside.
  Turn turn;                 // With any question for the arbiter.
  bool in_check = false;
  std::optional<absl::Time> flag_time;  // When a tick will next find something.
  std::vector<Color> flagged;           // The first to fall first.
  std::vector<DrawClaim> claimable_draws;
  std::vector<Square> touched;          // The pieces, in order.
  std::vector<Move> moves_owed;         // Empty if any legal move will do.
  std::optional<Color> awaiting_press;  // Of two, the one who moved last.
  bool move_incomplete = false;  // A move on the board is not yet completed under this ruleset.
  ByColor<Player> players;
  std::optional<Square> check_square;  // Of the king in check.
  std::optional<Clock> later_clock;    // To show in place of the state's, which has not run so far.
};

// One ply, with what it takes to show it on a board.
struct PlyView {
  int ply = 0;
  Situation before;
  Move move;  // For an illegal one, only its squares mean anything.
  bool legal = true;
  std::optional<Role> captured;
  std::optional<absl::Duration> remaining;  // On the mover's clock after it.
  std::string_view comment;
  bool assumed = false;  // An electronic board missed it, and another would have fitted too.
};

// The piece that `move` takes, if any.
std::optional<Role> CapturedBy(const Situation& before, Move move);

// Replays the game from its start. A view lasts only for the visit.
void VisitPlies(const GameState& state, absl::FunctionRef<void(const PlyView&)> visit);
// Visits nothing before the first move.
void VisitLastPly(const GameState& state, absl::FunctionRef<void(const PlyView&)> visit);

// White's pieces less Black's, at 1, 3, 3, 5 and 9.
int MaterialBalance(const Board& board);

// The view holds nothing of `state`, and may outlast it.
GameView ViewOf(const GameState& state);
// The same with the clocks as they show at `time`, if no event comes first.
GameView ViewAt(const GameState& state, absl::Time time);

// The legal moves on the board; none once the game is over.
std::vector<Move> LegalMovesOf(const GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_VIEW_H_
