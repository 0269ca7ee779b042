#include "core/clock/time_control_text.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/clock/time_control_words.h"
#include "core/clock/time_scanner.h"

namespace arbiter {
namespace {

constexpr size_t kLongestText = 1024;

// Takes an increment or a delay if one comes next, and says whether it did.
absl::StatusOr<bool> TakeBonus(TimeScanner& scanner, Period& period) {
  TimeScanner ahead = scanner;
  ahead.Take({";", ","});
  absl::Duration* target = &period.delay;
  if (ahead.Take({"+", "|", "increment", "inc"})) {
    target = &period.increment;
  } else if (ahead.Take({"bronstein", "b"})) {
    period.delay_kind = DelayKind::kBronstein;
  } else if (!ahead.Take({"delay", "d"})) {
    return false;
  }
  ahead.Take({"/"});
  const std::optional<Decimal> amount = ahead.TakeNumber();
  if (!amount) return ahead.Unexpected("the seconds of the increment or delay");
  if (*target != kNoTime)
    return absl::InvalidArgumentError(
        "a period has two increments or two delays; separate periods with a comma and a space");
  const absl::Duration unit = ahead.TakeUnit().value_or(absl::Seconds(1));
  *target = amount->Times(unit);
  // Nobody gains half an hour a move, except by correspondence.
  if (!ahead.Take({"/move", "per move"}) && *target >= absl::Minutes(10) &&
      period.time < absl::Hours(24) && unit > absl::Seconds(1))
    return absl::InvalidArgumentError(
        "is that a second period? If it is an increment, add \"/move\"");
  scanner = ahead;
  return true;
}

absl::StatusOr<bool> TakeBonuses(TimeScanner& scanner, Period& period) {
  for (bool any = false;; any = true) {
    ARBITER_ASSIGN_OR_RETURN(const bool taken, TakeBonus(scanner, period));
    if (!taken) return any;
  }
}

absl::Status TakeShorthandBase(TimeScanner& scanner, Period& period) {
  period.hourglass = scanner.Take({"hourglass"});
  const bool sudden_death = scanner.Take({"game", "sd", "g"});
  if (sudden_death) {
    scanner.Take({"/", "in"});
  } else {
    period.moves = scanner.TakeMoveCount();
  }
  const std::optional<Decimal> base = scanner.TakeNumber(/*comma_is_decimal=*/period.moves == 0);
  if (!base) return scanner.Unexpected("a time, as in \"5+3\" or \"40/90, SD/30; +30\"");
  std::optional<absl::Duration> unit = scanner.TakeUnit();
  period.time = base->Times(unit.value_or(absl::Minutes(1)));
  if (TimeScanner ahead = scanner; unit > absl::Seconds(1)) {  // "1h30m"
    const std::optional<Decimal> more = ahead.TakeNumber();
    std::optional<absl::Duration> smaller = ahead.TakeUnit();
    if (!smaller && unit == absl::Hours(1)) smaller = absl::Minutes(1);
    if (more && smaller && smaller < unit &&
        !TimeScanner(ahead).Take({"/", "per move", "a move", "increment", "inc", "moves"})) {
      period.time += more->Times(*smaller);
      scanner = ahead;
    }
  }
  period.hourglass |= scanner.Take({"hourglass"});
  const bool bare = !sudden_death && period.moves == 0;
  period.per_move =
      scanner.Take({"/move", "/ move", "per move", "a move"}) || (bare && unit == absl::Hours(24));
  if (!unit && period.per_move && base->billionths != 0) {  // Only engines count so finely.
    period.time = base->Times(absl::Seconds(1));
  } else if (!unit && period.per_move) {
    return absl::InvalidArgumentError("a time per move needs a unit, as in \"30s/move\"");
  }
  if (!unit && period.moves >= kFewestMinutesBeforeMoves && base->whole <= 60)
    return absl::InvalidArgumentError("write the moves before the minutes, as in \"40/90\"");
  // Written out, "G/180" and "40/180" are plausible minutes, but "40/7200" is not.
  if (!unit && base->whole >= (bare ? 180 : 600)) {
    return absl::InvalidArgumentError(
        absl::StrCat("is ", base->whole, " minutes or seconds? Add a unit, as in \"", base->whole,
                     "min\", or use the pgn form, which is in seconds"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Normalize(std::string_view text) {
  if (text.size() > kLongestText)
    return absl::InvalidArgumentError(
        absl::StrCat("the text exceeds the limit of ", kLongestText, " bytes"));
  const std::string decimal = absl::StrReplaceAll(text, {{"½", ".5"},
                                                         {"¼", ".25"},
                                                         {"¾", ".75"},
                                                         {"′", "'"},
                                                         {"″", "\""},
                                                         {"’", "'"},
                                                         {"”", "\""},
                                                         {"no increment", ""}});
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(FoldTypography(decimal)));
}

bool IsUntimed(std::string_view text) {
  return text == "-" || text == "inf" || text == "∞" || text == "untimed" || text == "unlimited";
}

absl::StatusOr<Periods> ParseCompact(std::string normal) {
  // Bullet players mean a fraction of a minute, not one move in two minutes.
  for (const auto& [fraction, decimal] : {std::pair("1/2", ".5"), {"1/4", ".25"}, {"3/4", ".75"}}) {
    if (absl::StartsWith(normal, fraction) &&
        (normal.size() == 3 || std::string_view("+| ").find(normal[3]) != std::string_view::npos)) {
      normal.replace(0, 3, decimal);
    }
  }
  TimeScanner scanner(normal);
  Periods periods;
  int with_bonus = 0;
  bool last_has_bonus = false;
  do {
    Period& period = periods.emplace_back();
    ARBITER_RETURN_IF_ERROR(TakeShorthandBase(scanner, period));
    ARBITER_ASSIGN_OR_RETURN(last_has_bonus, TakeBonuses(scanner, period));
    with_bonus += last_has_bonus ? 1 : 0;
    scanner.Take({",", ";", ":"});
    scanner.Take({"then"});
  } while (!scanner.AtEnd() && periods.back().moves != 0);
  if (!scanner.AtEnd())
    return scanner.Unexpected("an increment such as \"+3\", a delay such as \"d5\", or nothing");
  // US Chess writes "40/2, SD/1" in hours.
  const auto is_small = [](const Period& period) { return period.time <= absl::Seconds(150); };
  if (periods.size() > 1 && absl::StrContains(normal, "sd") &&
      normal.find_first_of("m'") == kNotFound && std::ranges::all_of(periods, is_small)) {
    for (Period& period : periods) period.time *= 60;
  }
  if (with_bonus == 1 && last_has_bonus) {
    for (Period& period : periods) {
      period.increment = periods.back().increment;
      period.delay = periods.back().delay;
      period.delay_kind = periods.back().delay_kind;
    }
  }
  return periods;
}

// One period with its time as minutes and seconds, which is how engine runners read "40/1:30+1".
std::optional<Period> ParseMinutesAndSeconds(const std::string& normal) {
  TimeScanner scanner(normal);
  Period period{.hourglass = scanner.Take({"hg"})};
  period.moves = scanner.TakeMoveCount();
  const std::optional<Decimal> minutes = scanner.TakeNumber();
  if (!minutes || minutes->billionths != 0 || !scanner.Take({":"})) return std::nullopt;
  const std::optional<Decimal> seconds = scanner.TakeNumber();
  if (!seconds || seconds->whole >= 60 || !TakeBonuses(scanner, period).ok() || !scanner.AtEnd())
    return std::nullopt;
  period.time = minutes->Times(absl::Minutes(1)) + seconds->Times(absl::Seconds(1));
  return period;
}

// PGN's colon starts a second period. It is taken so unless that makes no sense: the first period
// has no count of moves, or has under a second for each and is the shorter, or the second is "00".
bool MeansMinutesAndSeconds(const std::string& normal, const Period& period) {
  const int64_t minutes = absl::ToInt64Minutes(period.time);
  return period.moves == 0 || absl::StrContains(normal, ":00") ||
         (minutes < period.moves && minutes < absl::ToInt64Seconds(period.time) % 60);
}

// What was assumed, if the text can be read either way.
std::string DoubtAboutColon(const std::string& normal) {
  const std::optional<Period> period = ParseMinutesAndSeconds(normal);
  if (!period || period->moves == 0) return "";
  const std::string in_seconds = Quoted(ToPgnTimeControl({*period}));
  if (!MeansMinutesAndSeconds(normal, *period))
    return absl::StrCat("The colon in the time control ", Quoted(normal),
                        " was taken to start a second period, as in PGN. For minutes and seconds, "
                        "as engine runners mean it, write ",
                        in_seconds, ".");
  return absl::StrCat("The time control ", Quoted(normal), " was read as ", in_seconds,
                      ", with minutes and seconds as engine runners write them. In PGN a colon "
                      "starts a second period; for that, write \"+0\" before it.");
}

absl::StatusOr<Periods> ParseInSeconds(const std::string& normal) {
  if (normal == "?")
    return absl::InvalidArgumentError("\"?\" means that the time control is unknown");
  if (const std::optional<Period> period = ParseMinutesAndSeconds(normal);
      period && MeansMinutesAndSeconds(normal, *period))
    return Periods{*period};
  TimeScanner scanner(normal);
  Periods periods;
  do {
    Period& period = periods.emplace_back();
    period.hourglass = scanner.Take({"*", "hg"});
    period.moves = scanner.TakeMoveCount();
    const std::optional<Decimal> base = scanner.TakeNumber();
    if (!base) return scanner.Unexpected("seconds, as in \"300+3\" or \"40/7200:1800\"");
    period.time = base->Times(absl::Seconds(1));
    period.per_move = scanner.Take({"/move"});
    ARBITER_RETURN_IF_ERROR(TakeBonuses(scanner, period).status());
  } while (scanner.Take({":"}));
  if (!scanner.AtEnd()) return scanner.Unexpected("\"+\", \"d\", \":\" or nothing");
  return periods;
}

// "5+0.05; 10+0.1", as engine runners write White's and Black's.
std::optional<ByColor<Periods>> ParseSides(const std::string& normal, BareTime bare) {
  const std::vector<std::string> parts = absl::StrSplit(normal, ';');
  if (parts.size() != 2) return std::nullopt;
  ByColor<Periods> sides;
  for (const Color color : kColors) {
    const std::string part(absl::StripAsciiWhitespace(parts[static_cast<int>(color)]));
    absl::StatusOr<Periods> periods =
        bare == BareTime::kSeconds ? ParseInSeconds(part) : ParseCompact(part);
    if (!periods.ok()) return std::nullopt;
    sides[color] = *std::move(periods);
  }
  // In "40/90; 30" the second part is the next period.
  const bool alike = (sides.values[0].back().moves == 0) == (sides.values[1].back().moves == 0);
  return alike ? std::optional(sides) : std::nullopt;
}

absl::StatusOr<Periods> ForOneSide(std::string_view text, BareTime bare) {
  ARBITER_ASSIGN_OR_RETURN(const TimeControlReading reading, ReadTimeControl(text, bare));
  if (reading.periods.values[0] == reading.periods.values[1]) return reading.periods.values[0];
  return absl::InvalidArgumentError("it gives the two sides different times");
}

}  // namespace

absl::StatusOr<TimeControlReading> ReadTimeControl(std::string_view text, BareTime bare) {
  ARBITER_ASSIGN_OR_RETURN(const std::string normal, Normalize(text));
  if (IsUntimed(normal)) return TimeControlReading();
  const bool in_seconds =
      bare == BareTime::kSeconds || normal.starts_with('*') || normal.starts_with("hg");
  const absl::StatusOr<Periods> usual = in_seconds ? ParseInSeconds(normal) : ParseCompact(normal);
  if (usual.ok())
    return TimeControlReading{{{*usual, *usual}}, in_seconds ? DoubtAboutColon(normal) : ""};
  if (std::optional<ByColor<Periods>> sides = ParseSides(normal, bare))
    return TimeControlReading{*std::move(sides)};
  if (const absl::StatusOr<Periods> compact = ParseCompact(normal); compact.ok())
    return TimeControlReading{{{*compact, *compact}}};
  if (std::optional<TimeControlReading> words = ReadTimeControlInWords(normal))
    return *std::move(words);
  return usual.status();
}

absl::StatusOr<Periods> ParseShorthand(std::string_view text) {
  return ForOneSide(text, BareTime::kMinutes);
}
absl::StatusOr<Periods> ParsePgnTimeControl(std::string_view text) {
  return ForOneSide(text, BareTime::kSeconds);
}

std::string ToPgnTimeControl(const Periods& periods) {
  if (periods.empty()) return "-";
  std::string text;
  for (const Period& period : periods) {
    if (!text.empty()) text += ':';
    if (period.hourglass) text += '*';
    if (period.moves > 0 || period.per_move) absl::StrAppend(&text, std::max(period.moves, 1), "/");
    text += FormatSeconds(period.time);
    if (period.increment != kNoTime) absl::StrAppend(&text, "+", FormatSeconds(period.increment));
    if (period.delay != kNoTime)
      absl::StrAppend(&text, period.delay_kind == DelayKind::kSimple ? "d" : "b",
                      FormatSeconds(period.delay));
  }
  if (const std::optional<Period> misread = ParseMinutesAndSeconds(text);
      misread && MeansMinutesAndSeconds(text, *misread))
    text.insert(text.find(':'), "+0");
  return text;
}

void ReadAsTimePerMove(Periods& periods) {
  if (periods.empty()) return;
  Period& last = periods.back();
  if (last.moves != 1 || last.time == kNoTime || last.increment != kNoTime) return;
  last.moves = 0;
  last.per_move = true;
}

std::string FormatSeconds(absl::Duration duration) {
  absl::Duration fraction;
  const int64_t whole = absl::IDivDuration(duration, absl::Seconds(1), &fraction);
  if (fraction < absl::Nanoseconds(1)) return absl::StrCat(whole);
  std::string text = absl::StrFormat("%d.%09d", whole, absl::ToInt64Nanoseconds(fraction));
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace arbiter
