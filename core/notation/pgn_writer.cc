#include "core/notation/pgn_writer.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/notation/fen.h"
#include "core/notation/move_writer.h"

namespace arbiter {
namespace {

std::string ClockCommand(absl::Duration remaining) {
  const int64_t millis = absl::ToInt64Milliseconds(remaining);
  std::string time = absl::StrFormat("%d:%02d:%02d.%03d", millis / 3'600'000, millis / 60'000 % 60,
                                     millis / 1000 % 60, millis % 1000);
  time.erase(time.find_last_not_of('0') + 1);
  if (time.back() == '.') time.pop_back();
  return absl::StrCat("[%clk ", time, "]");
}

}  // namespace

void PgnWriter::AddTag(std::string_view name, std::string_view value) {
  std::string kept(name);
  std::erase_if(kept, [](char c) { return !absl::ascii_isalnum(c) && c != '_'; });
  tags_.emplace_back(std::move(kept),
                     absl::StrReplaceAll(Printable(value), {{"\\", "\\\\"}, {"\"", "\\\""}}));
}

void PgnWriter::AddStartTags(const Position& start) {
  if (start.variant() == Variant::kChess960) AddTag("Variant", "Chess960");
  if (start == Position()) return;
  AddTag("SetUp", "1");
  AddTag("FEN", ToFen(start));
}

void PgnWriter::AddMove(const Position& before, Move move) {
  AddMoveText(before.fullmove_number(), before.side_to_move(), ToSan(before, move));
}

void PgnWriter::AddMoveText(int number, Color mover, std::string_view text) {
  const bool white = mover == Color::kWhite;
  AddWord(white || needs_number_ ? absl::StrCat(number, white ? ". " : "... ", text)
                                 : std::string(text));
  needs_number_ = false;
}

void PgnWriter::CopyTag(const PgnTag& tag) {
  tags_.emplace_back(tag.name, Printable(tag.raw_value));
}

void PgnWriter::CopyWord(std::string_view word) {
  AddWord(PrintableLines(word));
  needs_number_ |= word.starts_with('{') || word == "(" || word == ")";
}

void PgnWriter::CopyLine(std::string_view line) {
  if (line.starts_with('%') && std::exchange(column_, 0) > 0) movetext_ += '\n';
  AddWord(PrintableLines(line));
  movetext_ += '\n';
  column_ = 0;
  needs_number_ = true;
}

void PgnWriter::AddComment(std::string_view text) { AddMoveAsComment(text, std::nullopt); }

void PgnWriter::AddMoveAsComment(std::string_view text, std::optional<absl::Duration> remaining) {
  AddWord("{");
  AddWords(text);
  if (remaining) AddWord(ClockCommand(*remaining));
  AddWord("}");
  needs_number_ = true;
}

void PgnWriter::AddAnnotation(std::string_view text) {
  const std::string safe = absl::StrReplaceAll(
      Printable(absl::StrReplaceAll(text, {{"\n", " "}, {"\r", " "}, {"\t", " "}})),
      {{"{", "("}, {"}", ")"}});
  // No line may start with "%" or "[", and a command stays on one line.
  std::string joined = "{";
  for (const std::string_view word : absl::StrSplit(safe, ' ', absl::SkipEmpty())) {
    const size_t command = joined.rfind("[%");
    if (word[0] == '%' || word[0] == '[' ||
        (command != kNotFound && joined.find(']', command) == kNotFound)) {
      absl::StrAppend(&joined, " ", word);
    } else {
      AddWord(std::exchange(joined, word));
    }
  }
  AddWord(joined);
  AddWord("}");
  needs_number_ = true;
}

void PgnWriter::AddClock(absl::Duration remaining) {
  AddWord(absl::StrCat("{ ", ClockCommand(remaining), " }"));
  needs_number_ = true;
}

void PgnWriter::AddAdjustedClock(absl::Duration remaining) {
  AddWord(absl::StrCat("{ ", ClockCommand(remaining), " [", kClockAdjustedCommand, " 1] }"));
  needs_number_ = true;
}

void PgnWriter::AddWords(std::string_view text) {
  // A leading "%" or "[" on a line would mean something else to some readers.
  const std::string safe = absl::StrReplaceAll(
      Printable(text), {{"{", "("}, {"}", ")"}, {"[", "("}, {"]", ")"}, {"%", ""}});
  for (const std::string_view word : absl::StrSplit(safe, ' ', absl::SkipEmpty())) AddWord(word);
}

void PgnWriter::AddWord(std::string_view word) {
  if (column_ > 0) {
    const bool fits = column_ + 1 + std::min(word.size(), word.find('\n')) < 80;
    movetext_ += fits ? ' ' : '\n';
    column_ = fits ? column_ + 1 : 0;
  }
  movetext_ += word;
  const size_t newline = word.rfind('\n');
  column_ = newline == kNotFound ? column_ + word.size() : word.size() - newline - 1;
}

std::string PgnWriter::Finish(PgnResult result) && {
  AddWord(EndsMovetext(result) ? ToText(result) : "*");
  std::ranges::stable_sort(tags_, {}, [](const auto& tag) {
    return std::pair(std::ranges::find(kTagRoster, tag.first), std::string_view(tag.first));
  });
  std::string pgn;
  for (const auto& [name, value] : tags_) absl::StrAppend(&pgn, "[", name, " \"", value, "\"]\n");
  absl::StrAppend(&pgn, "\n", movetext_, "\n\n");
  return pgn;
}

}  // namespace arbiter
