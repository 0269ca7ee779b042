// Where a turn stands: the referee's state machine. It is derived from what the game has recorded,
// and never stored. docs/over-the-board.md has its diagram.

#ifndef CORE_GAME_STATE_TURN_H_
#define CORE_GAME_STATE_TURN_H_

#include <cstdint>
#include <optional>

#include "core/game/state/referrals.h"
#include "core/game/state/state.h"

namespace arbiter {

// Where more than one applies, the last of them holds.
enum class Phase : uint8_t {
  kPlaying,
  kIrregular,  // The last move is illegal or against touch-move. Play may go on.
  kStopped,    // Somebody stopped the clocks, and nobody has restarted them.
  kReferred,   // No reply is taken until the arbiter has answered.
  kOver,
};

enum class Standing : uint8_t {
  kWaiting,
  kToMove,
  kMoved,     // Has made a move and not pressed.
  kAnswered,  // The same, and the opponent has replied: may press, or move again (FIDE 6.2.2).
};

struct Turn {
  bool owes_press(Color color) const {
    return standing[color] == Standing::kMoved || standing[color] == Standing::kAnswered;
  }

  Phase phase = Phase::kPlaying;
  ByColor<Standing> standing;
  std::optional<Color> may_put_right;  // Whose irregular move can still be replaced.
  std::optional<Referral> referral;    // Set in `kReferred`; otherwise it does not block play.
};

Turn TurnOf(const GameState& state);

// Whether somebody stopped the clocks, whatever else the game is waiting for.
inline bool IsHeld(const GameState& state) { return state.stopped && !state.stopped_for_referral; }

}  // namespace arbiter

#endif  // CORE_GAME_STATE_TURN_H_
