#include "core/review/clock_audit.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/clock/ceiling.h"
#include "core/clock/time_control_text.h"
#include "core/notation/pgn_writer.h"

namespace arbiter {

absl::StatusOr<TimeControl> RecordedControl(const PgnGame& game) {
  TimeControl control;
  for (const Color color : kColors) {
    const PgnTag* tag = game.FindTag(absl::StrCat(Name(color), "TimeControl"));
    if (tag == nullptr) tag = game.FindTag("TimeControl");
    if (tag == nullptr || tag->raw_value.empty() || tag->raw_value == "?") return TimeControl();
    ARBITER_ASSIGN_OR_RETURN(control.periods[color], ParsePgnTimeControl(tag->Value()));
  }
  ARBITER_RETURN_IF_ERROR(Validate(control));
  return control;
}

std::optional<ClockFault> AuditClocks(const PgnGame& game, const Position& start, int plies) {
  const absl::StatusOr<TimeControl> control = RecordedControl(game);
  if (!control.ok())
    return ClockFault{
        0, absl::StrCat("The clocks were not checked, as the TimeControl tag cannot be read: ",
                        control.status().message(), ".")};
  if (!control->timed()) return std::nullopt;
  // From a set-up position it is not known which move ends a period.
  if (start.fullmove_number() > 1 && control->periods[Color::kWhite][0].moves > 0)
    return std::nullopt;

  ClockCeiling ceiling(control->periods);
  Color mover = start.side_to_move();
  for (int ply = 1; ply <= plies; ++ply, mover = Opponent(mover)) {
    const std::string_view comments = game.plies[ply - 1].comments;
    const absl::Duration delay = ceiling.delay(mover);
    const absl::Duration had = ceiling.most(mover);
    const std::optional<absl::Duration> used = FindClockCommand(comments, "%emt");
    const std::optional<absl::Duration> shown = FindClockCommand(comments, "%clk");
    if (used && *used > had + delay + ClockCeiling::kRounding) {
      return ClockFault{ply, absl::StrCat(Name(mover), " took ", FormatSeconds(*used),
                                          " s with at most ", FormatSeconds(had), " s left.")};
    }
    // Each recorded time may be rounded, so only what it must at least have been is charged.
    if (used && !shown) {
      const absl::Duration charged = std::max(*used - delay - ClockCeiling::kRounding / 2, kNoTime);
      ceiling.Set(mover, std::max(had - charged, kNoTime));
    }
    ceiling.Move(mover);
    if (!shown) continue;
    if (!ceiling.Allows(mover, *shown) && !absl::StrContains(comments, kClockAdjustedCommand)) {
      return ClockFault{ply, absl::StrCat(Name(mover), "'s clock shows ", FormatSeconds(*shown),
                                          " s, but the time control allows at most ",
                                          FormatSeconds(ceiling.most(mover)), " s.")};
    }
    ceiling.Set(mover, *shown);
  }
  return std::nullopt;
}

}  // namespace arbiter
