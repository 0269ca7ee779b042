#include "core/clock/time_control_text.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

constexpr size_t kLongestText = 1024;

// A decimal number, held exactly.
struct Number {
  absl::Duration Times(absl::Duration unit) const {
    return unit * whole + unit * billionths / 1'000'000'000;
  }

  int64_t whole = 0;
  int64_t billionths = 0;
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool AtEnd() { return SkipSpaces().empty(); }

  // Takes the first of `words` that comes next. A word never matches the start of a longer one.
  bool Take(std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
      if (!absl::StartsWith(SkipSpaces(), word)) continue;
      if (absl::ascii_isalpha(word.back()) && rest_.size() > word.size() &&
          absl::ascii_isalpha(rest_[word.size()]))
        continue;
      rest_.remove_prefix(word.size());
      return true;
    }
    return false;
  }

  std::optional<Number> TakeNumber() {
    SkipSpaces();
    Number number;
    size_t i = 0;
    for (; IsDigitAt(i); ++i)
      number.whole = std::min<int64_t>(number.whole * 10 + (rest_[i] - '0'), 1'000'000'000'000);
    // A comma before "30/60" separates periods; before other digits it is a decimal comma.
    const size_t after = rest_.find_first_not_of("0123456789", i + 1);
    const bool comma = i > 0 && CharAt(i) == ',' && CharAt(after) != '/';
    if ((CharAt(i) == '.' || comma) && IsDigitAt(i + 1)) {
      ++i;
      for (int64_t place = 100'000'000; IsDigitAt(i); ++i, place /= 10)
        number.billionths += (rest_[i] - '0') * place;
    }
    if (i == 0) return std::nullopt;
    rest_.remove_prefix(i);
    return number;
  }

  // Takes the "40/" or "40 moves in" that opens a period; 0 if there is none.
  int TakeMoveCount() {
    Scanner ahead = *this;
    const std::optional<Number> count = ahead.TakeNumber();
    if (!count || count->billionths != 0 || count->whole == 0) return 0;
    ahead.Take({"moves"});
    if (!ahead.Take({"/", "in"}) || ahead.Take({"move"})) return 0;
    *this = ahead;
    return static_cast<int>(std::min<int64_t>(count->whole, 1'000'000));
  }

  std::optional<absl::Duration> TakeUnit() {
    if (Take({"seconds", "second", "secs", "sec", "s", "\"", "''"})) return absl::Seconds(1);
    if (Take({"minutes", "minute", "mins", "min", "m", "'"})) return absl::Minutes(1);
    if (Take({"hours", "hour", "hrs", "hr", "h"})) return absl::Hours(1);
    if (Take({"days", "day"})) return absl::Hours(24);
    return std::nullopt;
  }

  absl::Status Unexpected(std::string_view wanted) {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected ", wanted, AtEnd() ? " at the end" : absl::StrCat(" at ", Quoted(rest_))));
  }

 private:
  std::string_view SkipSpaces() { return rest_ = absl::StripLeadingAsciiWhitespace(rest_); }
  char CharAt(size_t i) const { return i < rest_.size() ? rest_[i] : '\0'; }
  bool IsDigitAt(size_t i) const { return absl::ascii_isdigit(CharAt(i)); }

  std::string_view rest_;
};

// Takes an increment or a delay if one comes next, and says whether it did.
absl::StatusOr<bool> TakeBonus(Scanner& scanner, Period& period) {
  Scanner ahead = scanner;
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
  const std::optional<Number> amount = ahead.TakeNumber();
  if (!amount) return ahead.Unexpected("the seconds of the increment or delay");
  if (*target != kNoTime)
    return absl::InvalidArgumentError(
        "a period has two increments or two delays; separate periods with a comma");
  *target = amount->Times(ahead.TakeUnit().value_or(absl::Seconds(1)));
  ahead.Take({"/move", "per move"});
  scanner = ahead;
  return true;
}

absl::StatusOr<bool> TakeBonuses(Scanner& scanner, Period& period) {
  for (bool any = false;; any = true) {
    ARBITER_ASSIGN_OR_RETURN(const bool taken, TakeBonus(scanner, period));
    if (!taken) return any;
  }
}

absl::Status TakeShorthandBase(Scanner& scanner, Period& period) {
  period.hourglass = scanner.Take({"hourglass"});
  const bool sudden_death = scanner.Take({"game", "sd", "g"});
  if (sudden_death) {
    scanner.Take({"/", "in"});
  } else {
    period.moves = scanner.TakeMoveCount();
  }
  const std::optional<Number> base = scanner.TakeNumber();
  if (!base) return scanner.Unexpected("a time, as in \"5+3\" or \"40/90, SD/30; +30\"");
  std::optional<absl::Duration> unit = scanner.TakeUnit();
  period.time = base->Times(unit.value_or(absl::Minutes(1)));
  if (Scanner ahead = scanner; unit > absl::Seconds(1)) {  // "1h30m"
    const std::optional<Number> more = ahead.TakeNumber();
    if (const std::optional<absl::Duration> smaller = ahead.TakeUnit();
        more && smaller && smaller < unit) {
      period.time += more->Times(*smaller);
      scanner = ahead;
    }
  }
  period.hourglass |= scanner.Take({"hourglass"});
  const bool bare = !sudden_death && period.moves == 0;
  period.per_move =
      scanner.Take({"/move", "/ move", "per move", "a move"}) || (bare && unit == absl::Hours(24));
  if (!unit && period.per_move)
    return absl::InvalidArgumentError("a time per move needs a unit, as in \"30s/move\"");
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
  const std::string decimal =
      absl::StrReplaceAll(text, {{"½", ".5"}, {"¼", ".25"}, {"¾", ".75"}, {"′", "'"}, {"″", "\""}});
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(FoldTypography(decimal)));
}

bool IsUntimed(std::string_view text) {
  return text == "-" || text == "inf" || text == "∞" || text == "untimed" || text == "unlimited";
}

}  // namespace

absl::StatusOr<Periods> ParseShorthand(std::string_view text) {
  ARBITER_ASSIGN_OR_RETURN(std::string normal, Normalize(text));
  if (IsUntimed(normal)) return Periods();
  if (normal.starts_with('*')) return ParsePgnTimeControl(normal);
  // Bullet players mean a fraction of a minute, not one move in two minutes.
  for (const auto& [fraction, decimal] : {std::pair("1/2", ".5"), {"1/4", ".25"}, {"3/4", ".75"}}) {
    if (absl::StartsWith(normal, fraction) &&
        (normal.size() == 3 || std::string_view("+| ").find(normal[3]) != std::string_view::npos)) {
      normal.replace(0, 3, decimal);
    }
  }
  Scanner scanner(normal);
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
  if (with_bonus == 1 && last_has_bonus) {
    for (Period& period : periods) {
      period.increment = periods.back().increment;
      period.delay = periods.back().delay;
      period.delay_kind = periods.back().delay_kind;
    }
  }
  return periods;
}

absl::StatusOr<Periods> ParsePgnTimeControl(std::string_view text) {
  ARBITER_ASSIGN_OR_RETURN(const std::string normal, Normalize(text));
  if (IsUntimed(normal)) return Periods();
  if (normal == "?")
    return absl::InvalidArgumentError("\"?\" means that the time control is unknown");
  Scanner scanner(normal);
  Periods periods;
  do {
    Period& period = periods.emplace_back();
    period.hourglass = scanner.Take({"*"});
    period.moves = scanner.TakeMoveCount();
    const std::optional<Number> base = scanner.TakeNumber();
    if (!base) return scanner.Unexpected("seconds, as in \"300+3\" or \"40/7200:1800\"");
    period.time = base->Times(absl::Seconds(1));
    ARBITER_RETURN_IF_ERROR(TakeBonuses(scanner, period).status());
  } while (scanner.Take({":"}));
  if (!scanner.AtEnd()) return scanner.Unexpected("\"+\", \"d\", \":\" or nothing");
  return periods;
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
  return text;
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
