#include "core/review/recorded_facts.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/game/record/game_pgn.h"
#include "core/notation/fen.h"
#include "core/variants/variant_rules.h"

namespace arbiter {
namespace {

std::string KeywordOfTag(const PgnGame& game, std::string_view name) {
  const PgnTag* tag = game.FindTag(name);
  return tag == nullptr ? "" : Keyword(tag->raw_value);
}

// Without a Variant tag, Chess960 shows by castling rights that only it can have, together with
// rook files in the FEN or a shuffled first rank behind unmoved pawns.
bool LooksLikeChess960(std::string_view fen, const Situation& standard, const Situation& shuffled) {
  if (standard.castling_rooks() == shuffled.castling_rooks()) return false;
  const std::string_view fields = fen.substr(std::min(fen.find(' ') + 2, fen.size()));
  const std::string_view castling = fields.substr(0, fields.find(' ', 1));
  return castling.find_first_of("ABCDEFGHabcdefgh") != std::string_view::npos ||
         shuffled.board().occupied() == Position().board().occupied();
}

}  // namespace

std::string Keyword(std::string_view text) {
  std::string keyword;
  for (const char c : text) {
    if (absl::ascii_isalnum(c)) keyword += absl::ascii_tolower(c);
  }
  return keyword;
}

bool TagSays(const PgnGame& game, std::string_view name, std::string_view word) {
  const PgnTag* tag = game.FindTag(name);
  return tag != nullptr && absl::StrContainsIgnoreCase(tag->raw_value, word);
}

bool LacksPosition(const PgnGame& game) {
  if (const PgnTag* fen = game.FindTag("FEN"); fen != nullptr && !fen->raw_value.empty())
    return false;
  const std::string variant = KeywordOfTag(game, "Variant");
  return TagSays(game, "SetUp", "1") || variant == "fromposition" || variant == "handicap" ||
         variant.starts_with("odds") ||
         (!variant.empty() && FindVariant(variant) == Variant::kChess960);
}

absl::StatusOr<Situation> RecordedStart(const PgnGame& game, std::vector<std::string>* notes) {
  const std::string variant = KeywordOfTag(game, "Variant");
  const std::optional<Variant> named = FindVariant(variant);
  if (!named) {
    return absl::UnimplementedError(
        absl::StrCat("The variant ", Quoted(game.FindTag("Variant")->Value()),
                     " is not one that Arbiter plays, so the game was not judged."));
  }
  const PgnTag* tag = game.FindTag("FEN");
  if (tag == nullptr || tag->raw_value.empty()) return Situation::Start(*named);
  std::string fen = tag->Value();
  if (fen.find(' ') == kNotFound) std::ranges::replace(fen, '_', ' ');
  absl::StatusOr<Situation> shuffled =
      Situation::Parse(fen, named == Variant::kStandard ? Variant::kChess960 : *named);
  if (!shuffled.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("The FEN tag cannot be used: ", shuffled.status().message(), "."));
  if (named != Variant::kStandard) return Situation::Parse(fen, *named, notes);
  absl::StatusOr<Situation> standard = ParseFen(fen);
  const bool may_be_chess960 = variant.empty() || variant == "fromposition";
  if (!may_be_chess960 ||
      !LooksLikeChess960(absl::StripAsciiWhitespace(FoldTypography(fen)), *standard, *shuffled))
    return ParseFen(fen, Variant::kStandard, notes);
  if (notes != nullptr)
    notes->emplace_back("The game was taken for Chess960, going by its castling rights.");
  return shuffled;
}

std::optional<PgnResult> ResultInTag(const PgnGame& game) {
  const PgnTag* tag = game.FindTag("Result");
  if (tag == nullptr) return std::nullopt;
  if (const std::optional<PgnResult> result = MatchResult(tag->raw_value)) return result;
  std::string text = FoldTypography(tag->raw_value);
  std::erase(text, ' ');
  if (const std::optional<PgnResult> forfeit = MatchForfeit(text)) return forfeit;
  return text == "0-0" ? PgnResult::kBothLose : MatchResult(text);
}

bool IsMarkedAsForfeit(const PgnGame& game) {
  const PgnTag* tag = game.FindTag("Result");
  return game.forfeit || (tag != nullptr && tag->raw_value != "1-0" && tag->raw_value != "0-1" &&
                          MatchForfeit(FoldTypography(tag->raw_value)));
}

std::optional<Color> RecordedDrawOdds(const PgnGame& game) {
  const std::string side = KeywordOfTag(game, kDrawOddsTag);
  if (side != "white" && side != "black") return std::nullopt;
  return side == "white" ? Color::kWhite : Color::kBlack;
}

Result ToResult(PgnResult result) {
  constexpr Result kResults[] = {Result::kOngoing,    Result::kWhiteWins, Result::kBlackWins,
                                 Result::kDraw,       Result::kBothLose,  Result::kHalfToWhite,
                                 Result::kHalfToBlack};
  return kResults[static_cast<int>(result)];
}

std::string WordsOfComments(std::string_view comments) {
  std::string text;
  int depth = 0;
  for (size_t i = 0; i < comments.size(); ++i) {
    depth += (comments[i] == '(' ? 1 : 0) - (comments[i] == ')' ? 1 : 0);
    if (comments[i] != '{') continue;
    const size_t close = std::min(comments.find('}', i), comments.size());
    if (depth == 0) absl::StrAppend(&text, " ", comments.substr(i + 1, close - i - 1));
    i = close;
  }
  std::string kept;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 5, "[%clk") == 0) {
      i = std::min(text.find(']', i), text.size());
    } else {
      kept += text[i];
    }
  }
  return absl::StrJoin(absl::StrSplit(kept, absl::ByAnyChar(" \n\t"), absl::SkipEmpty()), " ");
}

}  // namespace arbiter
