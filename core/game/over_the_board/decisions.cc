// The arbiter's answers to the questions of referrals.h.

#include <algorithm>
#include <utility>

#include "core/game/common/setup.h"
#include "core/game/over_the_board/touch.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/flags.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/offers.h"
#include "core/game/spine/penalties.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Ruling AnswerOnBoard(Hearing& hearing, const Referral& referral, Answer answer) {
  GameState& state = hearing.state;
  if (answer == Answer::kDeclareDraw) {
    return End(hearing, MakeOutcome(Result::kDraw, Termination::kIllegalPosition,
                                    state.rules.Cite(articles::kIllegalPosition),
                                    words::kDrawnInIllegalPosition, hearing.plies()));
  }
  if (answer == Answer::kLetStand) {
    BeginTouching(state);
    hearing.move_stands = true;
    return hearing.Accept(RulingCode::kMoveStands, articles::kLateTouchClaim, words::kMoveStands);
  }
  return referral.breach->kind == Irregularity::Kind::kTouchMove
             ? Hear(hearing, event::ClaimTouchMove())
             : UpholdIllegalMove(hearing, *referral.breach);
}

Ruling AnswerOnQuickplay(Hearing& hearing, Answer answer) {
  GameState& state = hearing.state;
  const QuickplayClaim claim = *state.quickplay;
  hearing.facts.player = claim.claimant;
  if (answer == Answer::kDeclareDraw) {
    return EndOffTheBoard(hearing, Result::kDraw, Termination::kQuickplayClaim,
                          articles::kQuickplay, words::kQuickplayClaimUpheld);
  }
  if (answer == Answer::kWatch) {
    state.quickplay->stage = QuickplayClaim::Stage::kWatched;
    return hearing.Accept(RulingCode::kClaimWatched, articles::kQuickplay, words::kArbiterWatches);
  }
  state.quickplay.reset();
  if (claim.stage == QuickplayClaim::Stage::kFlagCalled && state.clock->FirstFlag())
    return CallFlags(hearing, /*order_unknown=*/false);
  const absl::Duration penalty = state.rules.quickplay_rejection_penalty;
  const Wording cost =
      claim.stage == QuickplayClaim::Stage::kMade && penalty > kNoTime
          ? ChangeTime(hearing, {.kind = Incident::Kind::kWrongClaim, .player = claim.claimant},
                       Opponent(claim.claimant), penalty)
          : Wording();
  return hearing.Accept(RulingCode::kClaimRejected, articles::kQuickplay,
                        words::kClaimRejected + cost);
}

Ruling AnswerOnIncrement(Hearing& hearing, Answer answer) {
  GameState& state = hearing.state;
  const Color asker = *std::exchange(state.increment_request, std::nullopt);
  hearing.facts.player = asker;
  if (answer == Answer::kReject)
    return hearing.Accept(RulingCode::kClaimRejected, articles::kIncrementRequest,
                          words::kIncrementRejected);
  // Play goes on with the increment only where the draw was declined.
  if (state.draw_offer == asker) CloseDrawOffer(hearing);
  state.clock->IntroduceIncrement(absl::Seconds(5));
  const Incident incident{.kind = Incident::Kind::kIncrementGranted, .player = asker};
  const Wording cost = ChangeTime(hearing, incident, Opponent(asker), absl::Minutes(2));
  return hearing.Accept(RulingCode::kIncrementGranted, articles::kIncrementRequest,
                        WordsFor(incident) + cost);
}

Ruling AnswerOnSetup(Hearing& hearing, const Referral& referral, Answer answer) {
  const SetupComplaint complaint = *hearing.state.complaint;
  if (answer == Answer::kUphold) return UpholdWrongSetup(hearing, {complaint.fault});
  hearing.facts.player = complaint.player;
  hearing.state.complaint.reset();
  return hearing.Accept(RulingCode::kClaimRejected, referral.article, words::kComplaintRejected);
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::Decide& action) {
  const std::optional<Referral>& referral = hearing.turn.referral;
  if (!referral)
    return hearing.Refuse(RulingCode::kNothingToDecide, articles::kCorrection,
                          words::kNothingToDecide);
  if (std::ranges::find(referral->answers, action.answer) == referral->answers.end())
    return hearing.Refuse(RulingCode::kAnswerNotOpen, referral->article,
                          words::kAnswerNotOpen + *referral->sentence);
  switch (referral->question) {
    case Question::kUnplayablePosition:
    case Question::kIrregularEnding:
      return AnswerOnBoard(hearing, *referral, action.answer);
    case Question::kQuickplayClaim:
    case Question::kQuickplayWatch:
    case Question::kQuickplayFlag:
      return AnswerOnQuickplay(hearing, action.answer);
    case Question::kIncrementRequest:
      return AnswerOnIncrement(hearing, action.answer);
    case Question::kSetupComplaint:
      break;
  }
  return AnswerOnSetup(hearing, *referral, action.answer);
}

}  // namespace arbiter
