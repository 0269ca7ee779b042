#include "core/review/recorded_facts.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/game/game_pgn.h"
#include "core/notation/fen.h"
#include "core/rules/board_endings.h"
#include "core/rules/forfeits.h"

namespace arbiter {
namespace {

// A tag's letters and digits, in small letters; empty if the tag is missing.
std::string Keyword(const PgnGame& game, std::string_view name) {
  std::string keyword;
  if (const PgnTag* tag = game.FindTag(name)) {
    for (const char c : tag->raw_value) {
      if (absl::ascii_isalnum(c)) keyword += absl::ascii_tolower(c);
    }
  }
  return keyword;
}

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool Mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [text](std::string_view word) { return absl::StrContains(text, word); });
}

// Without a Variant tag, Chess960 shows by castling rights that only it can have, together with
// rook files in the FEN or a shuffled first rank behind unmoved pawns.
bool LooksLikeChess960(std::string_view fen, const Position& standard, const Position& shuffled) {
  if (standard.castling_rooks() == shuffled.castling_rooks()) return false;
  const std::string_view fields = fen.substr(fen.find(' ') + 2);
  const std::string_view castling = fields.substr(0, fields.find(' ', 1));
  return castling.find_first_of("ABCDEFGHabcdefgh") != std::string_view::npos ||
         shuffled.board().occupied() == Position().board().occupied();
}

Outcome AsRecorded(Result result, Termination termination, std::string_view article,
                   std::string_view message, const Line& line) {
  return {result, termination, std::string(article), std::string(message), line.plies()};
}

Outcome RecordedDraw(std::string_view how, bool on_time, const Line& line, const Ruleset& rules,
                     MateOracle& oracle) {
  if (on_time) {
    Flags flags;
    flags.down[line.position().side_to_move()] = true;
    Outcome outcome = FlagFall(line, rules, flags, oracle);
    if (outcome.result != Result::kDraw) {  // Moves may have been taken back since the flag fell.
      std::swap(flags.down.values[0], flags.down.values[1]);
      if (Outcome other = FlagFall(line, rules, flags, oracle); other.result == Result::kDraw)
        return other;
    }
    // Over the board both flags may have been down, on some sites an offer may have been open, and
    // an exact win needs its mating line.
    const bool proved_win = !rules.over_the_board() && !rules.draw_offer_saves_flag &&
                            (rules.flag_test != MateTest::kExact || !outcome.mate_line.empty());
    if (outcome.result == Result::kDraw || proved_win) return outcome;
    return AsRecorded(Result::kDraw, Termination::kTimeout, rules.Cite(articles::kFlagDraws),
                      "Recorded as a draw on time.", line);
  }
  for (const DrawClaim& claim : ClaimableDraws(line, rules)) {
    if (!claim.move) return BoardOutcome(claim.termination, line, rules);
  }
  if (Mentions(how, {"adjudicat"}))
    return AsRecorded(Result::kDraw, Termination::kNone, "", "Recorded as adjudicated.", line);
  return AsRecorded(Result::kDraw, Termination::kAgreement, rules.Cite(articles::kAgreement),
                    "Recorded as a draw.", line);
}

}  // namespace

absl::StatusOr<Position> RecordedStart(const PgnGame& game) {
  const std::string variant = Keyword(game, "Variant");
  const bool chess960 = IsAnyOf(variant, {"chess960", "960", "fischerandom", "fischerrandom",
                                          "fischerrandomchess", "frc", "freestyle"});
  if (!chess960 &&
      !IsAnyOf(variant, {"", "standard", "chess", "normal", "classical", "fromposition"})) {
    return absl::UnimplementedError(
        absl::StrCat("The variant ", Quoted(game.FindTag("Variant")->Value()),
                     " is not one that Arbiter plays, so the game was not judged."));
  }
  const PgnTag* tag = game.FindTag("FEN");
  if (tag == nullptr || tag->raw_value.empty()) {
    return chess960 ? Position::Create([] {
      Setup setup = Position().setup();
      setup.variant = Variant::kChess960;
      return setup;
    }())
                    : Position();
  }
  const std::string fen = tag->Value();
  absl::StatusOr<Position> shuffled = ParseFen(fen, Variant::kChess960);
  if (!shuffled.ok())
    return absl::InvalidArgumentError(
        absl::StrCat("The FEN tag cannot be used: ", shuffled.status().message(), "."));
  if (chess960) return shuffled;
  absl::StatusOr<Position> standard = ParseFen(fen);
  const bool may_be_chess960 = variant.empty() || variant == "fromposition";
  return may_be_chess960 && LooksLikeChess960(absl::StripAsciiWhitespace(FoldTypography(fen)),
                                              *standard, *shuffled)
             ? shuffled
             : standard;
}

std::optional<PgnResult> ResultInTag(const PgnGame& game) {
  const PgnTag* tag = game.FindTag("Result");
  if (tag == nullptr) return std::nullopt;
  if (const std::optional<PgnResult> result = MatchResult(tag->raw_value)) return result;
  std::string text = FoldTypography(tag->raw_value);
  std::erase(text, ' ');
  return text == "0-0" ? PgnResult::kBothLose : MatchResult(text);
}

std::optional<Color> RecordedDrawOdds(const PgnGame& game) {
  const std::string side = Keyword(game, kDrawOddsTag);
  if (side != "white" && side != "black") return std::nullopt;
  return side == "white" ? Color::kWhite : Color::kBlack;
}

Result ToResult(PgnResult result) {
  constexpr Result kResults[] = {Result::kOngoing,    Result::kWhiteWins, Result::kBlackWins,
                                 Result::kDraw,       Result::kBothLose,  Result::kHalfToWhite,
                                 Result::kHalfToBlack};
  return kResults[static_cast<int>(result)];
}

Outcome RecordedEnding(const PgnGame& game, Result recorded, const Line& line, const Ruleset& rules,
                       MateOracle& oracle) {
  if (recorded == Result::kOngoing) return {.ply = line.plies()};
  if (recorded == Result::kBothLose)
    return AsRecorded(recorded, Termination::kNone, "", "Recorded as lost by both.", line);
  if (recorded == Result::kHalfToWhite || recorded == Result::kHalfToBlack)
    return AsRecorded(recorded, Termination::kNone, "", "Recorded as the arbiter's score.", line);
  if (game.FindTag(kIrregularPlyTag) != nullptr) {
    return AsRecorded(
        recorded, Termination::kNone, "",
        "Play went on from an irregular position, so the result is taken as recorded.", line);
  }
  const std::string how = Keyword(game, "Termination");
  const bool on_time = how == "time" || how.ends_with("ontime") ||
                       Mentions(how, {"timeforfeit", "outoftime"}) || how.starts_with("timeout") ||
                       Mentions(how, {"bytimeout"});
  if (recorded == Result::kDraw) return RecordedDraw(how, on_time, line, rules, oracle);

  const Color loser = recorded == Result::kWhiteWins ? Color::kBlack : Color::kWhite;
  if (on_time) {
    Flags flags;
    flags.down[loser] = true;
    return FlagFall(line, rules, flags, oracle);
  }
  if (how.ends_with("abandoned")) {
    const bool has_moved = line.plies() > (line.position().side_to_move() == loser ? 1 : 0);
    return has_moved ? Abandonment(line, rules, loser, oracle) : Absence(line, rules, loser);
  }
  if (how.empty() || how == "normal" || Mentions(how, {"resign"}))
    return Resignation(line, rules, loser, oracle);
  return AsRecorded(
      recorded, Termination::kNone, "",
      absl::StrCat("Recorded as won: ", Quoted(game.FindTag("Termination")->Value()), "."), line);
}

}  // namespace arbiter
