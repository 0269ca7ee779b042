#include "core/review/rewrite.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/notation/move_writer.h"
#include "core/notation/pgn_writer.h"
#include "core/review/recorded_facts.h"

namespace arbiter {
namespace {

void CopyTags(const PgnGame& game, PgnResult result, bool mended, PgnWriter& writer) {
  for (const std::string_view name : kTagRoster) {
    if (game.FindTag(name) == nullptr)
      writer.AddTag(name,
                    name == "Result" ? ToText(result) : (name == "Date" ? "????.??.??" : "?"));
  }
  for (const PgnTag& tag : game.tags)
    writer.CopyTag(mended && &tag == game.FindTag("Result") ? PgnTag{tag.name, ToText(result)}
                                                            : tag);
}

// "!?" and its like become NAGs. Other signs stay as they are.
void CopyMarks(std::string_view marks, PgnWriter& writer) {
  constexpr std::string_view kSuffixes[] = {"!", "?", "!!", "??", "!?", "?!"};
  const size_t length = std::min(marks.find_first_not_of("!?"), marks.size());
  const auto* suffix = std::ranges::find(kSuffixes, marks.substr(0, length));
  if (suffix != std::end(kSuffixes)) {
    writer.CopyWord(absl::StrCat("$", suffix - kSuffixes + 1));
    marks.remove_prefix(length);
  }
  if (!marks.empty() && marks != "e.p." && marks != "e.p" && marks != "ep") writer.CopyWord(marks);
}

// What is written on to a move, besides marks that its SAN gives afresh.
std::string_view MarksAfter(std::string_view text) {
  while (!text.empty() && !absl::ascii_isalnum(text.front())) text.remove_prefix(1);  // A figurine.
  const auto last = std::find_if(text.rbegin(), text.rend(), absl::ascii_isalnum);
  text.remove_prefix(text.rend() - last);
  if (text.starts_with("+-") || text.starts_with("+/") || text.starts_with("+=")) return text;
  text.remove_prefix(std::min(text.find_first_not_of("+#).:"), text.size()));
  return text.substr(0, text.find_last_not_of("+#") + 1);
}

void AddNote(std::string_view note, PgnWriter& writer) {
  if (note.empty()) return;
  // As one token, so that writing the game again breaks its lines alike.
  std::string comment = "{";
  for (const std::string_view word : absl::StrSplit(note, ' ', absl::SkipEmpty()))
    absl::StrAppend(
        &comment, comment.size() - (comment.rfind('\n') + 1) + word.size() < 76 ? " " : "\n", word);
  writer.CopyWord(comment + " }");
}

// Comments before the first tag may be about the game before, so they stay where they are.
std::string_view PrefaceOf(const PgnGame& game) {
  if (game.tags.empty()) return "";
  const size_t first_tag = game.head.rfind('[', game.tags[0].name.data() - game.head.data());
  const bool has_comment =
      !game.tokens.empty() && IsWithin(game.tokens[0].text, game.head.substr(0, first_tag));
  return game.head.substr(0, has_comment ? first_tag : 0);
}

// Writes the movetext, token by token.
class Rewriter {
 public:
  Rewriter(const PgnGame& game, const MainLine& main_line, const Changes& changes,
           PgnWriter& writer)
      : game_(game),
        changes_(changes),
        writer_(writer),
        position_(main_line.start),
        next_(main_line.moves.begin()),
        kept_plies_(static_cast<int>(game.plies.size()) - changes.dropped_plies) {}

  void Write(const PlacedToken& placed) {
    using Kind = PgnGame::Token::Kind;
    const auto [kind, text] = placed.token;
    ahead_.resize(placed.depth + 1, ahead_.back());
    if (kind == Kind::kLineComment) {
      writer_.CopyLine(text);
    } else if (placed.main_ply > kept_plies_ && kind == Kind::kComment &&
               absl::StrContains(text, "[%")) {
      // The clock time of a move that is dropped must not pass for that of the move before.
      writer_.CopyLine(absl::StrCat("; ", absl::StrReplaceAll(text, {{"\n", " "}})));
    } else if (kind != Kind::kWord) {
      writer_.CopyWord(text);
    } else if (!placed.is_move) {
      CopyMarks(text, writer_);
    } else if (placed.depth > 0) {
      writer_.AddMoveText(NumberFor(placed, placed.half_moves / 2 + 1),
                          kColors[placed.half_moves % 2],
                          placed.move ? ToSan(*placed.before, *placed.move) : Printable(text));
      if (placed.move) CopyMarks(MarksAfter(text), writer_);
    } else if (placed.main_ply <= kept_plies_) {
      WriteMainMove(placed);
    } else if (placed.main_ply == kept_plies_ + 1) {
      AddNote(changes_.drop_note, writer_);
    }
  }

 private:
  // A move keeps the number that it was given, unless a pair was put in before it.
  int NumberFor(const PlacedToken& placed, int own) {
    const std::optional<PgnGame::Label> label = game_.LabelBefore(placed.token.text);
    if (label && (changes_.added_plies == 0 || placed.main_ply < changes_.ply))
      ahead_.back() = label->number - own;
    return own + ahead_.back();
  }

  void WriteMainMove(const PlacedToken& placed) {
    const bool is_mended = placed.main_ply == changes_.ply;
    for (int i = is_mended ? changes_.added_plies : 0; i >= 0; --i) {
      writer_.AddMoveText(NumberFor(placed, position_.fullmove_number()), position_.side_to_move(),
                          ToSan(position_, *next_));
      position_.Play(*next_++);
    }
    const std::string_view marks = MarksAfter(placed.token.text);
    // In a move that was mended, any other sign is part of the slip.
    CopyMarks(is_mended ? marks.substr(0, marks.find_first_not_of("!?")) : marks, writer_);
    if (is_mended) AddNote(changes_.move_note, writer_);
  }

  const PgnGame& game_;
  const Changes& changes_;
  PgnWriter& writer_;
  Situation position_;
  std::span<const Move>::iterator next_;
  const int kept_plies_;
  std::vector<int> ahead_ = {0};  // For each open line: how far its numbers are ahead of its moves.
};

}  // namespace

std::string Rewrite(const PgnGame& game, const MainLine& main_line, Language language,
                    const Changes& changes) {
  PgnWriter writer;
  const PgnResult result = changes.result.value_or(
      game.ending.value_or(ResultInTag(game).value_or(PgnResult::kUnknown)));
  CopyTags(game, result, changes.result.has_value(), writer);
  Rewriter rewriter(game, main_line, changes, writer);
  const std::string_view preface = PrefaceOf(game);
  WalkTokens(game, main_line, language, [&](const PlacedToken& placed) {
    if (!IsWithin(placed.token.text, preface)) rewriter.Write(placed);
  });
  AddNote(changes.result_note, writer);
  return CopyOut(preface) + std::move(writer).Finish(result);
}

std::string CopyOut(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (text.empty()) return "";
  return absl::StrCat(HasWordInUnknownEncoding(text) ? std::string(text) : ToUtf8(text), "\n\n");
}

}  // namespace arbiter
