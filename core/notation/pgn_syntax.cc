#include "core/notation/pgn_syntax.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/notation/scan.h"

namespace arbiter {
namespace {

// How far a tag's end is looked for, so that a line full of openings takes linear time.
constexpr size_t kLongestTag = 4096;
constexpr int kMostQuotesInMidLine = 32;

bool IsEscaped(std::string_view text, size_t at) {
  size_t backslashes = 0;
  while (backslashes < at && text[at - backslashes - 1] == '\\') ++backslashes;
  return backslashes % 2 == 1;
}

std::string_view StripQuotes(std::string_view value) {
  value = absl::StripAsciiWhitespace(value);
  for (const std::string_view quote : {"\"", "“", "”", "„", "\x93", "\x94", "'"}) {
    absl::ConsumePrefix(&value, quote);
    absl::ConsumeSuffix(&value, quote);
  }
  return value;
}

// The tag that `text` starts with, if its line is broken before its end.
std::optional<PgnTag> MatchBrokenTag(std::string_view text, std::string_view name) {
  const size_t first_end = text.find('\n');
  if (first_end == kNotFound || !OpensTag(text.substr(0, first_end))) return std::nullopt;
  text = absl::StripTrailingAsciiWhitespace(text.substr(0, text.find('\n', first_end + 1)));
  if (text.size() <= first_end || !ClosesTag(text.substr(first_end + 1))) return std::nullopt;
  const size_t open = text.find('"');
  if (open + 2 >= text.size()) return std::nullopt;
  return PgnTag{name, text.substr(open + 1, text.size() - open - 3), text.size()};
}

[[gnu::noinline]] std::optional<PgnTag> MatchAnyTag(std::string_view text, bool starts_line) {
  size_t i = 1;
  const auto skip_spaces = [&] {
    while (i < text.size() &&
           (text[i] == ' ' || text[i] == '\t' || text[i] == '\xC2' || text[i] == '\xA0'))
      ++i;
  };
  skip_spaces();
  const size_t name_start = i;
  while (i < text.size() && (absl::ascii_isalnum(text[i]) || text[i] == '_' || text[i] == '-')) ++i;
  if (i == name_start || !absl::ascii_isalpha(text[name_start])) return std::nullopt;
  const std::string_view name = text.substr(name_start, i - name_start);
  if (const std::optional<PgnTag> broken = starts_line ? MatchBrokenTag(text, name) : std::nullopt)
    return broken;
  const size_t name_end = i;
  skip_spaces();
  const size_t open = i;
  const bool quoted = open < text.size() && text[open] == '"';
  if (!quoted && !starts_line) return std::nullopt;
  text = text.substr(0, starts_line ? kNotFound : open + kLongestTag);
  text = text.substr(0, text.find('\n'));
  if (quoted) {
    // Tools often leave quotes unescaped, so the value ends only at a quote before a bracket.
    std::optional<PgnTag> escaped_end;
    int quotes = 0;
    for (size_t quote = text.find('"', open + 1);
         quote != kNotFound && (starts_line || ++quotes <= kMostQuotesInMidLine);
         quote = text.find('"', quote + 1)) {
      i = quote + 1;
      skip_spaces();
      if (i == text.size() || text[i] != ']') continue;
      const PgnTag tag{name, text.substr(open + 1, quote - open - 1), i + 1};
      if (!IsEscaped(text, quote)) return tag;
      escaped_end = tag;
    }
    if (escaped_end || !starts_line) return escaped_end;
  }
  std::string_view value = absl::StripTrailingAsciiWhitespace(text.substr(open));
  if (!absl::ConsumeSuffix(&value, "]") && !quoted) return std::nullopt;
  if (!quoted && (open == name_end || !absl::ascii_isupper(name[0]))) return std::nullopt;
  return PgnTag{name, StripQuotes(value), text.size()};
}

}  // namespace

std::string PgnTag::Value() const {
  if (raw_value.find('\\') == kNotFound) return Printable(raw_value);
  std::string value;
  for (size_t i = 0; i < raw_value.size(); ++i) {
    if (raw_value[i] == '\\' && i + 1 < raw_value.size() &&
        (raw_value[i + 1] == '"' || raw_value[i + 1] == '\\'))
      ++i;
    value += raw_value[i];
  }
  return Printable(value);
}

std::optional<PgnTag> MatchTag(std::string_view text, bool starts_line) {
  // A tag in the export format takes two searches.
  const std::string_view head = text.substr(0, kLongestTag);
  const char* name = head.data() + 1;
  const char* limit = head.data() + head.size();
  const char* space =
      FindIf(name, limit, [](auto c) { return ((c | 0x20) < 'a') | ((c | 0x20) > 'z'); });
  if (space > name && limit - space > 2 && space[0] == ' ' && space[1] == '"') {
    const char* quote = FindAny<'"', '\\', '\n'>(space + 2, limit);
    if (limit - quote >= 2 && quote[0] == '"' && quote[1] == ']')
      return PgnTag{
          {name, space}, {space + 2, quote}, static_cast<size_t>(quote + 2 - head.data())};
  }
  return MatchAnyTag(text, starts_line);
}

bool OpensTag(std::string_view line) {
  return line.size() > 1 && line[0] == '[' && absl::ascii_isalpha(line[1]) &&
         line.find(']') == kNotFound;
}

bool ClosesTag(std::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  return line.ends_with("\"]") && line.find('[') == kNotFound;
}

size_t LengthOfBrackets(std::string_view text) {
  const size_t end = text.find_first_of("[]\n", 1);
  return end != kNotFound && text[end] == ']' ? end + 1 : 0;
}

std::optional<PgnResult> MatchForfeit(std::string_view text) {
  std::string word = absl::AsciiStrToLower(text);
  std::erase_if(word, [](char c) { return c == ' ' || c == '(' || c == ')' || c == '.'; });
  if (word == "+/-" || word == "+-" || word == "+--" || word == "+:-" || word == "1f-0f")
    return PgnResult::kWhiteWins;
  if (word == "-/+" || word == "-+" || word == "--+" || word == "-:+" || word == "0f-1f")
    return PgnResult::kBlackWins;
  if (word == "-/-" || word == "---" || word == "-:-" || word == "0f-0f")
    return PgnResult::kBothLose;
  for (const std::string_view mark : {"forfeit", "default", "walkover", "ff", "w/o", "wo", "f"}) {
    std::string_view score = word;
    if (absl::ConsumeSuffix(&score, mark))
      return score == "0-0" ? PgnResult::kBothLose : MatchResult(score);
  }
  return std::nullopt;
}

std::optional<PgnResult> MatchResult(std::string_view text) {
  static constexpr std::pair<std::string_view, PgnResult> kForms[] = {
      {"1-0", PgnResult::kWhiteWins},     {"0-1", PgnResult::kBlackWins},
      {"1/2-1/2", PgnResult::kDraw},      {"*", PgnResult::kUnknown},
      {"1:0", PgnResult::kWhiteWins},     {"0:1", PgnResult::kBlackWins},
      {"1/2", PgnResult::kDraw},          {"1/2:1/2", PgnResult::kDraw},
      {"0.5-0.5", PgnResult::kDraw},      {"0,5-0,5", PgnResult::kDraw},
      {"0.5:0.5", PgnResult::kDraw},      {"=-=", PgnResult::kDraw},
      {"+:-", PgnResult::kWhiteWins},     {"-:+", PgnResult::kBlackWins},
      {"-:-", PgnResult::kBothLose},      {"0:0", PgnResult::kBothLose},
      {"1/2-0", PgnResult::kHalfToWhite}, {"0-1/2", PgnResult::kHalfToBlack},
      {"0.5-0", PgnResult::kHalfToWhite}, {"0-0.5", PgnResult::kHalfToBlack},
      {"0,5-0", PgnResult::kHalfToWhite}, {"0-0,5", PgnResult::kHalfToBlack}};
  if (text.empty() || absl::ascii_isalpha(text[0]) || text.back() == '.' ||
      (text.size() > 1 && text[1] == '.' && text[0] != '0'))
    return std::nullopt;
  for (const auto& [form, result] : kForms) {
    if (text == form) return result;
  }
  return std::nullopt;
}

std::string_view ToText(PgnResult result) {
  constexpr std::string_view kTexts[] = {"*", "1-0", "0-1", "1/2-1/2", "0-0", "1/2-0", "0-1/2"};
  return kTexts[static_cast<int>(result)];
}

bool EndsMovetext(PgnResult result) {
  return result != PgnResult::kBothLose && result != PgnResult::kHalfToWhite &&
         result != PgnResult::kHalfToBlack;
}

bool IsTagName(std::string_view name) {
  return !name.empty() && name.size() <= 255 && absl::ascii_isalpha(name[0]) &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

}  // namespace arbiter
