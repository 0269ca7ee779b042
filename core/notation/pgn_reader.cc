#include "core/notation/pgn_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/notation/move_reader.h"
#include "core/notation/scan.h"

namespace arbiter {
namespace {

using Token = PgnGame::Token;

constexpr size_t kMostProblems = 8;
// Digits without a dot. More of them are a move in numeric notation.
constexpr size_t kLongestBareNumber = 3;
constexpr size_t kLongestOpening = 64;  // What is looked at to tell a game from prose.
constexpr int kLatestMove = 100'000'000;

constexpr auto kIsWordEnd = [](auto c) {
  return (c <= ' ') | (c == '{') | (c == '}') | (c == '(') | (c == ')') | (c == ';') | (c == '$') |
         (c == ',');
};

constexpr auto kEndsWord = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c) table[c] = kIsWordEnd(c) != 0;
  return table;
}();

std::string_view Span(const char* begin, const char* end) {
  return {begin, static_cast<size_t>(end - begin)};
}

const char* Find(const char* begin, const char* end, char c) {
  return begin + std::min(Span(begin, end).find(c), static_cast<size_t>(end - begin));
}

// Whether a word has the outline of a move, so that it is no result, number or annotation.
bool IsPlainMove(std::string_view word) {
  return word.size() >= 2 && absl::ascii_isalpha(word[0]) &&
         absl::ascii_isdigit(word[word.size() - 1 - static_cast<size_t>(word.back() == '+')]);
}

// Folds the typography of the moves, and leaves that of the comments.
std::string FoldOutsideComments(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const size_t open = std::min(text.find_first_of("{;"), text.size());
    folded += FoldTypography(text.substr(0, open));
    text.remove_prefix(open);
    const std::string_view comment = text.substr(0, text.find(text.starts_with('{') ? '}' : '\n'));
    folded += comment;
    text.remove_prefix(comment.size());
  }
  return folded;
}

bool IsBareNumber(std::string_view word) {
  return word.size() <= kLongestBareNumber && std::ranges::all_of(word, absl::ascii_isdigit);
}

// The bytes outside ASCII that `text` starts with.
std::string_view WideRun(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, absl::ascii_isascii)};
}

std::vector<std::string_view> WordsOfOpening(std::string_view text) {
  return absl::StrSplit(text.substr(0, kLongestOpening), absl::ByAnyChar(" \t.,){"),
                        absl::SkipEmpty());
}

uint64_t FilterBit(std::string_view name) {
  return uint64_t{1} << ((name.size() * 11 + (name[0] & 0x1F)) % 64);
}

bool HasUsualTag(const PgnGame& game) {
  return std::ranges::any_of(
      std::array{"Event", "White", "Black", "Result", "Site", "Date", "FEN", "Variant"},
      [&game](const char* name) { return game.FindTag(name) != nullptr; });
}

}  // namespace

const PgnTag* PgnGame::FindTag(std::string_view name) const {
  if (name.empty() || (tag_filter & FilterBit(name)) == 0) return nullptr;
  for (const PgnTag& tag : tags) {
    if (tag.name.size() == name.size() && (tag.name[0] | 0x20) == (name[0] | 0x20) &&
        absl::EqualsIgnoreCase(tag.name, name))
      return &tag;
  }
  return nullptr;
}

std::optional<PgnGame::Label> PgnGame::LabelBefore(std::string_view word) const {
  std::string_view before = Span(movetext.data(), word.data());
  const std::string_view gap = before.substr(before.find_last_not_of(" .)\t\n") + 1);
  before.remove_suffix(gap.size());
  const size_t start = before.find_last_not_of("0123456789") + 1;
  const bool stands_alone = start == 0 || (kEndsWord[static_cast<uint8_t>(before[start - 1])] &&
                                           before[start - 1] != '$');
  Label label;
  if (!stands_alone || !absl::SimpleAtoi(before.substr(start), &label.number) ||
      (before.size() - start > kLongestBareNumber && !gap.starts_with('.')) ||
      label.number > kLatestMove)
    return std::nullopt;
  if (absl::StrContains(gap, '\n')) {  // It may end a comment that runs to the end of its line.
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    if (line.starts_with('%') || absl::StrContains(line.substr(line.rfind('}') + 1), ';'))
      return std::nullopt;
  }
  label.is_blacks = std::ranges::count(gap, '.') >= 3;
  return label;
}

bool IsAnnotation(std::string_view word) {
  if (word == "e.p." || word == "e.p" || word == "ep" || word == "N" || word == "TN" ||
      word == "mate" || word == "D")  // The last is Scid's mark for a diagram.
    return true;
  return !IsNullMove(word) &&
         std::ranges::none_of(word, [](char c) { return absl::ascii_isalnum(c); });
}

bool IsNullMove(std::string_view text) {
  return text == "--" || text == "---" || text == "<>" || text == "Z0" || text == "0000" ||
         text == "@@@@";
}

std::optional<absl::Duration> FindClockCommand(std::string_view comments,
                                               std::string_view command) {
  const size_t at = comments.find(command);
  if (at == kNotFound) return std::nullopt;
  comments.remove_prefix(at + command.size());
  comments = comments.substr(0, comments.find(']'));
  std::string folded;
  if (!IsAscii(comments) || absl::StrContains(comments, ','))
    comments = folded = absl::StrReplaceAll(FoldTypography(comments), {{",", "."}});
  absl::Duration total;
  for (const std::string_view part : absl::StrSplit(absl::StripAsciiWhitespace(comments), ':')) {
    absl::Duration seconds;
    if (part.empty() || part.size() > 12 || !absl::ascii_isdigit(part[0]) ||
        !absl::ParseDuration(absl::StrCat(part, "s"), &seconds))
      return std::nullopt;
    total = total * 60 + seconds;
  }
  return total;
}

void PgnReader::Open(const PgnSection& section) {
  section_ = section;
  std::string().swap(folded_);
  movetext_ = folded_left_ = {};
  source_left_ = section.text;
  cursor_ = section.text.data();
  limit_ = cursor_ + section.text.size();
  first_ = true;
}

int64_t PgnReader::LineOf(const char* where) {
  const auto within = [where](std::string_view text) {
    return std::less_equal()(text.data(), where) &&
           std::less_equal()(where, text.data() + text.size());
  };
  if (!within(movetext_)) return section_.first_line + CountNewlines(section_.text.data(), where);
  counted_line_ +=
      where < counted_to_ ? -CountNewlines(where, counted_to_) : CountNewlines(counted_to_, where);
  counted_to_ = where;
  return counted_line_;
}

const PgnGame* PgnReader::Next() {
  const bool is_game = ReadGame();
  if (keeps_tokens_ && is_game) {
    skipped_text_ = game_.tags.empty() ? TakeSourceTo(game_.movetext.data()) : "";
    game_.source = TakeSourceTo(cursor_);
  } else if (keeps_tokens_) {
    skipped_text_ = std::exchange(source_left_, {});
  }
  return is_game ? &game_ : nullptr;
}

std::string_view PgnReader::TakeSourceTo(const char* where) {
  const char* begin = source_left_.data();
  if (folded_.empty()) {
    source_left_.remove_prefix(where - begin);
    return Span(begin, where);
  }
  source_left_.remove_prefix(game_.head.size());
  while (folded_left_.data() < where) {
    const std::string_view run = WideRun(source_left_);
    // What stands in a comment was not folded.
    const bool is_same = run.empty() || WideRun(folded_left_.substr(0, run.size() + 1)) == run;
    const size_t size = std::max<size_t>(run.size(), 1);
    folded_left_.remove_prefix(is_same ? size : FoldTypography(run).size());
    source_left_.remove_prefix(size);
  }
  return Span(begin, source_left_.data());
}

bool PgnReader::ReadGame() {
  game_.tags.clear();
  game_.tag_filter = 0;
  game_.plies.clear();
  game_.problems.clear();
  game_.ending.reset();
  game_.has_variations = game_.forfeit = false;
  game_.head = game_.last_comment = game_.ending_text = {};
  game_.doubtful_comments.clear();
  game_.tokens.clear();
  if (std::exchange(first_, false)) ReadTags();
  if (game_.tags.empty() && !SkipToBareGame()) return false;
  game_.start = game_.tags.empty() ? cursor_ : game_.tags[0].name.data();
  const char* begin = cursor_;
  if (game_.tags.empty() && !game_.tokens.empty()) begin = game_.tokens[0].text.data();
  ReadMovetext();
  game_.movetext = Span(begin, cursor_);
  const bool is_game = HasUsualTag(game_) || (!game_.plies.empty() && IsMove(game_.plies[0].text));
  if (!is_game)
    skipped_lines_ += std::max<int64_t>(
        CountNewlines(section_.text.data(), section_.text.data() + section_.text.size()), 1);
  return is_game;
}

void PgnReader::ReadTags() {
  bool starts_line = true;
  for (const char* at = cursor_; at < limit_;) {
    if (*at == '[') {
      const std::optional<PgnTag> tag = MatchTag(Span(at, limit_), starts_line);
      if (!tag) {
        const size_t length = LengthOfBrackets(Span(at, limit_));
        if (length == 0) break;
        at += length;
        starts_line = false;
        if (!game_.tags.empty()) cursor_ = at;
        continue;
      }
      if (game_.tags.size() < kMostTags) {
        game_.tags.push_back(*tag);
        game_.tag_filter |= FilterBit(tag->name);
      } else if (game_.problems.empty()) {
        Report(at, absl::StrCat("The game exceeds the limit of ", kMostTags, " tags."));
      }
      cursor_ = at += tag->length;
      starts_line = false;
    } else if (*at == '{' || *at == ';' || (*at == '%' && starts_line)) {
      const char* open = at;
      at = Find(at, limit_, *at == '{' ? '}' : '\n');
      if (at < limit_ && *at == '}') ++at;
      Keep(*open == '{' ? Token::Kind::kComment : Token::Kind::kLineComment, open, at);
    } else if (static_cast<signed char>(*at) <= ' ') {
      starts_line |= *at++ == '\n';
    } else {
      break;
    }
  }
  // Comments after the last tag are read again with the moves.
  std::erase_if(game_.tokens, [this](const Token& token) { return token.text.data() >= cursor_; });
  game_.head = Span(section_.text.data(), cursor_);
  counted_line_ = section_.first_line + CountNewlines(section_.text.data(), cursor_);
  movetext_ = Span(cursor_, limit_);
  game_.is_ascii = IsAscii(movetext_);
  if (!game_.is_ascii) folded_left_ = movetext_ = folded_ = FoldOutsideComments(movetext_);
  line_end_ = counted_to_ = cursor_ = movetext_.data();
  limit_ = cursor_ + movetext_.size();
}

bool PgnReader::IsMove(std::string_view word) const {
  return ReadMove(Position(), word, language_).has_value();
}

// Where moves from "1." on follow a title, as in "My game: 1.e4 e5", and no more prose follows
// them.
const char* PgnReader::GameAfterTitle(std::string_view line) const {
  size_t at = line.find("1.");
  while (at != kNotFound && (at == 0 || (line[at - 1] != ' ' && line[at - 1] != ':')))
    at = line.find("1.", at + 1);
  if (at == kNotFound) return nullptr;
  const std::string_view rest = line.substr(at, line.find_first_of("{(;", at) - at);
  std::vector<std::string_view> words = WordsOfOpening(rest);
  if (rest.size() > kLongestOpening) words.pop_back();  // It may be cut.
  const auto is_movetext = [this](std::string_view word) {
    return IsMove(word) || IsBareNumber(word) || IsAnnotation(word) || MatchResult(word);
  };
  const bool is_game = words.size() >= 3 && IsMove(words[1]) && IsMove(words[2]) &&
                       std::ranges::all_of(words, is_movetext);
  return is_game ? rest.data() : nullptr;
}

// A game with no tags starts on a line that opens with a numbered move or with two moves, or after
// a title.
bool PgnReader::SkipToBareGame() {
  const char* close = cursor_;  // Like the line's end, it is looked for once, not from every brace.
  while (cursor_ < limit_) {
    if (line_end_ <= cursor_) line_end_ = Find(cursor_, limit_, '\n');
    const char* end = line_end_;
    if (*cursor_ == '{') {
      if (close <= cursor_) close = Find(cursor_, end, '}');
      if (close < end) Keep(Token::Kind::kComment, cursor_, close + 1);
      cursor_ = (close < end ? close : cursor_) + 1;
      continue;
    }
    if (kEndsWord[static_cast<uint8_t>(*cursor_)] && *cursor_ != ';') {
      ++cursor_;
      continue;
    }
    const std::string_view opening = Span(cursor_, end).substr(0, kLongestOpening);
    const std::vector<std::string_view> words = WordsOfOpening(opening);
    int number = 0;
    if (words.size() >= 2 && IsMove(words[1]) &&
        (absl::SimpleAtoi(words[0], &number) || IsMove(words[0])) &&
        opening.find('\0') == kNotFound)
      return true;
    game_.tokens.clear();
    const char* game =
        *cursor_ == ';' || *cursor_ == '%' ? nullptr : GameAfterTitle(Span(cursor_, end));
    cursor_ = game != nullptr ? game : end;
    if (game != nullptr) return true;
    ++skipped_lines_;
  }
  return false;
}

void PgnReader::Report(const char* where, std::string message) {
  if (game_.problems.size() < kMostProblems)
    game_.problems.push_back({where, static_cast<int>(game_.plies.size()), std::move(message)});
}

void PgnReader::Keep(Token::Kind kind, const char* begin, const char* end) {
  if (!keeps_tokens_ || game_.tokens.size() > kMostTokens) return;
  if (game_.tokens.size() == kMostTokens)
    Report(
        movetext_.empty() ? begin : cursor_,
        absl::StrCat("The game exceeds the limit of ", kMostTokens, " moves, comments and marks."));
  game_.tokens.push_back({kind, Span(begin, end)});
}

bool PgnReader::FollowsBlankLine(const char* where) const {
  int newlines = 0;
  for (; where > movetext_.data() && absl::ascii_isspace(where[-1]); --where)
    newlines += where[-1] == '\n' ? 1 : 0;
  return newlines >= 2;
}

// Nearly all movetext is of this kind, so it has a loop of its own, which keeps to registers and
// stops where there is anything to think about: "12. Nf3 {a comment} 12... e5+ ".
void PgnReader::ReadPlainMoves() {
  if (FollowsBlankLine(cursor_)) return;  // It may be prose.
  const auto is_space = [](char c) { return static_cast<uint8_t>(c) <= ' '; };
  const auto is_letter = [](char c) { return static_cast<uint8_t>((c | 0x20) - 'a') < 26; };
  const char* at = cursor_;
  while (limit_ - at > 8 && game_.plies.size() <= max_plies_) {
    const char* word = at;
    if (*at >= '1' && *at <= '9') {
      if (at[0] == '1' && at[1] == '.') break;
      word += absl::ascii_isdigit(at[1]) ? (absl::ascii_isdigit(at[2]) ? 3 : 2) : 1;
      if (*word++ != '.') break;
      if (word[0] == '.' && word[1] == '.') word += 2;
      if (is_space(*word)) ++word;
    }
    // A simpler test than `kIsWordEnd`, which stops wherever that does.
    const char* end =
        FindIf(word, limit_, [](auto c) { return (c < '-') | (c > 'z') | (c == ';'); });
    if (limit_ - end < 3 || end - word < 2 || !is_letter(*word) || !absl::ascii_isdigit(end[-1]))
      break;
    end += *end == '+' ? 1 : 0;
    if (!is_space(*end)) break;
    game_.plies.emplace_back().text = Span(word, end);
    dangling_number_ = nullptr;
    at = end + 1;
    if (*at != '{') continue;
    end = FindAny<'{', '}'>(at + 1, limit_);
    if (limit_ - end < 2 || *end != '}') break;
    game_.plies.back().comments = Span(at, ++end);
    at = end;
    if (!is_space(*at)) break;
    ++at;
  }
  cursor_ = at;
}

void PgnReader::ReadMovetext() {
  depth_ = 0;
  dangling_number_ = nullptr;
  for (bool more = true; more && cursor_ < limit_;) {
    if (depth_ == 0 && absl::ascii_isalnum(*cursor_) && !keeps_tokens_) ReadPlainMoves();
    if (cursor_ == limit_) break;
    const char* begin = cursor_;
    const char c = *cursor_;
    if (c == ' ' || c == '\n' || c == '.') {
      ++cursor_;
    } else if (c == ';' || (c == '%' && (cursor_ == movetext_.data() || cursor_[-1] == '\n'))) {
      cursor_ = Find(cursor_, limit_, '\n');
      Keep(Token::Kind::kLineComment, begin, cursor_);
    } else if (!kEndsWord[static_cast<uint8_t>(c)]) {
      more = ReadWord();
    } else if (c == '{') {
      ReadComment();
    } else {
      game_.has_variations |= c == '(';
      if (c == '(' && depth_++ == 0) variation_start_ = cursor_;
      if (c == '(' && depth_ == max_depth_ + 1)
        Report(cursor_, absl::StrCat("Variations nest deeper than the limit of ", max_depth_, "."));
      if (c == '}' || (c == ')' && depth_-- == 0))
        Report(cursor_, absl::StrCat("This \"", Span(cursor_, cursor_ + 1), "\" closes nothing."));
      depth_ = std::max(depth_, 0);
      ++cursor_;
      while (c == '$' && cursor_ < limit_ && absl::ascii_isdigit(*cursor_)) ++cursor_;
      if (c == '$' && cursor_ > begin + 1) Keep(Token::Kind::kNag, begin, cursor_);
      if (c == '(' || c == ')')
        Keep(c == '(' ? Token::Kind::kOpen : Token::Kind::kClose, begin, cursor_);
    }
  }
  if (game_.ending) ReadAfterResult();
  if (!game_.plies.empty()) game_.last_comment = game_.plies.back().comments;
  if (!game_.ending) game_.end = game_.plies.empty() ? game_.start : game_.plies.back().text.data();
  if (depth_ > 0) Report(variation_start_, "This \"(\" is never closed.");
  if (dangling_number_ != nullptr && !game_.ending)
    Report(dangling_number_, "The game is cut off after a move number.");
  // Some tools write a double forfeit as the result "0-0".
  const PgnTag* result = game_.ending || game_.plies.empty() || game_.plies.back().text != "0-0"
                             ? nullptr
                             : game_.FindTag("Result");
  if (result != nullptr && result->raw_value == "0-0") {
    std::erase_if(game_.tokens, [this](const Token& token) {
      return token.text.data() == game_.plies.back().text.data();
    });
    game_.plies.pop_back();
  }
}

// What belongs to the result on its line: a mark of forfeit, or a comment.
void PgnReader::ReadAfterResult() {
  constexpr size_t kLongestMark = 16;
  while (cursor_ < limit_ && (*cursor_ == ' ' || *cursor_ == ',')) ++cursor_;
  if (cursor_ == limit_ || *cursor_ == '\n') return;
  const char* close = *cursor_ == '{' ? FindAny<'{', '}', '\n'>(cursor_ + 1, limit_) : limit_;
  if (close < limit_ && *close == '}') {
    ReadComment();
    return;
  }
  std::string_view rest = Span(cursor_, limit_).substr(0, kLongestMark);
  rest = rest.substr(0, rest.find('\n'));
  if (!MatchForfeit(absl::StrCat("1-0", rest))) return;
  game_.forfeit = true;
  cursor_ += rest.size();
}

void PgnReader::ReadComment() {
  const char* open = cursor_;
  const char* inner = FindAny<'{', '}'>(open + 1, limit_);
  const char* close = inner < limit_ && *inner == '{' ? Find(inner, limit_, '}') : inner;
  cursor_ = std::min(close + 1, limit_);
  if (close == limit_) {
    Report(open, "This \"{\" is never closed.");
  } else if (inner < close) {
    const std::string_view before = absl::StripTrailingAsciiWhitespace(Span(open + 1, inner));
    const std::string_view word = before.substr(before.find_last_of(" \n.") + 1);
    if (depth_ == 0 && game_.doubtful_comments.size() < kMostProblems && IsMove(word))
      game_.doubtful_comments.push_back({open, static_cast<int>(game_.plies.size()), word});
  }
  Keep(Token::Kind::kComment, open, cursor_);
  if (depth_ == 0) game_.last_comment = Span(open, cursor_);
  if (depth_ > 0 || game_.plies.empty()) return;
  std::string_view& comments = game_.plies.back().comments;
  comments = Span(comments.empty() ? open : comments.data(), cursor_);
}

bool PgnReader::ReadWord() {
  const char* begin = cursor_;
  const char* end = begin;
  while (end < limit_ && absl::ascii_isdigit(*end)) ++end;
  // "1) e4" is numbered too, where the bracket can close nothing.
  if (end > begin && end < limit_ &&
      (*end == '.' || (*end == ')' && depth_ == 0 && IsBareNumber(Span(begin, end)))) &&
      (*begin != '0' || end + 1 == limit_ || end[1] != '5')) {  // A move number, not half a point.
    if (depth_ == 0 && end == begin + 1 && *begin == '1' && game_.plies.size() >= 2 &&
        FollowsBlankLine(begin))
      return false;
    if (depth_ == 0) dangling_number_ = begin;
    cursor_ = end + 1;
    return true;
  }
  end = FindIf(end, limit_, kIsWordEnd);
  if (limit_ - end >= 3 && *end == '(' && end[2] == ')' &&
      absl::ascii_isalpha(end[1])) {  // "e8(Q)"
    end = FindIf(end + 3, limit_, kIsWordEnd);
  }
  if (end - begin > 1 && end[-1] == '*') --end;  // The result needs no space before it.
  cursor_ = end;
  const std::string_view word = Span(begin, end);
  if (depth_ > 0) {
    if (keeps_tokens_ && !IsBareNumber(word)) Keep(Token::Kind::kWord, begin, end);
    return true;
  }
  if (!IsPlainMove(word)) {
    // With no move before it, "---" is a double forfeit.
    const bool passes = IsNullMove(word) && (!game_.plies.empty() || dangling_number_ != nullptr);
    if (!absl::ascii_isalpha(word[0]) && (!word.starts_with("0-0") || word == "0-0.5") && !passes &&
        ReadNumberOrResult(word))
      return !game_.ending;
    // A last "N" is a knight's move cut short, not a novelty.
    if (IsAnnotation(word) &&
        (word != "N" || !absl::StripLeadingAsciiWhitespace(Span(end, limit_)).empty())) {
      Keep(Token::Kind::kWord, begin, end);
      return true;
    }
  }
  if (!game_.plies.empty() && begin[-1] == '\n' && FollowsBlankLine(begin) && !IsMove(word) &&
      !IsNullMove(word)) {
    cursor_ = begin;  // Prose after a game that has no result.
    return false;
  }
  if (game_.plies.size() <= max_plies_) game_.plies.emplace_back().text = word;
  Keep(Token::Kind::kWord, begin, end);
  dangling_number_ = nullptr;
  return true;
}

bool PgnReader::ReadNumberOrResult(std::string_view word) {
  game_.end = word.data();
  // "1 - 0" and "1- 0" are several words.
  const char* end = cursor_;
  for (int words = 1; words < 3 && !game_.ending && limit_ - end >= 2 && *end == ' ' &&
                      absl::ascii_isdigit(word[0]) && (end[-1] == '-' || end[1] == '-');
       ++words) {
    end = FindIf(end + 1, limit_, kIsWordEnd);
    game_.ending = MatchResult(absl::StrReplaceAll(Span(word.data(), end), {{" ", ""}}));
    if (game_.ending) cursor_ = end;
  }
  if (!game_.ending) game_.ending = MatchResult(word.substr(0, word.find_last_not_of('.') + 1));
  // After a move, "+/-" is an evaluation.
  if (!game_.ending && (game_.plies.empty() || absl::ascii_isdigit(word[0]))) {
    game_.ending = MatchForfeit(word);
    game_.forfeit = game_.ending.has_value();
  }
  if (game_.ending) game_.ending_text = Span(word.data(), cursor_);
  return game_.ending || IsBareNumber(word);
}

}  // namespace arbiter
