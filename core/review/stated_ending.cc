#include "core/review/stated_ending.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/review/recorded_facts.h"

namespace arbiter {
namespace {

using How = StatedEnding::Kind;
constexpr size_t kLongestName = 30;

struct Formula {
  std::string_view words;
  How kind;
};

// What follows "won by" or "drawn by", or stands alone.
constexpr Formula kCauses[] = {{"time", How::kFlag},
                               {"timeout", How::kFlag},
                               {"timeforfeit", How::kFlag},
                               {"outoftime", How::kFlag},
                               {"timeoutvsinsufficientmaterial", How::kFlag},
                               {"timeandinsufficientmaterial", How::kFlag},
                               {"resignation", How::kResignation},
                               {"agreement", How::kAgreement},
                               {"mutualagreement", How::kAgreement},
                               {"illegalmove", How::kIllegalMove},
                               {"illegalmoves", How::kIllegalMove},
                               {"forfeit", How::kForfeit},
                               {"default", How::kForfeit},
                               {"checkmate", How::kMate},
                               {"mate", How::kMate},
                               {"stalemate", How::kStalemate},
                               {"repetition", How::kRepetition},
                               {"threefoldrepetition", How::kRepetition},
                               {"3foldrepetition", How::kRepetition},
                               {"50moverule", How::kFiftyMoves},
                               {"50movesrule", How::kFiftyMoves},
                               {"fiftymoverule", How::kFiftyMoves},
                               {"fiftymovesrule", How::kFiftyMoves},
                               {"insufficientmaterial", How::kMaterial},
                               {"insufficientmatingmaterial", How::kMaterial},
                               {"adjudication", How::kAdjudication},
                               {"length", How::kAdjudication},
                               {"disconnection", How::kAbandoned},
                               {"stalledconnection", How::kAbandoned},
                               {"abandonment", How::kAbandoned},
                               {"bothplayersranoutoftime", How::kBothFlags}};

// Whole sentences of FICS, about a draw.
constexpr Formula kDraws[] = {{"neitherplayerhasmatingmaterial", How::kMaterial},
                              {"whiteranoutoftimeandblackhasnomaterialtomate", How::kFlag},
                              {"blackranoutoftimeandwhitehasnomaterialtomate", How::kFlag}};

// What follows "White" or "Black", said of the loser.
constexpr Formula kLosersDeeds[] = {{"resigns", How::kResignation},
                                    {"resigned", How::kResignation},
                                    {"ranoutoftime", How::kFlag},
                                    {"flagged", How::kFlag},
                                    {"sflagfell", How::kFlag},
                                    {"checkmated", How::kMate},
                                    {"ischeckmated", How::kMate},
                                    {"makesanillegalmove", How::kIllegalMove},
                                    {"madeanillegalmove", How::kIllegalMove},
                                    {"leftthegame", How::kAbandoned},
                                    {"disconnects", How::kAbandoned},
                                    {"sconnectionstalls", How::kAbandoned},
                                    {"forfeits", How::kForfeit}};

template <size_t kSize>
std::optional<How> Look(const Formula (&formulas)[kSize], std::string_view words) {
  for (const Formula& formula : formulas) {
    if (formula.words == words) return formula.kind;
  }
  return std::nullopt;
}

bool ConsumeAny(std::string_view& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&text](std::string_view word) { return absl::ConsumePrefix(&text, word); });
}

// "by repetition", "on time".
std::optional<How> ReadCause(std::string_view words) {
  if (!ConsumeAny(words, {"bythe", "byan", "by", "on", "dueto", "because"})) return std::nullopt;
  return Look(kCauses, words);
}

StatedEnding ReadFormula(const std::string& text) {
  const std::string keyword = Keyword(text);
  std::string_view words = keyword;
  ConsumeAny(words, {"10", "01", "1212"});
  if (const std::optional<How> draw = Look(kDraws, words)) return {*draw, text, false, true};
  for (const Color color : kColors) {
    if (!absl::ConsumePrefix(&words, color == Color::kWhite ? "white" : "black")) continue;
    if (words == "mates") return {How::kMate, text, true, false, Opponent(color)};
    if (const std::optional<How> deed = Look(kLosersDeeds, words))
      return {.kind = *deed, .text = text, .loser = color};
    if (words == "losesontime")
      return {.kind = How::kFlag, .text = text, .loser = color, .says_late = true};
    const bool wins = ConsumeAny(words, {"wins", "won"});
    if (!wins && !ConsumeAny(words, {"loses", "lost", "forfeits", "forfeited"})) break;
    const std::optional<How> cause = ReadCause(words);
    return cause ? StatedEnding{*cause, text, wins, false, wins ? Opponent(color) : color}
                 : StatedEnding();
  }
  ConsumeAny(words, {"the"});
  ConsumeAny(words, {"gameisa", "gameis", "game"});
  const bool drawn = ConsumeAny(words, {"drawn", "draw"});
  if (drawn)
    return {words == "agreed" ? How::kAgreement : ReadCause(words).value_or(How::kNone), text,
            false, true};
  for (const std::string_view verb : {"won", "wins"}) {  // Perhaps after a player's name.
    const size_t at = words.rfind(verb);
    if (at == kNotFound || words.substr(0, at).ends_with("have") || at > kLongestName) continue;
    if (const std::optional<How> cause = ReadCause(words.substr(at + verb.size())))
      return {*cause, text, true};
  }
  return {};
}

StatedEnding ReadTag(const std::string& text) {
  const std::string how = Keyword(text);
  if (how.empty() || how == "normal" || how == "unterminated") return {};
  if (const std::optional<How> cause = Look(kCauses, how)) return {*cause, text};
  if (StatedEnding formula = ReadFormula(text); formula.kind != How::kNone) return formula;
  constexpr Formula kMentions[] = {{"timeforfeit", How::kFlag},
                                   {"outoftime", How::kFlag},
                                   {"timeout", How::kFlag},
                                   {"ontime", How::kFlag},
                                   {"abandoned", How::kAbandoned},
                                   {"resign", How::kResignation},
                                   {"adjudicat", How::kAdjudication},
                                   {"disconnect", How::kAbandoned},
                                   {"illegalmove", How::kIllegalMove},
                                   {"infraction", How::kInfraction},
                                   {"unplayed", How::kForfeit}};
  for (const Formula& mention : kMentions) {
    if (absl::StrContains(how, mention.words)) return {mention.kind, text};
  }
  return {How::kOther, text};
}

StatedEnding ReadComment(const std::string& written) {
  const std::string folded = FoldTypography(written);
  const std::string plain =
      absl::StrJoin(absl::StrSplit(folded, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()), " ");
  std::string_view comment = plain;
  comment = comment.substr(0, comment.find_last_not_of("} .!\n") + 1);
  // Commands may stand on either side of the words.
  while (comment.ends_with(']') && comment.rfind("[%") != kNotFound) {
    comment = comment.substr(0, comment.rfind("[%"));
    comment = comment.substr(0, comment.find_last_not_of("{} .!\n") + 1);
  }
  if (comment.ends_with(')') && comment.rfind(" (") != kNotFound)
    comment = comment.substr(0, comment.rfind(" ("));  // "(5ms overrun)"
  // An engine runner names the illegal move, or the tablebase, after a colon.
  for (const std::string_view word : {"move:", "adjudication:"}) {
    if (const size_t at = comment.rfind(word); at != kNotFound)
      comment = comment.substr(0, at + word.size() - 1);
  }
  comment = absl::StripAsciiWhitespace(comment.substr(comment.find_last_of("{],.;") + 1));
  // FICS opens with "Game 7 (Ann vs. Ben)".
  if (const size_t close = comment.find(") ");
      close != kNotFound && !absl::StrContains(comment, '('))
    comment.remove_prefix(close + 2);
  return comment.empty() ? StatedEnding() : ReadFormula(std::string(comment));
}

// `text` with each player's name as a whole word replaced by that player's colour.
std::string WithColors(const PgnGame& game, std::string_view text) {
  ByColor<std::string_view> names;
  for (const Color color : kColors) {
    if (const PgnTag* tag = game.FindTag(Name(color))) names[color] = tag->raw_value;
  }
  if (names[Color::kWhite] == names[Color::kBlack]) return std::string(text);
  // One name may begin the other.
  const Color longer =
      names[Color::kWhite].size() > names[Color::kBlack].size() ? Color::kWhite : Color::kBlack;
  std::string plain;
  while (!text.empty()) {
    const auto is_next = [&](Color color) {
      const std::string_view name = names[color];
      return !name.empty() && text.starts_with(name) &&
             (plain.empty() || !absl::ascii_isalnum(plain.back())) &&
             (text.size() == name.size() || !absl::ascii_isalnum(text[name.size()]));
    };
    const Color color = is_next(longer) ? longer : Opponent(longer);
    const bool is_name = is_next(color);
    plain += is_name ? Name(color) : text.substr(0, 1);
    text.remove_prefix(is_name ? names[color].size() : 1);
  }
  return plain;
}

// Reads `text`, and again with colours for names if that says more.
StatedEnding ReadWithNames(const PgnGame& game, std::string_view text,
                           absl::FunctionRef<StatedEnding(const std::string&)> read) {
  constexpr size_t kLongestEnding = 512;
  text.remove_prefix(text.size() - std::min(text.size(), kLongestEnding));
  StatedEnding ending = read(std::string(text));
  if (ending.loser) return ending;
  const std::string plain = WithColors(game, text);
  if (plain == text) return ending;
  StatedEnding named = read(plain);
  if (named.kind == How::kNone || named.kind == How::kOther) return ending;
  if (ending.kind == named.kind) named.text = std::move(ending.text);
  return named;
}

}  // namespace

StatedEnding ReadStatedEnding(const PgnGame& game) {
  const PgnTag* tag = game.FindTag("Termination");
  StatedEnding tagged;
  if (tag != nullptr && tag->raw_value != "Normal") {
    tagged = absl::StrContains(tag->raw_value, ' ') ? ReadWithNames(game, tag->Value(), ReadTag)
                                                    : ReadTag(tag->Value());
    tagged.says_late = false;
  }
  // Most last comments hold only a clock time.
  if (game.last_comment.empty() ||
      (game.last_comment.size() <= 22 && absl::StrContains(game.last_comment, "[%clk")))
    return tagged;
  const StatedEnding commented = ReadWithNames(game, game.last_comment, ReadComment);
  const bool says_more = tagged.kind == How::kNone || tagged.kind == commented.kind ||
                         ((tagged.kind == How::kOther || tagged.kind == How::kInfraction) &&
                          commented.kind != How::kNone);
  return says_more ? commented : tagged;
}

}  // namespace arbiter
