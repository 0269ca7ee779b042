#include "core/notation/pgn_splitter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/notation/pgn_syntax.h"
#include "core/notation/scan.h"

namespace arbiter {
namespace {

constexpr size_t kLongestLine = 64 << 10;
constexpr size_t kTagsToSearch = 4096;  // Bytes.

// Bytes outside ASCII count as blank here: they may be a byte order mark or a wide space.
bool IsBlank(char c) { return static_cast<signed char>(c) <= ' '; }

size_t SkipBlanks(std::string_view line, size_t i) {
  while (i < line.size() && IsBlank(line[i])) ++i;
  return i;
}

// A short name as a number, which is far quicker to compare.
constexpr uint64_t Packed(std::string_view name) {
  uint64_t packed = 0;
  for (const char c : name) packed = packed << 8 | static_cast<uint8_t>(c);
  return packed;
}

int RosterBit(std::string_view name) {
  static constexpr auto kPacked = [] {
    std::array<uint64_t, std::size(kTagRoster)> packed{};
    std::ranges::transform(kTagRoster, packed.begin(), Packed);
    return packed;
  }();
  if (name.size() > 6) return 0;
  const uint64_t packed = Packed(name);
  int bit = 0;
  for (size_t i = 0; i < kPacked.size(); ++i) bit |= static_cast<int>(kPacked[i] == packed) << i;
  return bit;
}

bool EndsWithResult(std::string_view line) {
  line = absl::StripTrailingAsciiWhitespace(line);
  if (line.empty() || (line.back() > '5' && line.back() != '=')) return false;
  return MatchResult(line.substr(line.find_last_of(" \t})") + 1)).has_value();
}

}  // namespace

void PgnSplitter::Feed(std::string_view bytes) {
  // Not after every small piece, which would move a long line again and again.
  if (start_ > 0 && start_ >= std::min(buffer_.size() - start_, kLongestLine)) {
    searched_from_ = searched_to_ = 0;
    buffer_.erase(0, std::exchange(start_, 0));
  }
  decoder_.Append(bytes, buffer_);
}

void PgnSplitter::Finish() {
  decoder_.Finish(buffer_);
  finished_ = true;
}

std::optional<PgnSection> PgnSplitter::Next() {
  while (const std::optional<size_t> end = FindEnd()) {
    const PgnSection section{std::string_view(buffer_).substr(start_, *end), line_,
                             ran_over_ || *end > max_game_bytes_};
    start_ += *end;
    line_ += CountNewlines(section.text.data(), section.text.data() + section.text.size());
    if (ran_over_) {
      scan_.position = 0;
    } else {
      scan_ = {.starts_line = section.text.ends_with('\n')};
    }
    if (!std::exchange(overflowed_, std::exchange(ran_over_, false))) return section;
  }
  return std::nullopt;
}

std::string_view PgnSplitter::NextLine() {
  const size_t from = start_ + scan_.position;
  const std::string_view rest = std::string_view(buffer_).substr(from, kLongestLine);
  if (from < searched_from_ || from > searched_to_) searched_from_ = searched_to_ = from;
  const size_t end = rest.find('\n', searched_to_ - from);
  searched_to_ = std::max(searched_to_, from + std::min(end, rest.size()));
  if (end != kNotFound) return rest.substr(0, end + 1);
  if (rest.size() < kLongestLine) return finished_ ? rest : std::string_view();
  const size_t bracket = rest.rfind('[');  // Not in the middle of a tag, if it can be helped.
  return rest.substr(0, bracket == 0 ? kNotFound : bracket);
}

// Does what `ScanLine` would for lines that hold one more tag of the game and nothing else.
void PgnSplitter::SkipTagLines() {
  if (!scan_.starts_line || scan_.in_comment || scan_.in_broken_tag) return;
  const std::string_view text =
      std::string_view(buffer_).substr(start_, std::min(max_game_bytes_, kLongestLine));
  while (scan_.position < text.size() && text[scan_.position] == '[') {
    // The line alone, since what follows it may not have arrived.
    const std::string_view rest = text.substr(scan_.position);
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (!line.ends_with("]\n")) return;
    const std::optional<PgnTag> tag = MatchTag(line, true);
    if (!tag || tag->length + 1 != line.size() || EndBeforeTag(*tag, scan_.position)) return;
    scan_.position += tag->length + 1;
  }
}

// The same for lines of moves that have no bracket or comment, and no sign that a result has.
void PgnSplitter::SkipMoveLines() {
  if (!scan_.starts_line || scan_.in_comment || scan_.in_broken_tag) return;
  const std::string_view text =
      std::string_view(buffer_).substr(start_, std::min(max_game_bytes_, kLongestLine));
  if (scan_.position >= text.size()) return;
  const char* from = text.data() + scan_.position;
  const char* sign = FindIf(from, text.data() + text.size(), [](auto c) {
    return ((c >= '%') & (c <= '*')) | (c == '-') | (c == '/') | (c == ':') | (c == ';') |
           ((c | 0x20) == '{');
  });
  scan_.position += std::string_view(from, sign).rfind('\n') + 1;
}

std::optional<size_t> PgnSplitter::FindEnd() {
  const auto next_line = [this] {
    scan_.has_moves ? SkipMoveLines() : SkipTagLines();
    return NextLine();
  };
  for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
    if (const std::optional<size_t> end = ScanLine(line)) return end;
    scan_.position += line.size();
    scan_.starts_line = line.ends_with('\n');
    if (scan_.position > max_game_bytes_) {
      ran_over_ = !scan_.fallback;
      return scan_.fallback.value_or(scan_.position);
    }
  }
  if (!finished_ || scan_.position == 0) return std::nullopt;
  return scan_.fallback.value_or(scan_.position);
}

// Games may be no more than tags, so tags that are repeated start the next. But a game may also
// have one twice. So without a blank line between them it takes two in a row, of which one names
// the game, or else an opening tag where the game before seems complete.
std::optional<size_t> PgnSplitter::EndBeforeTag(const PgnTag& tag, size_t position) {
  if (scan_.has_moves) return position;
  const std::string_view earlier =
      std::string_view(buffer_).substr(start_, std::min(position, kTagsToSearch));
  if (scan_.gap > 0 &&
      absl::StrContains(earlier.substr(0, scan_.gap), absl::StrCat("[", tag.name, " ")))
    return scan_.gap;
  const int roster_bit = RosterBit(tag.name);
  if ((scan_.roster_tags & roster_bit) == 0 && (roster_bit != 0 || tag.name != scan_.first_tag)) {
    if (scan_.first_tag.empty()) scan_.first_tag = tag.name;
    if (roster_bit != 0) scan_.repeats.reset();
    scan_.roster_tags |= roster_bit;
    return std::nullopt;
  }
  const bool opens = tag.name == scan_.first_tag || tag.name == "Event";
  const bool is_only_tag = scan_.roster_tags == roster_bit;
  if (opens && (is_only_tag ? !absl::StrContains(earlier, absl::StrCat("\"", tag.raw_value, "\""))
                            : (scan_.roster_tags & RosterBit("Result")) != 0))
    return position;
  const bool names_game = opens || tag.name == "White" || tag.name == "Black";
  if (scan_.repeats && (names_game || scan_.repeats->names_game)) return scan_.repeats->from;
  if (!scan_.repeats) scan_.repeats = {position, names_game};
  return std::nullopt;
}

std::optional<size_t> PgnSplitter::ScanLine(std::string_view line) {
  const size_t indent = scan_.starts_line ? SkipBlanks(line, 0) : kNotFound;
  const bool awaits_value = std::exchange(scan_.awaits_value, false);
  if (std::exchange(scan_.in_broken_tag, false) && ClosesTag(line)) return std::nullopt;
  scan_.has_moves |= awaits_value;  // It was no tag after all.
  if (!scan_.has_moves && !scan_.in_comment && indent != kNotFound) {
    if (indent == line.size() && !scan_.first_tag.empty()) scan_.gap = scan_.position + line.size();
    scan_.in_broken_tag = OpensTag(line.substr(indent));
  }
  if (scan_.in_comment && !scan_.fallback && indent < line.size() && line[indent] == '[' &&
      MatchTag(line.substr(indent), false)) {
    scan_.fallback = scan_.position;
  }
  if (scan_.starts_line) scan_.in_line_comment = !scan_.in_comment && line[0] == '%';
  for (size_t i = 0; i < line.size() && !scan_.in_line_comment; ++i) {
    if (scan_.in_comment) {
      const size_t close = FindAny<'}'>(line, i);
      // Comments do not nest: one opening after a tag line belongs to a later game.
      if (scan_.fallback && line.find('{', i) < close) return scan_.fallback;
      if (close == line.size()) break;
      scan_.in_comment = false;
      scan_.fallback.reset();
      i = close;
      continue;
    }
    if (!scan_.has_moves) {
      i = SkipBlanks(line, i);
      scan_.has_moves = i < line.size() && line[i] != '[' && line[i] != '{' && line[i] != ';';
    }
    if (i < line.size() && line[i] != '[') i = FindAny<'{', ';', '[', '(', ')'>(line, i);
    if (i >= line.size()) break;
    scan_.in_comment = line[i] == '{';
    scan_.in_line_comment = line[i] == ';';
    scan_.depth = std::max(scan_.depth + (line[i] == '(' ? 1 : 0) - (line[i] == ')' ? 1 : 0), 0);
    if (line[i] != '[') continue;
    if (const std::optional<PgnTag> tag = MatchTag(line.substr(i), i == indent)) {
      const size_t position = scan_.position + (i == indent && scan_.position > 0 ? 0 : i);
      if (const std::optional<size_t> end = EndBeforeTag(*tag, position); end > 0) return end;
      i += tag->length - 1;
    } else if (i == indent && OpensTag(line.substr(i)) &&
               absl::StripTrailingAsciiWhitespace(line.substr(i)).find(' ') == kNotFound &&
               !scan_.has_moves) {
      scan_.awaits_value = true;
      break;
    } else if (const size_t length = scan_.has_moves ? 0 : LengthOfBrackets(line.substr(i))) {
      i += length - 1;
    } else {
      scan_.has_moves = true;
    }
  }
  const bool ended = scan_.has_moves && !scan_.in_comment && !scan_.in_line_comment &&
                     scan_.depth == 0 && EndsWithResult(line);
  return ended ? std::optional(scan_.position + line.size()) : std::nullopt;
}

}  // namespace arbiter
