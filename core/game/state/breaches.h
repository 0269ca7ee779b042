// What the open breaches mean for the board. These only read the state.

#ifndef CORE_GAME_STATE_BREACHES_H_
#define CORE_GAME_STATE_BREACHES_H_

#include <optional>

#include "core/game/state/state.h"

namespace arbiter {

// The breach in the last move, if that is illegal or against touch-move and open to objection.
const Irregularity* IrregularMove(const GameState& state);

// Whether the offender can still put that move right.
inline bool CanBePutRight(const GameState& state, const Irregularity* irregular_move) {
  return irregular_move != nullptr && state.unpressed == irregular_move->offender;
}

// Whether the last move left a pawn on the last rank, where it still stands.
bool AwaitsPiece(const GameState& state);

// Whether the press, or the offender's next move, has completed the breach (FIDE 7.5.1, 6.2.1.2).
bool IsCompleted(const GameState& state, const Irregularity& breach);

// The plies after an illegal move during which it can be claimed; 0 for all.
int ClaimWindow(const GameState& state);

// Whether the last move is open to objection, or the position is one that play could not leave.
bool HasIrregularBoard(const GameState& state);

// The breach in the last move that its maker can still put right, as the clock is not yet pressed.
// Using two hands is one, though the move is legal (FIDE 7.5.4).
const Irregularity* BreachToPutRight(const GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_BREACHES_H_
