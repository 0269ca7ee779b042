#include "core/review/stated_ending.h"

#include <algorithm>
#include <string>
#include <utility>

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
                               {"adjudication", How::kAdjudication}};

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
  if (!ConsumeAny(words, {"bythe", "byan", "by", "on", "dueto"})) return std::nullopt;
  return Look(kCauses, words);
}

StatedEnding ReadFormula(const std::string& text) {
  const std::string keyword = Keyword(text);
  std::string_view words = keyword;
  ConsumeAny(words, {"10", "01", "1212"});
  for (const Color color : kColors) {
    if (!absl::ConsumePrefix(&words, color == Color::kWhite ? "white" : "black")) continue;
    if (words == "mates") return {How::kMate, text, true, false, Opponent(color)};
    if (const std::optional<How> deed = Look(kLosersDeeds, words))
      return {.kind = *deed, .text = text, .loser = color};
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
  constexpr Formula kMentions[] = {{"timeforfeit", How::kFlag},       {"outoftime", How::kFlag},
                                   {"timeout", How::kFlag},           {"ontime", How::kFlag},
                                   {"abandoned", How::kAbandoned},    {"resign", How::kResignation},
                                   {"adjudicat", How::kAdjudication}, {"unplayed", How::kForfeit}};
  for (const Formula& mention : kMentions) {
    if (absl::StrContains(how, mention.words)) return {mention.kind, text};
  }
  return {How::kOther, text};
}

StatedEnding ReadComment(std::string_view written) {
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
  // An engine runner names the illegal move after a colon.
  if (const size_t colon = comment.rfind("move:"); colon != kNotFound)
    comment = comment.substr(0, colon + 4);
  comment = absl::StripAsciiWhitespace(comment.substr(comment.find_last_of("{],.;") + 1));
  return comment.empty() ? StatedEnding() : ReadFormula(std::string(comment));
}

}  // namespace

StatedEnding ReadStatedEnding(const PgnGame& game) {
  const PgnTag* tag = game.FindTag("Termination");
  StatedEnding tagged = tag == nullptr ? StatedEnding() : ReadTag(tag->Value());
  // Most last comments hold only a clock time.
  if (game.last_comment.empty() ||
      (game.last_comment.size() <= 22 && absl::StrContains(game.last_comment, "[%clk")))
    return tagged;
  const StatedEnding commented = ReadComment(game.last_comment);
  return tagged.kind == How::kNone || tagged.kind == commented.kind ? commented : tagged;
}

}  // namespace arbiter
