#include "core/game/record/incident.h"

#include "core/clock/time_control_text.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Wording EarlierEnding(const Incident& incident) {
  return incident.ending ? words::kHadEndedThus(incident.ending->words()) : Wording();
}

Wording WhatHappened(const Incident& incident) {
  const std::string_view player = Name(incident.player.value_or(Color::kWhite));
  switch (incident.kind) {
    case Incident::Kind::kIllegalMove:
      return incident.text.empty() ? words::kDid(player, words::kMadeAnIllegalMove)
                                   : words::kMadeIllegalMove(player, incident.text);
    case Incident::Kind::kWrongClaim:
      return words::kClaimedWrongly(player);
    case Incident::Kind::kMisconduct:
      return words::kDid(player, DeedOf(incident.misconduct.value_or(Misconduct::kDistraction)));
    case Incident::Kind::kOtherHand:
      return words::kPressedWithOtherHand(player);
    case Incident::Kind::kGift:
      return words::kGaveTime(player);
    case Incident::Kind::kClockCorrection:
      return words::kArbiterSetClock(Name(incident.clock.value_or(Color::kWhite)),
                                     FormatSeconds(incident.amount));
    case Incident::Kind::kPositionCorrection:
      return words::kArbiterCorrectedPosition;
    case Incident::Kind::kMoveWithdrawn:
      return words::kMoveWithdrawn(player, incident.text);
    case Incident::Kind::kBerserk:
      return words::kWentBerserk(player);
    case Incident::Kind::kResumed:
      return words::kBroughtIn(FormatSeconds(incident.amount),
                               Name(incident.clock.value_or(Color::kWhite)));
    case Incident::Kind::kLateMove:
      return words::kMoveCameLate(player, incident.text, FormatSeconds(incident.late_by),
                                  FormatSeconds(incident.lag));
    case Incident::Kind::kResultDeclared:
      return (incident.text.empty() ? words::kDeclaredAResult
                                    : words::kDeclaredAResultFor(incident.text)) +
             EarlierEnding(incident);
    case Incident::Kind::kReopened:
      return words::kArbiterReopened + EarlierEnding(incident);
    case Incident::Kind::kEntriesStruck:
      return incident.count == 1 ? words::kEntryStruck : words::kEntriesStruck(incident.count);
    case Incident::Kind::kIncrementGranted:
      return words::kIncrementGranted(player);
  }
  return {};
}

}  // namespace

const PhraseOf<0>& DeedOf(Misconduct kind) {
  switch (kind) {
    case Misconduct::kOutsideHelp:
      return words::kTookOutsideHelp;
    case Misconduct::kDevice:
      return words::kHadDevice;
    case Misconduct::kNotes:
      return words::kUsedNotes;
    case Misconduct::kDistraction:
      return words::kDistracted;
    case Misconduct::kClockHandling:
      return words::kMishandledClock;
    case Misconduct::kScoresheet:
      return words::kNeglectedScoresheet;
    case Misconduct::kAnalysisBoard:
      break;
  }
  return words::kUsedAnalysisBoard;
}

Wording WordsForTimeChange(Color color, absl::Duration change) {
  return change < kNoTime ? words::kLosesTime(Name(color), FormatSeconds(-change))
                          : words::kGetsTime(Name(color), FormatSeconds(change));
}

Wording WordsFor(const Incident& incident) {
  if (!incident.clock || incident.sets_clock()) return WhatHappened(incident);
  return WhatHappened(incident) + WordsForTimeChange(*incident.clock, incident.amount);
}

}  // namespace arbiter
