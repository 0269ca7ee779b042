#include "core/clock/time_control.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace arbiter {
namespace {

absl::Status ValidatePeriods(const Periods& periods, const TimeControlLimits& limits) {
  const int count = static_cast<int>(periods.size());
  if (count > limits.max_periods) {
    return absl::InvalidArgumentError(
        absl::StrCat(count, " periods exceed the limit of ", limits.max_periods));
  }
  absl::Duration total;
  for (int i = 0; i < count; ++i) {
    const Period& period = periods[i];
    const auto fault = [i](std::string_view what) {
      return absl::InvalidArgumentError(absl::StrCat("period ", i + 1, " ", what));
    };
    if (period.moves < 0 || period.moves > 100'000)
      return fault("needs a move count from 0 to 100000");
    if (std::min({period.time, period.increment, period.delay}) < kNoTime)
      return fault("has a negative time");
    if (period.moves == 0 && i + 1 < count)
      return fault("is for all remaining moves, so it must be the last");
    if (period.per_move &&
        (period.moves != 0 || period.time == kNoTime || period.increment != kNoTime)) {
      return fault(
          "is per move, so it needs a time and takes neither a move count nor an increment");
    }
    if (period.hourglass && (count > 1 || period.moves != 0 || period.per_move ||
                             period.increment + period.delay != kNoTime))
      return fault("is an hourglass, so it stands alone, with a time and nothing else");
    if (i == 0 && period.time + period.increment + period.delay == kNoTime)
      return fault("has no time at all");
    total += period.time;
    if (std::max({total, period.increment, period.delay}) > limits.max_total) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the time exceeds the limit of ", limits.max_total / absl::Hours(24), " days in total"));
    }
  }
  return absl::OkStatus();
}

// All the time a side is given for its first `moves` moves.
absl::Duration TimeFor(const Periods& periods, int moves) {
  absl::Duration total;
  for (size_t i = 0; moves > 0; i = std::min(i + 1, periods.size() - 1)) {
    const Period& period = periods[i];
    const int played = period.moves == 0 ? moves : std::min(moves, period.moves);
    total +=
        period.time * (period.per_move ? played : 1) + (period.increment + period.delay) * played;
    moves -= played;
  }
  return total;
}

bool IsDaysPerMove(const Periods& periods) {
  const Period& last = periods.back();
  const int moves = last.per_move ? 1 : last.moves;
  return (moves > 0 && last.time >= moves * absl::Hours(24)) || last.increment >= absl::Hours(24);
}

Category CategoryOf(absl::Duration time, CategoryScheme scheme) {
  switch (scheme) {
    case CategoryScheme::kLichess:
      if (time < absl::Seconds(30)) return Category::kUltraBullet;
      if (time < absl::Minutes(3)) return Category::kBullet;
      if (time < absl::Minutes(8)) return Category::kBlitz;
      return time < absl::Minutes(25) ? Category::kRapid : Category::kClassical;
    case CategoryScheme::kChessCom:
      if (time < absl::Minutes(3)) return Category::kBullet;
      return time < absl::Minutes(10) ? Category::kBlitz : Category::kRapid;
    case CategoryScheme::kClub:
      return time <= absl::Hours(1) ? Category::kRapid : Category::kClassical;
    case CategoryScheme::kUsChess:  // 5C, whose "quick" and "regular" these are.
      if (time <= absl::Minutes(10)) return Category::kBlitz;
      return time < absl::Minutes(30) ? Category::kRapid : Category::kClassical;
    case CategoryScheme::kFide:
      break;
  }
  if (time <= absl::Minutes(10)) return Category::kBlitz;                  // FIDE B.1
  return time < absl::Hours(1) ? Category::kRapid : Category::kClassical;  // FIDE A.1
}

}  // namespace

absl::Status Validate(const TimeControl& control, const TimeControlLimits& limits) {
  if (control.periods[Color::kWhite].empty() != control.periods[Color::kBlack].empty()) {
    return absl::InvalidArgumentError("one side is timed and the other is not");
  }
  const auto& [white, black] = control.periods.values;
  ARBITER_RETURN_IF_ERROR(ValidatePeriods(white, limits));
  if (black != white) ARBITER_RETURN_IF_ERROR(ValidatePeriods(black, limits));
  if (control.timed() && white[0].hourglass != black[0].hourglass)
    return absl::InvalidArgumentError("one side has an hourglass and the other has not");
  if (control.add_period_at_zero && control.timed() &&
      (white.back().per_move || black.back().per_move))
    return absl::InvalidArgumentError("add_period_at_zero cannot go with a time per move");
  if (control.margin < kNoTime || control.margin > limits.max_total) {
    return absl::InvalidArgumentError(
        "the margin is negative or longer than the limit on total time");
  }
  const LagAllowance& lag = control.lag;
  if (std::min({lag.per_move, lag.per_game, lag.quota_gain, lag.longest_quota_wait}) < kNoTime ||
      std::max({lag.per_move, lag.per_game, lag.quota_gain, lag.longest_quota_wait}) >
          limits.max_total) {
    return absl::InvalidArgumentError(
        "the lag allowance is negative or longer than the limit on total time");
  }
  return absl::OkStatus();
}

absl::Duration LichessQuotaGain(const Periods& periods) {
  const int64_t seconds = absl::ToInt64Seconds(TimeFor(periods, 40));
  return absl::Milliseconds(10 * std::min<int64_t>(15 + seconds * 2 / 5, 100));
}

PeriodPlace PlaceAfter(const Periods& periods, int moves) {
  int ordinal = 0;
  const Period* period = periods.data();
  for (; period != &periods.back() && moves >= period->moves; ++period, ++ordinal)
    moves -= period->moves;
  if (period->moves == 0) return {period, ordinal, 0, moves == 0};
  const int made = moves % period->moves;
  return {period, ordinal + moves / period->moves, period->moves - made, made == 0};
}

absl::Duration TimeOfPeriods(const Periods& periods, int from, int to) {
  const int last = static_cast<int>(periods.size()) - 1;
  absl::Duration time = periods.back().time * std::max(to - std::max(from, last - 1), 0);
  for (int ordinal = from + 1; ordinal <= std::min(to, last - 1); ++ordinal)
    time += periods[ordinal].time;
  return time;
}

Category Categorize(const TimeControl& control, CategoryScheme scheme) {
  if (!control.timed()) return Category::kUntimed;
  const auto& [white, black] = control.periods.values;
  if (IsDaysPerMove(white) || IsDaysPerMove(black)) return Category::kCorrespondence;
  const int moves =
      scheme == CategoryScheme::kLichess || scheme == CategoryScheme::kChessCom ? 40 : 60;
  return CategoryOf(std::max(TimeFor(white, moves), TimeFor(black, moves)), scheme);
}

}  // namespace arbiter
