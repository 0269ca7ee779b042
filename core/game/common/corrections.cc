#include "core/game/common/corrections.h"

#include "core/game/spine/hands.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/readings.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::StopClocks& action) {
  GameState& state = hearing.state;
  const bool online = !state.rules.over_the_board();
  if (hearing.actor && (online || action.purpose == event::StopClocks::Purpose::kOther)) {
    return hearing.Refuse(online ? RulingCode::kArbiterOnly : RulingCode::kPurposeNeeded,
                          articles::kStoppingClocks, words::kPurposeNeeded);
  }
  if (IsHeld(state))
    return hearing.Refuse(RulingCode::kPlayStopped, articles::kStoppingClocks,
                          words::kAlreadyStopped);
  CatchUp(hearing);
  state.stopped = true;
  state.stopped_for_referral = false;
  return hearing.Accept(RulingCode::kClocksStopped, articles::kStoppingClocks,
                        words::kClocksStopped);
}

Ruling Hear(Hearing& hearing, const event::ResumeClocks& /*action*/) {
  GameState& state = hearing.state;
  if (hearing.actor && !state.rules.over_the_board())
    return hearing.Refuse(RulingCode::kArbiterOnly, articles::kStoppingClocks,
                          words::kOnlyArbiterRestarts);
  if (!state.stopped)
    return hearing.Refuse(RulingCode::kPlayNotStopped, articles::kStoppingClocks,
                          words::kNotStopped);
  if (hearing.turn.phase == Phase::kReferred && !hearing.turn.may_put_right)
    return hearing.RefuseWhileReferred();
  CatchUp(hearing);
  state.stopped = state.reopened = false;
  RestartWaits(state);
  return hearing.Accept(RulingCode::kClocksResumed, articles::kStoppingClocks, words::kPlayResumes);
}

Ruling Hear(Hearing& hearing, const event::CorrectClock& action) {
  std::optional<Clock>& clock = hearing.state.clock;
  if (!clock)
    return hearing.Refuse(RulingCode::kUntimed, articles::kClockCorrection, words::kUntimed);
  CatchUp(hearing);
  for (const Color color : OrderOfSetting(action.remaining)) {
    if (!action.remaining[color]) continue;
    clock->FollowSetting(color, *action.remaining[color]);
    clock->SetRemaining(color, *action.remaining[color]);
    if (color == clock->turn()) hearing.state.caught_up_to.reset();  // The setting prevails.
    Remember(hearing, {.kind = Incident::Kind::kClockCorrection,
                       .clock = color,
                       .amount = clock->remaining(color)});
  }
  return hearing.Accept(RulingCode::kClockCorrected, articles::kClockCorrection, words::kClocksSet);
}

Ruling Hear(Hearing& hearing, const event::CorrectPosition& action) {
  GameState& state = hearing.state;
  CatchUp(hearing);
  if (const int* ply = std::get_if<int>(&action.target)) {
    if (*ply < 0 || *ply > hearing.plies()) {
      hearing.facts.count = hearing.plies();
      return hearing.Refuse(RulingCode::kNoSuchPly, articles::kCorrection,
                            words::kNoSuchPly(hearing.plies()));
    }
    if (*ply < hearing.plies()) GoBackTo(state, *ply);
  } else {
    if (!HasRoomForIrregularity(state)) return RefuseForWantOfRoom(hearing);
    SetUp(state, std::get<Situation>(action.target), action.numbered);
  }
  Remember(hearing, {.kind = Incident::Kind::kPositionCorrection});
  return hearing.Accept(RulingCode::kPositionCorrected, articles::kCorrection,
                        words::kPositionCorrected);
}

}  // namespace arbiter
