#include "core/game/incident.h"

#include "absl/strings/str_cat.h"
#include "core/clock/time_control_text.h"

namespace arbiter {
namespace {

std::string EarlierEnding(const Incident& incident) {
  return incident.ending ? " It had ended thus: " + incident.ending->message : "";
}

std::string WhatHappened(const Incident& incident) {
  const std::string_view player = Name(incident.player.value_or(Color::kWhite));
  switch (incident.kind) {
    case Incident::Kind::kIllegalMove:
      return absl::StrCat(player, " made an illegal move", incident.text.empty() ? "" : ", ",
                          incident.text, ".");
    case Incident::Kind::kWrongClaim:
      return absl::StrCat(player, " claimed a draw wrongly.");
    case Incident::Kind::kMisconduct:
      return absl::StrCat(player, " ", Deed(incident.misconduct.value_or(Misconduct::kDistraction)),
                          ".");
    case Incident::Kind::kOtherHand:
      return absl::StrCat(player, " pressed the clock with the other hand.");
    case Incident::Kind::kGift:
      return absl::StrCat(player, " gave time.");
    case Incident::Kind::kClockCorrection:
      return absl::StrCat("The arbiter set ", Name(incident.clock.value_or(Color::kWhite)),
                          "'s clock to ", FormatSeconds(incident.amount), " seconds.");
    case Incident::Kind::kPositionCorrection:
      return "The arbiter corrected the position.";
    case Incident::Kind::kMoveWithdrawn:
      return absl::StrCat(player, "'s move ", incident.text, " was irregular, and does not count.");
    case Incident::Kind::kBerserk:
      return absl::StrCat(player, " went berserk, and earns no increment.");
    case Incident::Kind::kResumed:
      return absl::StrCat("The game was brought in with ", FormatSeconds(incident.amount),
                          " seconds on ", Name(incident.clock.value_or(Color::kWhite)),
                          "'s clock.");
    case Incident::Kind::kLateMove:
      return absl::StrCat(player, "'s move ", incident.text, " came ",
                          FormatSeconds(incident.late_by), " seconds after the flag, with ",
                          FormatSeconds(incident.lag), " seconds of lag.");
    case Incident::Kind::kResultDeclared:
      return absl::StrCat("The arbiter declared a result", incident.text.empty() ? "" : " (",
                          incident.text, incident.text.empty() ? "." : ").",
                          EarlierEnding(incident));
    case Incident::Kind::kReopened:
      return absl::StrCat("The arbiter reopened the game.", EarlierEnding(incident));
  }
  return "";
}

}  // namespace

std::string_view Deed(Misconduct kind) {
  switch (kind) {
    case Misconduct::kOutsideHelp:
      return "took outside help";
    case Misconduct::kDevice:
      return "had an electronic device";
    case Misconduct::kNotes:
      return "made or used notes";
    case Misconduct::kDistraction:
      return "distracted or hurried the opponent";
    case Misconduct::kClockHandling:
      return "mishandled the clock";
    case Misconduct::kScoresheet:
      return "did not keep the scoresheet as required";
    case Misconduct::kAnalysisBoard:
      return "set up a game in progress on another board";
  }
  return "";
}

std::string DescribeTimeChange(Color color, absl::Duration change) {
  return change < kNoTime
             ? absl::StrCat(Name(color), " loses ", FormatSeconds(-change), " seconds.")
             : absl::StrCat(Name(color), " gets ", FormatSeconds(change), " seconds more.");
}

std::string Describe(const Incident& incident) {
  if (!incident.clock || incident.sets_clock()) return WhatHappened(incident);
  return absl::StrCat(WhatHappened(incident), " ",
                      DescribeTimeChange(*incident.clock, incident.amount));
}

}  // namespace arbiter
