#include "core/review/safeguard.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/notation/move_reader.h"
#include "core/review/recorded_facts.h"
#include "core/review/slips.h"

namespace arbiter {
namespace {

using TokenKind = PgnGame::Token::Kind;

// Text for comparing, in which layout and encoding make no difference.
std::string Unspaced(std::string_view text) {
  std::string plain = ToUtf8(text);
  std::erase_if(plain, absl::ascii_isspace);
  return plain;
}

// The game's `text`, with spaces for all that the reader made a tag, a token or the result of.
std::string Unread(const PgnGame& game, std::string_view text) {
  std::string rest(text);
  const auto blank = [&](std::string_view piece) {
    if (IsWithin(piece, text))
      std::fill_n(rest.begin() + (piece.data() - text.data()), piece.size(), ' ');
  };
  for (const PgnTag& tag : game.tags)
    std::ranges::for_each(std::array{tag.name, tag.raw_value}, blank);
  for (const PgnGame::Token& token : game.tokens) blank(token.text);
  blank(game.ending_text);
  return rest;
}

// The move numbers, if the movetext has nothing else between its tokens, and each has its move.
std::optional<std::set<int>> NumbersOf(const PgnGame& game) {
  std::set<int> numbers;
  int64_t labels = 0;
  for (const PgnGame::Token& token : game.tokens) {
    const std::optional<PgnGame::Label> label =
        token.kind == TokenKind::kWord ? game.LabelBefore(token.text) : std::nullopt;
    if (label) numbers.insert(label->number);
    labels += label ? 1 : 0;
  }
  const std::string rest = Unread(game, game.movetext);
  const auto words = absl::StrSplit(rest, absl::ByAnyChar(" \t\n.,)"), absl::SkipEmpty());
  const bool is_all = rest.find_first_not_of("0123456789 \t\n.,)") == kNotFound &&
                      std::distance(words.begin(), words.end()) == labels;
  return is_all ? std::optional(numbers) : std::nullopt;
}

// Whether all that stands before a move's target belongs there: a piece, an origin, one "x" or
// dash.
bool IsTidy(std::string_view text, Move move) {
  if (move.is_castling()) return true;
  const size_t rank = text.find_last_of("12345678");
  if (!absl::ascii_isalnum(text[rank - 1])) return false;
  std::string_view before = text.substr(0, rank - 1);
  if (!before.empty() && absl::StrContains("xX:-@", before.back())) before.remove_suffix(1);
  return std::ranges::none_of(before, [](char c) { return absl::ascii_ispunct(c) || c == 'x'; });
}

bool HasOnlyTagsInHead(const PgnGame& game) {
  const std::string rest = absl::StrReplaceAll(FoldTypography(Unread(game, game.head)),
                                               {{"“", ""}, {"”", ""}, {"„", ""}});
  return rest.find_first_not_of("[]\"' \t\n") == kNotFound &&
         std::ranges::count(rest, '[') == std::ssize(game.tags);
}

bool IsMark(const PgnGame::Token& token) {
  return token.kind == TokenKind::kNag ||
         (token.kind == TokenKind::kWord && (IsAnnotation(token.text) || MatchResult(token.text)));
}

// Adds what a token says of the play. "!?" and its NAG give the same.
void AppendOpinion(const PgnGame::Token& token, bool is_move, std::string& out) {
  constexpr std::pair<std::string_view, std::string_view> kSame[] = {
      {"$1", "!"},  {"$2", "?"},  {"$3", "!!"}, {"$4", "??"}, {"$5", "!?"},
      {"$6", "?!"}, {"e.p.", ""}, {"e.p", ""},  {"ep", ""}};
  if (is_move) {
    ForEachCharacter(token.text, [&out](char32_t c, bool /*is_utf8*/) {
      if (IsOpinion(c)) AppendUtf8(c, out);
    });
    return;
  }
  const auto* same =
      std::ranges::find(kSame, token.text, [](const auto& pair) { return pair.first; });
  out += same == std::end(kSame) ? token.text : same->second;
}

bool IsSubsequence(std::string_view part, std::string_view whole) {
  for (const char c : whole) {
    if (part.starts_with(c)) part.remove_prefix(1);
  }
  return part.empty();
}

class Comparison {
 public:
  Comparison(const PgnGame& before, Language language, const Changes& changes, const PgnGame& after)
      : before_(before),
        after_(after),
        language_(language),
        changes_(changes),
        notes_(Unspaced(changes.notes())) {}

  bool KeepsTags() const {
    std::map<std::pair<std::string_view, std::string>, int> kept;
    for (const PgnTag& tag : after_.tags) ++kept[{tag.name, Unspaced(tag.raw_value)}];
    return std::ranges::all_of(before_.tags, [&](const PgnTag& tag) {
      return --kept[{tag.name, Unspaced(tag.raw_value)}] >= 0 ||
             (&tag == before_.FindTag("Result") && !IsMarkedAsForfeit(before_) &&
              IsNoted(ResultInTag(before_)));
    });
  }

  bool KeepsResult() const {
    return !before_.forfeit &&
           (!before_.ending || before_.ending == after_.ending || IsNoted(before_.ending));
  }

  bool KeepsNumbers() const {
    const std::optional<std::set<int>> had = NumbersOf(before_);
    const std::optional<std::set<int>> has = NumbersOf(after_);
    return had && has && std::ranges::all_of(*had, [&](int number) {
             return has->contains(number) || IsNoted(std::to_string(number) + ".");
           });
  }

  bool HasNotes() const {
    const std::string movetext = Unspaced(after_.movetext);
    return std::ranges::all_of(
        std::array{changes_.move_note, changes_.drop_note, changes_.result_note},
        [&](const std::string& note) { return absl::StrContains(movetext, Unspaced(note)); });
  }

  // Goes through the output, and finds each of the input's tokens in its place.
  bool KeepsTokens() {
    const absl::StatusOr<Situation> start = RecordedStart(after_);
    if (!start.ok()) return false;
    Line line(*start);
    for (const PgnGame::Ply& ply : after_.plies) {
      const std::optional<Move> move = LegalMoveIn(line.position(), ply.text, Language());
      if (!move) return false;
      line.Play(*move);
    }
    WalkTokens(after_, {*start, line.moves()}, Language(),
               [this](const PlacedToken& placed) { Match(placed); });
    return Next() == nullptr && IsSubsequence(opinions_had_, opinions_kept_) &&
           line.plies() ==
               std::ssize(before_.plies) + changes_.added_plies - changes_.dropped_plies;
  }

 private:
  bool IsNoted(std::string_view text) const { return absl::StrContains(notes_, Unspaced(text)); }
  bool IsNoted(std::optional<PgnResult> result) const {
    return changes_.result && result && IsNoted(ToText(*result));
  }
  bool IsMainMove(const PgnGame::Token& token) const {
    return ply_ < std::ssize(before_.plies) && token.text.data() == before_.plies[ply_].text.data();
  }

  // The input's next token that must have a counterpart. Marks are compared on their own.
  const PgnGame::Token* Next() {
    for (; at_ < before_.tokens.size(); ++at_) {
      const PgnGame::Token& token = before_.tokens[at_];
      if (IsMainMove(token)) {
        if (ply_ < std::ssize(before_.plies) - changes_.dropped_plies || !IsNoted(token.text))
          return &token;
        ++ply_;
      } else if (IsMark(token)) {
        AppendOpinion(token, /*is_move=*/false, opinions_had_);
      } else {
        return &token;
      }
    }
    return nullptr;
  }

  void Match(const PlacedToken& placed) {
    const PgnGame::Token& token = placed.token;
    if (placed.is_move || IsMark(token)) AppendOpinion(token, placed.is_move, opinions_kept_);
    const PgnGame::Token* wanted = Next();
    if (wanted == nullptr || has_lost_move_) return;
    if (wanted->kind != TokenKind::kWord) {
      // A dropped move's comment has a ";" before it.
      const bool is_same = !placed.is_move && token.text.size() >= wanted->text.size() &&
                           Unspaced(token.text).ends_with(Unspaced(wanted->text));
      at_ += is_same ? 1 : 0;
      return;
    }
    const bool is_main = IsMainMove(*wanted);
    const int added = ply_ + 1 >= changes_.ply ? changes_.added_plies : 0;
    if (!placed.is_move || is_main != (placed.depth == 0) ||
        (is_main && placed.main_ply != ply_ + 1 + added))
      return;
    // A variation that is not legal may be prose, or in another language.
    if (Names(wanted->text, placed) || (wanted->text == token.text && IsNullMove(token.text))) {
      AppendOpinion(*wanted, /*is_move=*/true, opinions_had_);
    } else if (!is_main || !IsNoted(absl::StrCat("\"", wanted->text, "\""))) {
      has_lost_move_ = true;
      return;
    }
    ++at_;
    ply_ += is_main ? 1 : 0;
  }

  bool Names(std::string_view text, const PlacedToken& placed) const {
    return placed.move && LegalMoveIn(*placed.before, text, language_) == placed.move &&
           IsTidy(text, *placed.move) && !MayBeForeign(text, language_) &&
           !HasFalseMark(text, *placed.before, *placed.move);
  }

  const PgnGame& before_;
  const PgnGame& after_;
  Language language_;
  const Changes& changes_;
  std::string notes_;
  size_t at_ = 0;  // Among the input's tokens.
  int ply_ = 0;    // The input's plies before that.
  bool has_lost_move_ = false;
  std::string opinions_had_, opinions_kept_;
};

}  // namespace

bool KeepsEverything(const PgnGame& game, Language language, const Changes& changes,
                     std::string_view pgn) {
  PgnSplitter splitter;
  splitter.Feed(pgn);
  splitter.Finish();
  const std::optional<PgnSection> section = splitter.Next();
  if (!section || section->too_large || section->text.size() + 1 != pgn.size()) return false;
  PgnReader reader(Language(), /*max_variation_depth=*/PgnReader::kMostTokens);
  reader.KeepTokens();
  reader.Open(*section);
  const PgnGame* after = reader.Next();
  if (after == nullptr || !after->problems.empty()) return false;
  Comparison comparison(game, language, changes, *after);
  return HasOnlyTagsInHead(game) && comparison.KeepsTags() && comparison.KeepsResult() &&
         comparison.KeepsNumbers() && comparison.HasNotes() && comparison.KeepsTokens();
}

}  // namespace arbiter
