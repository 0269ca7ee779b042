#include "core/review/recorded_times.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/notation/pgn_writer.h"

namespace arbiter {
namespace {

constexpr absl::Duration kRunnersRounding = absl::Milliseconds(10);

// As in "9.100s".
std::optional<absl::Duration> ReadSeconds(std::string_view word) {
  absl::Duration time;
  const bool is_read = word.size() > 1 && word.size() < 16 && word.ends_with('s') &&
                       word.find_first_not_of("0123456789.") + 1 == word.size() &&
                       absl::ParseDuration(word, &time);
  return is_read ? std::optional(time) : std::nullopt;
}

// What follows "tl=", which is how fastchess gives the time left.
std::string_view TimeLeftIn(std::string_view comments) {
  const size_t at = comments.find("tl=");
  if (at == kNotFound || absl::ascii_isalnum(comments[at - 1])) return "";
  comments.remove_prefix(at + 3);
  return comments.substr(0, comments.find_first_of(" \n,}"));
}

// What follows "%clk".
std::string_view ClockTextIn(std::string_view comments) {
  const size_t at = comments.find("%clk");
  if (at == kNotFound) return "";
  comments.remove_prefix(at + 4);
  return absl::StripAsciiWhitespace(comments.substr(0, comments.find(']')));
}

// As in "1:30". Clocks show hours and minutes so, and only then with one digit before the colon.
bool MayBeHoursAndMinutes(std::string_view text) { return text.size() == 4 && text[1] == ':'; }

// Whether the first time is of that form, and near the whole of the first period only if read so.
bool ShowsHoursAndMinutes(const PgnGame& game, const RecordedTimes& times, const Periods& periods) {
  if (periods.empty() || periods[0].time < absl::Minutes(10)) return false;
  for (size_t i = 0; i < std::min<size_t>(times.plies.size(), 4); ++i) {
    if (const std::optional<absl::Duration> shown = times.plies[i].shown)
      return MayBeHoursAndMinutes(ClockTextIn(game.plies[i].comments)) &&
             *shown < periods[0].time / 10 && 60 * *shown >= periods[0].time / 2;
  }
  return false;
}

// When time gets short, such a clock turns to minutes and seconds. From then on "0:30" could be
// either.
void ReadAsHoursAndMinutes(const PgnGame& game, RecordedTimes& times) {
  times.rounding = absl::Minutes(1);
  times.notes.emplace_back("Clock times such as 1:30 were read as hours and minutes.");
  bool has_turned = false;
  for (size_t i = 0; i < times.plies.size(); ++i) {
    std::optional<absl::Duration>& shown = times.plies[i].shown;
    if (!shown) continue;
    if (!has_turned && !MayBeHoursAndMinutes(ClockTextIn(game.plies[i].comments))) {
      has_turned = true;
      times.notes.emplace_back(
          "The clock times change their form, and were not read from there on.");
    }
    shown = has_turned ? std::nullopt : std::optional(60 * *shown);
  }
}

}  // namespace

bool RecordedTimes::empty() const {
  return std::ranges::none_of(plies, [](const Ply& ply) { return ply.shown || ply.used; });
}

std::optional<TimeUsed> EnginesTimeUsed(std::string_view comments) {
  if (comments.empty()) return std::nullopt;
  const std::string_view clause =
      absl::StripAsciiWhitespace(comments.substr(1, comments.find_first_of(",}") - 1));
  const size_t space = clause.find_first_of(" \n");
  const std::string_view word = clause.substr(space + 1);
  const std::optional<absl::Duration> time = ReadSeconds(word);
  if (!time || (space != kNotFound && !absl::StrContains(clause.substr(0, space), '/')))
    return std::nullopt;
  const size_t point = word.find('.');
  const size_t decimals = point == kNotFound ? 0 : word.size() - point - 2;
  return TimeUsed{*time, absl::Seconds(1) / std::pow(10, decimals)};
}

RecordedTimes ReadTimes(const PgnGame& game, const ByColor<Periods>& periods) {
  RecordedTimes times;
  times.plies.reserve(game.plies.size());
  bool has_unreadable = false;
  bool has_time_left = false;
  for (const PgnGame::Ply& written : game.plies) {
    RecordedTimes::Ply& ply = times.plies.emplace_back();
    const std::string_view comments = written.comments;
    if (comments.empty()) continue;
    if (absl::StrContains(comments, "%clk") || absl::StrContains(comments, "%emt")) {
      ply.shown = FindClockCommand(comments, "%clk");
      const std::optional<absl::Duration> used = FindClockCommand(comments, "%emt");
      if (used) ply.used = {*used, ClockCeiling::kRounding / 2};
      ply.adjusted = absl::StrContains(comments, kClockAdjustedCommand);
      has_unreadable |= !ply.shown && (!used || absl::StrContains(comments, "%clk"));
    } else if (const std::string_view left = TimeLeftIn(comments); !left.empty()) {
      ply.shown = ReadSeconds(left);
      has_unreadable |= !ply.shown && left[0] != '-';  // That move came late.
      times.by_runner = has_time_left = true;
    } else {
      ply.used = EnginesTimeUsed(comments);
      times.by_runner |= ply.used.has_value();
    }
  }
  if (has_unreadable) times.notes.emplace_back("Some clock times could not be read.");
  if (has_time_left) {
    times.rounding = kRunnersRounding;
    for (size_t i = 0; i < times.plies.size() && game.plies[i].comments == "{book}"; ++i)
      times.plies[i].unclocked = true;
  } else if (ShowsHoursAndMinutes(game, times, periods[Color::kWhite])) {
    ReadAsHoursAndMinutes(game, times);
  }
  return times;
}

}  // namespace arbiter
