// Takes the numbers, units and words of a time control off the front of its text.

#ifndef CORE_CLOCK_TIME_SCANNER_H_
#define CORE_CLOCK_TIME_SCANNER_H_

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "core/base/text.h"

namespace arbiter {

// A decimal number, held exactly.
struct Decimal {
  absl::Duration Times(absl::Duration unit) const {
    return unit * whole + unit * billionths / 1'000'000'000;
  }

  int64_t whole = 0;
  int64_t billionths = 0;
};

// The text must be in small letters.
class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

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

  std::optional<Decimal> TakeNumber(bool comma_is_decimal = true) {
    SkipSpaces();
    Decimal number;
    size_t i = 0;
    for (; IsDigitAt(i); ++i)
      number.whole = std::min<int64_t>(number.whole * 10 + (rest_[i] - '0'), 1'000'000'000'000);
    // A comma before "30/60" separates periods; before other digits it is a decimal comma.
    const size_t after = rest_.find_first_not_of("0123456789", i + 1);
    const bool comma = comma_is_decimal && i > 0 && CharAt(i) == ',' && CharAt(after) != '/';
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
    TimeScanner ahead = *this;
    const std::optional<Decimal> count = ahead.TakeNumber();
    if (!count || count->billionths != 0 || count->whole == 0) return 0;
    ahead.Take({"moves"});
    if (!ahead.Take({"/", "in"}) || ahead.Take({"move"})) return 0;
    *this = ahead;
    return static_cast<int>(std::min<int64_t>(count->whole, 1'000'000));
  }

  std::optional<absl::Duration> TakeUnit() {
    if (Take({"seconds", "second", "secs", "sec", "sekunden", "sek", "seg", "s", "\"", "''"}))
      return absl::Seconds(1);
    if (Take({"minutes", "minute", "mins", "minuten", "minutos", "min", "mn", "m", "'"}))
      return absl::Minutes(1);
    if (Take({"hours", "hour", "hrs", "hr", "std", "h"})) return absl::Hours(1);
    if (Take({"days", "day"})) return absl::Hours(24);
    if (Take({"weeks", "week"})) return absl::Hours(24 * 7);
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

}  // namespace arbiter

#endif  // CORE_CLOCK_TIME_SCANNER_H_
