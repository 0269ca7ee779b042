#include "core/review/clock_audit.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/clock/ceiling.h"
#include "core/notation/pgn_writer.h"

namespace arbiter {
namespace {

constexpr size_t kMostClockFindings = 8;

// Whether the game's first clock time, or failing that its times spent, fit minutes and not
// seconds.
bool TimesMeanMinutes(const PgnGame& game, const ByColor<Periods>& seconds,
                      const Period& in_minutes) {
  const Period& in_seconds = seconds[Color::kWhite].front();
  absl::Duration spent;
  for (const PgnGame::Ply& ply : game.plies) {
    if (const std::optional<absl::Duration> shown = FindClockCommand(ply.comments, "%clk")) {
      // A gift, a correction or a period after one move explains a high time as well.
      ClockCeiling ceiling(seconds);
      ceiling.Move(Color::kWhite);
      if (absl::StrContains(ply.comments, kClockAdjustedCommand) ||
          ceiling.Allows(Color::kWhite, *shown))
        return false;
      const absl::Duration bonus = 2 * in_seconds.increment + ClockCeiling::kRounding;
      return *shown > 8 * in_seconds.time + bonus && *shown <= 2 * in_minutes.time + bonus;
    }
    spent += FindClockCommand(ply.comments, "%emt").value_or(kNoTime) - in_seconds.increment -
             in_seconds.delay - ClockCeiling::kRounding;
  }
  return spent > 4 * in_seconds.time && spent <= 2 * in_minutes.time;
}

absl::StatusOr<TimeControlReading> ReadRecorded(const PgnGame& game, std::string_view text) {
  ARBITER_ASSIGN_OR_RETURN(TimeControlReading reading, ReadTimeControl(text, BareTime::kSeconds));
  absl::StatusOr<TimeControlReading> minutes = ReadTimeControl(text, BareTime::kMinutes);
  if (!minutes.ok() || minutes->periods == reading.periods || !Validate({reading.periods}).ok() ||
      !TimesMeanMinutes(game, reading.periods, minutes->periods.values[0][0]))
    return reading;
  minutes->assumed = absl::StrCat("The time control ", Quoted(text),
                                  " was read in minutes, going by the clock times.");
  return minutes;
}

// On these sites a player may give the opponent time, which their PGN does not record.
bool AllowsGifts(const PgnGame& game) {
  const PgnTag* site = game.FindTag("Site");
  return site != nullptr && absl::StrContainsIgnoreCase(site->raw_value, "lichess");
}

class ClockAudit {
 public:
  ClockAudit(Audit& audit, const ByColor<Periods>& periods, int plies)
      : audit_(audit), ceiling_(periods), plies_(plies) {}

  void Check(int ply, Color mover) {
    const std::string_view comments = audit_.game.plies[ply - 1].comments;
    const absl::Duration delay = ceiling_.delay(mover);
    const absl::Duration had = ceiling_.most(mover);
    const std::optional<absl::Duration> used = FindClockCommand(comments, "%emt");
    const std::optional<absl::Duration> shown = FindClockCommand(comments, "%clk");
    if (used && *used > had + delay + ClockCeiling::kRounding) {
      // A feed counts the first move from when it was switched on; and a clock time says more.
      Report(ply, ply <= 2 || shown || Shown(ply + 2),
             absl::StrCat(Name(mover), " took ", FormatSeconds(*used), " s with at most ",
                          FormatSeconds(had), " s left."));
    } else if (used && !shown) {
      // Each recorded time may be rounded, so only what it must at least have been is charged.
      ceiling_.Set(
          mover,
          std::max(had - std::max(*used - delay - ClockCeiling::kRounding / 2, kNoTime), kNoTime));
    }
    ceiling_.Move(mover);
    if (shown && Holds(ply, mover, *shown, absl::StrContains(comments, kClockAdjustedCommand)))
      ceiling_.Set(mover, *shown);
  }

 private:
  std::optional<absl::Duration> Shown(int ply) const {
    return ply > plies_ ? std::nullopt
                        : FindClockCommand(audit_.game.plies[ply - 1].comments, "%clk");
  }

  // Whether that side's next clock time can follow from `time` now.
  bool NextFits(int ply, Color mover, absl::Duration time) const {
    ClockCeiling ahead = ceiling_;
    ahead.Set(mover, time);
    for (int later = ply + 2; later <= std::min(plies_, ply + 8); later += 2) {
      ahead.Move(mover);
      if (const std::optional<absl::Duration> next = Shown(later))
        return ahead.Allows(mover, *next) ||
               absl::StrContains(audit_.game.plies[later - 1].comments, kClockAdjustedCommand);
    }
    return time == kNoTime;
  }

  // Reports a time that is out. False if it is a glitch, which the next time does not bear out.
  bool Holds(int ply, Color mover, absl::Duration shown, bool adjusted) {
    const absl::Duration most = ceiling_.most(mover);
    const auto shows = [&] {
      return absl::StrCat(Name(mover), "'s clock shows ", FormatSeconds(shown), " s");
    };
    if (shown == kNoTime && !NextFits(ply, mover, kNoTime) && NextFits(ply, mover, most)) {
      Report(ply, true, shows() + " on this move alone.");
      return false;
    }
    if (ceiling_.Allows(mover, shown) || adjusted) return true;
    const bool glitch = most > kNoTime && NextFits(ply, mover, most);
    Report(ply, glitch || AllowsGifts(audit_.game),
           absl::StrCat(shows(), ", but the time control allows at most ", FormatSeconds(most),
                        " s."));
    return !glitch;
  }

  void Report(int ply, bool harmless, std::string message) {
    if (++findings_ > kMostClockFindings) return;
    if (findings_ == kMostClockFindings) message += " Later clock times are not reported.";
    audit_.Error(Finding::Kind::kImpossibleClock, ply, audit_.Place(ply), std::move(message))
        .severity = harmless ? Finding::Severity::kWarning : Finding::Severity::kError;
  }

  Audit& audit_;
  ClockCeiling ceiling_;
  int plies_;
  size_t findings_ = 0;
};

}  // namespace

absl::StatusOr<TimeControlReading> RecordedControl(const PgnGame& game, std::string_view stand_in) {
  TimeControlReading control;
  for (const Color color : kColors) {
    const PgnTag* tag = game.FindTag(absl::StrCat(Name(color), "TimeControl"));
    if (tag == nullptr) tag = game.FindTag("TimeControl");
    const std::string text =
        stand_in.empty() && tag != nullptr ? tag->Value() : std::string(stand_in);
    if (text.empty() || text == "?") return TimeControlReading();
    ARBITER_ASSIGN_OR_RETURN(TimeControlReading reading, ReadRecorded(game, text));
    control.periods[color] = std::move(reading.periods[color]);
    if (control.assumed.empty()) control.assumed = std::move(reading.assumed);
  }
  ARBITER_RETURN_IF_ERROR(Validate({control.periods}));
  return control;
}

void AuditClocks(Audit& audit, const Situation& start, int plies) {
  const auto has_time = [](const PgnGame::Ply& ply) {
    return absl::StrContains(ply.comments, "%clk") || absl::StrContains(ply.comments, "%emt");
  };
  if (std::ranges::none_of(audit.game.plies, has_time)) return;
  const absl::StatusOr<TimeControlReading> control =
      RecordedControl(audit.game, audit.options.time_control);
  if (!control.ok()) {
    audit.Warn(Finding::Kind::kUnreadableTag, 0, audit.game.start,
               absl::StrCat("The clocks were not checked, as the TimeControl tag cannot be read: ",
                            control.status().message(), "."));
    return;
  }
  std::vector<std::string>& notes = audit.review.notes;
  const Periods& periods = control->periods[Color::kWhite];
  if (periods.empty()) {
    notes.emplace_back("The clock times were not checked, as no time control is given.");
  } else if (start.fullmove_number() > 1 && periods[0].moves > 0) {
    notes.emplace_back(
        "The clock times were not checked, as the game starts in the middle of a period.");
  } else {
    if (!control->assumed.empty()) notes.push_back(control->assumed);
    ClockAudit clocks(audit, control->periods, plies);
    Color mover = start.side_to_move();
    for (int ply = 1; ply <= plies; ++ply, mover = Opponent(mover)) clocks.Check(ply, mover);
  }
}

}  // namespace arbiter
