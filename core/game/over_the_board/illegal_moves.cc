// Claiming and retracting illegal moves (FIDE 7.5, A.5.2).

#include <algorithm>

#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// The breach before the arbiter, if there is one; otherwise the earliest that is not the sender's.
const Irregularity* BreachToClaim(const Hearing& hearing) {
  const auto claimable = [&hearing](const Irregularity& breach) {
    return breach.kind != Irregularity::Kind::kTouchMove && breach.offender != hearing.actor;
  };
  const std::optional<Referral>& referral = hearing.turn.referral;
  if (referral && referral->breach && claimable(*referral->breach)) return &*referral->breach;
  const auto found = std::ranges::find_if(hearing.state.irregularities, claimable);
  return found == hearing.state.irregularities.end() ? nullptr : &*found;
}

Ruling NothingToClaim(const Hearing& hearing) {
  const std::vector<Incident>& incidents = hearing.state.incidents;
  if (!incidents.empty() && incidents.back().kind == Incident::Kind::kOtherHand &&
      incidents.back().ply == hearing.plies() && incidents.back().player != hearing.actor) {
    return hearing.Refuse(RulingCode::kOtherHand, articles::kOtherHand,
                          words::kOtherHandIsNoIllegalMove);
  }
  const bool may_stand = ClaimWindow(hearing.state) > 0;
  return hearing.Refuse(
      RulingCode::kNothingToClaim,
      may_stand ? articles::kIllegalMoveStands : articles::kIllegalMove,
      hearing.actor ? words::kNoIllegalMoveByOpponent : words::kNoIllegalMoveToClaim);
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::RetractMove& /*action*/) {
  if (hearing.turn.may_put_right != hearing.player()) {
    return hearing.Refuse(RulingCode::kNothingToTakeBack, articles::kRelease,
                          words::kNothingToRetract);
  }
  // The piece that a legal promotion chose is final (FIDE 4.4.4), and no touch could hold its
  // player to it.
  if (IrregularMove(hearing.state) == nullptr && hearing.line().moves().back().promotion())
    return hearing.Refuse(RulingCode::kPieceReleased, articles::kRelease, words::kPieceReleased);
  Reinstate(hearing.state, *BreachToPutRight(hearing.state));
  return hearing.Accept(RulingCode::kMoveTakenBack, articles::kIllegalMove, words::kRetracted);
}

Ruling Hear(Hearing& hearing, const event::ClaimIllegalMove& /*action*/) {
  const GameState& state = hearing.state;
  const Irregularity* found = BreachToClaim(hearing);
  if (found == nullptr) return NothingToClaim(hearing);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): upholding it erases the original.
  const Irregularity breach = *found;
  if (breach.kind == Irregularity::Kind::kUnreplacedPawn &&
      !state.rules.unreplaced_pawn_is_illegal) {
    return hearing.Refuse(RulingCode::kPromotionOwed, articles::kChoiceOfPiece,
                          words::kUnreplacedPawnIsNoOffence(Name(breach.offender)));
  }
  if (breach.kind == Irregularity::Kind::kTwoHands && hearing.actor && !state.touched.empty()) {
    return hearing.Refuse(RulingCode::kTooLate, articles::kLateTouchClaim,
                          words::kTwoHandsClaimedLate);
  }
  if (!IsCompleted(state, breach) && breach.number() == hearing.plies()) {
    return hearing.Refuse(RulingCode::kMoveNotCompleted, articles::kIllegalMove,
                          words::kNotYetCompleted);
  }
  return UpholdIllegalMove(hearing, breach);
}

}  // namespace arbiter
