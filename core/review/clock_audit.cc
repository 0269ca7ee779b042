#include "core/review/clock_audit.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/clock/ceiling.h"
#include "core/notation/pgn_writer.h"
#include "core/review/recorded_facts.h"
#include "core/review/recorded_times.h"

namespace arbiter {
namespace {

constexpr size_t kMostClockFindings = 8;
constexpr absl::Duration kUsualMargin = absl::Milliseconds(100);  // Of an engine runner.
constexpr absl::Duration kLargestLowGlitch = absl::Minutes(2);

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

// What is wrong with a time.
struct Doubt {
  int ply;
  bool harmless;
  std::string message;
};

std::string Took(Color mover, absl::Duration used, absl::Duration had) {
  return absl::StrCat(Name(mover), " took ", FormatSeconds(used), " s with at most ",
                      FormatSeconds(had), " s left.");
}

// Goes through a game's times as one kind of clock would have shown them.
class ClockAudit {
 public:
  ClockAudit(const RecordedTimes& times, const ByColor<Periods>& periods, bool adds_at_zero,
             Color first, int plies)
      : times_(times), ceiling_(periods, adds_at_zero), plies_(plies) {
    Color mover = first;
    for (int ply = 1; ply <= plies; ++ply, mover = Opponent(mover)) {
      if (!times.plies[ply - 1].unclocked) Check(ply, mover);
    }
  }

  const std::vector<Doubt>& doubts() const { return doubts_; }
  // Less is a better fit.
  std::pair<int64_t, size_t> misfit() const {
    return {std::ranges::count(doubts_, false, &Doubt::harmless), doubts_.size()};
  }

 private:
  void Check(int ply, Color mover) {
    const auto& [shown, used, adjusted, unclocked] = times_.plies[ply - 1];
    const absl::Duration delay = ceiling_.delay(mover);
    const absl::Duration had = ceiling_.most(mover);
    const absl::Duration overrun = used ? used->time - had - delay : kNoTime;
    if (overrun > std::max(times_.rounding, ClockCeiling::kRounding)) {
      // A feed counts the first move from when it was switched on; and a clock time says more.
      doubts_.push_back({ply, ply <= 2 || shown || Shown(ply + 2), Took(mover, used->time, had)});
    } else if (used && !shown) {
      if (times_.by_runner && overrun - used->error > kUsualMargin)
        doubts_.push_back(
            {ply, true, Took(mover, used->time, had) + " The runner may have allowed a margin."});
      // Only what it must at least have been is charged.
      ceiling_.Set(mover,
                   std::max(had - std::max(used->time - used->error - delay, kNoTime), kNoTime));
    }
    ceiling_.Move(mover);
    if (!shown || !(adjusted || Holds(ply, mover, *shown))) return;
    fell_by_[mover] = ceiling_.most(mover) - *shown;
    // The allowance for rounding is not given afresh with every move.
    const bool is_rounded_up =
        fell_by_[mover] < kNoTime && !adjusted && Allows(ceiling_, mover, *shown);
    if (!is_rounded_up) ceiling_.Set(mover, *shown);
  }

  std::optional<absl::Duration> Shown(int ply) const {
    return ply > plies_ ? std::nullopt : times_.plies[ply - 1].shown;
  }
  bool Allows(const ClockCeiling& ceiling, Color color, absl::Duration shown) const {
    return shown <= ceiling.most(color) + times_.rounding;
  }

  // Whether that side's first clock time from `ply` on can follow from `time` now, if it has one.
  std::optional<bool> NextFits(int ply, Color color, absl::Duration time) const {
    ClockCeiling ahead = ceiling_;
    ahead.Set(color, time);
    for (int later = ply; later <= std::min(plies_, ply + 6); later += 2) {
      ahead.Move(color);
      if (const std::optional<absl::Duration> next = Shown(later))
        return Allows(ahead, color, *next) || times_.plies[later - 1].adjusted;
    }
    return std::nullopt;
  }

  // Reports a time that is out. False if it is a glitch, which the next time does not bear out.
  bool Holds(int ply, Color mover, absl::Duration shown) {
    const absl::Duration most = ceiling_.most(mover);
    const auto doubt = [&](bool harmless, const auto&... parts) {
      doubts_.push_back(
          {ply, harmless,
           absl::StrCat(Name(mover), "'s clock shows ", FormatSeconds(shown), " s", parts...)});
    };
    const auto next_fits = [&](absl::Duration time) { return NextFits(ply + 2, mover, time); };
    if (shown == kNoTime && next_fits(kNoTime) == false && next_fits(most) == true) {
      doubt(true, " on this move alone.");
      return false;
    }
    if (Allows(ceiling_, mover, shown)) return true;
    const bool is_glitch = next_fits(most) == true;
    if (const Zero zero = is_glitch ? Zero::kNone : ZeroBehind(ply, mover, shown);
        zero != Zero::kNone) {
      if (zero == Zero::kEarly)
        doubt(true,
              ": it ran out and the next period was added, before that period's moves were made.");
      if (zero == Zero::kUnseen)
        doubt(true, ", as if the next period had been added to both clocks, but ",
              Name(Opponent(mover)), "'s does not rise.");
      ceiling_.AddPeriod();
      return true;
    }
    // A feed may take the time before it a little too low, as before the increment.
    const bool follows_glitch = shown - most <= std::min(fell_by_[mover], kLargestLowGlitch) &&
                                !times_.by_runner && next_fits(shown) == true;
    doubt(is_glitch || follows_glitch, ", but the time control allows at most ",
          FormatSeconds(most), " s.",
          is_glitch ? " The next time fits again."
                    : (follows_glitch ? " The time before may be too low." : ""));
    return !is_glitch;
  }

  // Whether a side's running out explains a rise, and how well.
  enum class Zero : uint8_t { kNone, kPlain, kEarly, kUnseen };
  Zero ZeroBehind(int ply, Color mover, absl::Duration shown) const {
    const Color other = Opponent(mover);
    ClockCeiling added = ceiling_;
    added.AddPeriod();
    if (ceiling_.MostAfterZero(mover) == kNoTime || !Allows(added, mover, shown))
      return Zero::kNone;
    const auto ran_out = [&](Color color, absl::Duration time) {
      return time <= ceiling_.MostAfterZero(color) + times_.rounding;
    };
    const bool other_rises = NextFits(ply + 1, other, ceiling_.most(other)) != true;
    if (ran_out(mover, shown) && other_rises) {
      if (ceiling_.HasEarnedPeriod(mover)) return Zero::kPlain;
      // A player whose flag has fallen does not think on for long.
      return shown >= ceiling_.MostAfterZero(mover) * 3 / 4 ? Zero::kEarly : Zero::kNone;
    }
    // The other side would have to have thought for longer than the whole period.
    const bool may_be_hidden = ran_out(mover, shown) || ran_out(other, ceiling_.most(other));
    return may_be_hidden && ceiling_.HasEarnedPeriod(mover) ? Zero::kUnseen : Zero::kNone;
  }

  const RecordedTimes& times_;
  ClockCeiling ceiling_;
  int plies_;
  // How far each side's last time was below the most it could be.
  ByColor<absl::Duration> fell_by_;
  std::vector<Doubt> doubts_;
};

void Report(Audit& audit, std::span<const Doubt> doubts) {
  // On Lichess a player may give the opponent time, which its PGN does not record.
  const bool allows_gifts = TagSays(audit.game, "Site", "lichess");
  const auto severity = [allows_gifts](const Doubt& doubt) {
    return doubt.harmless || allows_gifts ? Finding::Severity::kWarning : Finding::Severity::kError;
  };
  size_t counts[2] = {};  // Warnings do not crowd errors out.
  for (const Doubt& doubt : doubts) {
    const size_t count = ++counts[static_cast<int>(severity(doubt))];
    if (count > kMostClockFindings) continue;
    audit
        .Error(Finding::Kind::kImpossibleClock, doubt.ply, audit.Place(doubt.ply),
               absl::StrCat(
                   "After ", Quoted(audit.game.plies[doubt.ply - 1].text), ": ", doubt.message,
                   count == kMostClockFindings ? " Later clock times are not reported." : ""))
        .severity = severity(doubt);
  }
}

// No tag says whether the clock counted moves, so the kind that fits the times better is taken.
void CheckTimes(Audit& audit, const RecordedTimes& times, const ByColor<Periods>& periods,
                Color first, int plies) {
  if (plies < audit.written_plies())
    audit.Note("The clock times were checked only as far as the moves were.");
  const ClockAudit counting(times, periods, /*adds_at_zero=*/false, first, plies);
  if (!counting.doubts().empty() && !times.by_runner && CountsMoves(periods[Color::kWhite])) {
    const ClockAudit at_zero(times, periods, /*adds_at_zero=*/true, first, plies);
    if (at_zero.misfit() < counting.misfit()) {
      audit.Note("Going by the times, the clock added the next period when a side reached zero.");
      Report(audit, at_zero.doubts());
      return;
    }
  }
  Report(audit, counting.doubts());
}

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
  if (audit.game.plies.empty()) return;
  const absl::StatusOr<TimeControlReading> control =
      RecordedControl(audit.game, audit.options.time_control);
  const ByColor<Periods> periods = control.value_or(TimeControlReading()).periods;
  const RecordedTimes times = ReadTimes(audit.game, periods);
  for (const std::string_view note : times.notes) audit.Note(note);
  if (times.empty()) {
    audit.Note("The clocks were not checked, as no clock times were found.");
  } else if (!control.ok()) {
    audit.Warn(Finding::Kind::kUnreadableTag, 0, audit.game.start,
               absl::StrCat("The clocks were not checked, as the TimeControl tag cannot be read: ",
                            control.status().message(), "."));
  } else if (periods[Color::kWhite].empty()) {
    audit.Note("The clock times were not checked, as no time control is given.");
  } else if (start.fullmove_number() > 1 && CountsMoves(periods[Color::kWhite]) &&
             !times.by_runner) {
    audit.Note("The clock times were not checked, as the game starts in the middle of a period.");
  } else {
    if (!control->assumed.empty()) audit.Note(control->assumed);
    CheckTimes(audit, times, periods, start.side_to_move(), plies);
  }
}

}  // namespace arbiter
