#include "core/game/state/turn.h"

#include "core/game/state/breaches.h"

namespace arbiter {

Turn TurnOf(const GameState& state) {
  Turn turn;
  if (state.outcome.over()) {
    turn.phase = Phase::kOver;
    return turn;
  }
  const Color mover = state.position().side_to_move();
  turn.standing[mover] = state.late_press ? Standing::kAnswered : Standing::kToMove;
  if (state.unpressed) turn.standing[Opponent(mover)] = Standing::kMoved;

  turn.referral = PendingReferral(state);
  if (IrregularMove(state) != nullptr) turn.phase = Phase::kIrregular;
  if (IsHeld(state)) turn.phase = Phase::kStopped;
  if (turn.referral && turn.referral->blocks_play) turn.phase = Phase::kReferred;
  const bool referred_otherwise = turn.phase == Phase::kReferred && !turn.referral->breach;
  if (BreachToPutRight(state) != nullptr && !referred_otherwise)
    turn.may_put_right = state.unpressed;
  return turn;
}

}  // namespace arbiter
