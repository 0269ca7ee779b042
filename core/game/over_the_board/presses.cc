// Completing a move (FIDE 6.2).

#include <utility>

#include "core/game/spine/hands.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Ruling PressWithNoMove(Hearing& hearing) {
  const GameState& state = hearing.state;
  const Color player = hearing.player();
  // The move may be on its way, or be one that the board has shown and the game lacks.
  if (state.followed && state.board_memory && !state.board_memory->is_exact) {
    return hearing.Refuse(RulingCode::kWaitingForBoard, articles::kPress,
                          words::kPressAheadOfBoard);
  }
  if (state.clock && state.clock->running() && state.clock->turn() == player) {
    if (!HasRoomForIrregularity(state)) return RefuseForWantOfRoom(hearing);
    OpenBreach(hearing.state, player, Irregularity::Kind::kPressWithoutMove);
    return hearing.Decide(Decision::kIrregular, RulingCode::kPressWithoutMove,
                          articles::kPressWithoutMove, words::kPressWithoutMove(Name(player)));
  }
  if (!state.irregularities.empty() && state.irregularities.back().ply == hearing.plies() &&
      !hearing.has_the_move()) {
    return hearing.Accept(RulingCode::kClockHandedBack, articles::kPress, words::kClockHandedBack);
  }
  return hearing.Refuse(RulingCode::kNoMoveToComplete, articles::kPress,
                        words::kNoMoveToComplete(Name(player)));
}

Ruling CompleteIrregularMove(Hearing& hearing) {
  GameState& state = hearing.state;
  const bool queened = AwaitsPiece(state);
  QueenPawn(state);
  const std::optional<Referral> referral = PendingReferral(state);
  if (referral && referral->blocks_play) return hearing.Refer();
  if (IrregularMove(state)->kind == Irregularity::Kind::kTouchMove)
    return hearing.Accept(RulingCode::kMoveCompleted, articles::kPress,
                          words::kMoveCompleted(Name(hearing.player())));
  const bool waits = referral && referral->breach;
  return hearing.Accept(
      RulingCode::kIllegalMoveCompleted,
      waits ? referral->article : (queened ? articles::kUnreplacedPawn : articles::kIllegalMove),
      words::kIllegalMoveCompleted(Name(hearing.player())) +
          SaidIf(queened, words::kPawnBecomesQueen) + SaidIf(waits, words::kDrawnIfStillIllegal));
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::PressClock& action) {
  GameState& state = hearing.state;
  const Color player = hearing.player();
  const bool late = hearing.turn.standing[player] == Standing::kAnswered;
  if (IsHeld(state)) return hearing.RefuseWhileStopped();
  if (state.stopped) return hearing.RefuseWhileReferred();
  const bool owed = hearing.turn.owes_press(player);
  if (!owed && !std::exchange(state.press_implied[player], false)) return PressWithNoMove(hearing);
  if (owed && !late && AwaitsPiece(state) && !state.rules.unreplaced_pawn_is_illegal) {
    return hearing.Refuse(RulingCode::kPromotionOwed, articles::kChoiceOfPiece,
                          words::kClockRunsUntilReplaced(Name(player)));
  }
  if (owed) RecordPress(state, player, kNoTime);
  if (!hearing.has_the_move()) state.revisable_plies = 0;  // The player has confirmed the move.
  if (action.other_hand) Remember(hearing, {.kind = Incident::Kind::kOtherHand, .player = player});
  if (hearing.turn.may_put_right == player && IrregularMove(state) != nullptr)
    return CompleteIrregularMove(hearing);
  if (action.other_hand) {
    return hearing.Decide(Decision::kIrregular, RulingCode::kOtherHand, articles::kOtherHand,
                          words::kCompletedWithOtherHand(Name(player)));
  }
  return hearing.Accept(RulingCode::kMoveCompleted, late ? articles::kLatePress : articles::kPress,
                        words::kMoveCompleted(Name(player)));
}

}  // namespace arbiter
