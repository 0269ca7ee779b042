#include "core/game/incident.h"

#include "absl/strings/str_cat.h"
#include "core/clock/time_control_text.h"

namespace arbiter {
namespace {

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
  if (!incident.clock || incident.kind == Incident::Kind::kClockCorrection)
    return WhatHappened(incident);
  return absl::StrCat(WhatHappened(incident), " ",
                      DescribeTimeChange(*incident.clock, incident.amount));
}

}  // namespace arbiter
