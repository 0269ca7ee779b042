#include "core/review/rewrite.h"

#include <algorithm>

#include "absl/strings/ascii.h"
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
  const std::string safe =
      absl::StrReplaceAll(note, {{"{", "("}, {"}", ")"}, {"[", "("}, {"]", ")"}, {"%", ""}});
  for (const std::string_view word : absl::StrSplit(safe, ' ', absl::SkipEmpty()))
    absl::StrAppend(
        &comment, comment.size() - (comment.rfind('\n') + 1) + word.size() < 76 ? " " : "\n", word);
  writer.CopyWord(comment + " }");
}

}  // namespace

std::string Rewrite(const PgnGame& game, const MainLine& main_line, Language language,
                    const Changes& changes) {
  using Kind = PgnGame::Token::Kind;
  PgnWriter writer;
  const PgnResult result = changes.result.value_or(
      game.ending.value_or(ResultInTag(game).value_or(PgnResult::kUnknown)));
  CopyTags(game, result, changes.result.has_value(), writer);
  Situation position = main_line.start;
  auto next = main_line.moves.begin();
  const int kept_plies = static_cast<int>(game.plies.size()) - changes.dropped_plies;
  WalkTokens(game, main_line, language, [&](const PlacedToken& placed) {
    const auto [kind, text] = placed.token;
    if (kind == Kind::kLineComment) {
      writer.CopyLine(text);
    } else if (kind != Kind::kWord) {
      // The clock time of a move that is dropped must not pass for that of the move before.
      writer.CopyWord(placed.main_ply > kept_plies ? absl::StrReplaceAll(text, {{"[%", "["}})
                                                   : std::string(text));
    } else if (!placed.is_move) {
      CopyMarks(text, writer);
    } else if (placed.depth > 0) {
      writer.AddMoveText(placed.half_moves / 2 + 1, kColors[placed.half_moves % 2],
                         placed.move ? ToSan(*placed.before, *placed.move) : Printable(text));
      if (placed.move) CopyMarks(MarksAfter(text), writer);
    } else if (placed.main_ply <= kept_plies) {
      for (int i = placed.main_ply == main_line.added_at + 1 ? main_line.added : 0; i >= 0; --i) {
        writer.AddMoveText(position.fullmove_number(), position.side_to_move(),
                           ToSan(position, *next));
        position.Play(*next++);
      }
      const std::string_view marks = MarksAfter(text);
      // In a move that was mended, any other sign is part of the slip.
      CopyMarks(
          placed.main_ply == changes.ply ? marks.substr(0, marks.find_first_not_of("!?")) : marks,
          writer);
      if (placed.main_ply == changes.ply) AddNote(changes.move_note, writer);
    }
  });
  AddNote(changes.end_note, writer);
  if (game.forfeit && !game.plies.empty())
    AddNote(result == PgnResult::kBothLose ? "Lost by forfeit." : "Won by forfeit.", writer);
  return std::move(writer).Finish(result);
}

std::string CopyOut(const PgnGame& game) {
  return absl::StrCat(
      absl::StripAsciiWhitespace(PrintableLines(absl::StrCat(game.head, game.movetext))), "\n\n");
}

}  // namespace arbiter
