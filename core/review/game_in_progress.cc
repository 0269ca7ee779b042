#include "core/review/game_in_progress.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/record/game_pgn.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/review/clock_audit.h"
#include "core/review/recorded_facts.h"
#include "core/review/recorded_times.h"

namespace arbiter {
namespace {

absl::Status ReadPlies(const PgnGame& game, Language language, GameInProgress& out) {
  Situation position = out.start;
  size_t comment_bytes = 0;
  bool all_fit = true;
  const RecordedTimes times =
      ReadTimes(game, out.time_control.value_or(TimeControlReading()).periods);
  for (const PgnGame::Ply& ply : game.plies) {
    const auto fault = [&](std::string_view what) {
      return absl::InvalidArgumentError(absl::StrCat("ply ", out.resumption.plies.size() + 1, ", ",
                                                     Quoted(ply.text), ", ", what));
    };
    const std::optional<Attempt> attempt = ReadMove(position, ply.text, language);
    if (!attempt) return fault("is not a move");
    const std::optional<Move> move = Resolve(position, *attempt);
    if (!move)
      return fault("is illegal. " + MessageWithCandidates(position, Explain(position, *attempt)));
    std::string comment = WordsOfComments(ply.comments);
    // Our own PGN tells incidents in comments, so it can hold more than a game's events may send.
    const bool fits = comment_bytes + comment.size() <= History::kMostCommentBytes;
    if (!fits) comment.clear();
    comment_bytes += comment.size();
    all_fit &= fits;
    const std::optional<absl::Duration> reading = times.plies[out.resumption.plies.size()].shown;
    if (reading > Clock::kMostTime) return fault("has a clock time above 100 years");
    out.resumption.plies.push_back({*move, reading, std::move(comment)});
    position.Play(*move);
  }
  out.notes.insert(out.notes.end(), times.notes.begin(), times.notes.end());
  if (!all_fit)
    out.notes.push_back(absl::StrCat("Comments past the limit of ", History::kMostCommentBytes,
                                     " bytes for a game were left out."));
  if (game.has_variations) out.notes.emplace_back("The PGN's variations were left out.");
  const auto is_left_out = [&game](const PgnGame::Token& token) {
    using Kind = PgnGame::Token::Kind;
    return token.kind == Kind::kNag || token.kind == Kind::kLineComment ||
           (token.kind == Kind::kWord && token.text.find_first_of("!?") != kNotFound) ||
           (token.kind == Kind::kComment && &token == game.tokens.data());
  };
  if (std::ranges::any_of(game.tokens, is_left_out))
    out.notes.emplace_back("The PGN's NAGs, and any comments that follow no move, were left out.");
  return absl::OkStatus();
}

// "Illegal move e2-e5."
bool IsIllegalMoveNoted(std::string_view words) {
  const size_t at = words.find(kIllegalMoveNote);
  const std::string_view squares =
      at == kNotFound ? "" : words.substr(at + kIllegalMoveNote.size(), 6);
  return squares.size() == 6 && squares[2] == '-' && squares[5] == '.';
}

// As in our own PGN, after an illegal move or a position that the arbiter set up.
bool GoesOnInComments(const PgnGame& game) {
  const std::string words = WordsOfComments(game.plies.empty() ? game.movetext : game.last_comment);
  return game.FindTag(kIrregularPlyTag) != nullptr || absl::StrContains(words, kSetUpNote) ||
         IsIllegalMoveNoted(words);
}

// A tag with a number for each side.
template <typename Number>
absl::StatusOr<std::optional<ByColor<Number>>> PairIn(const PgnGame& game, std::string_view name,
                                                      int64_t least, int64_t most) {
  const PgnTag* tag = game.FindTag(name);
  if (tag == nullptr) return std::nullopt;
  const std::vector<std::string_view> words =
      absl::StrSplit(tag->raw_value, ' ', absl::SkipEmpty());
  ByColor<Number> numbers;
  for (size_t side = 0; side < 2; ++side) {
    Number& number = numbers.values[side];
    const bool is_read =
        words.size() == 2 && std::from_chars(words[side].begin(), words[side].end(), number) ==
                                 std::from_chars_result{words[side].end()};
    if (!is_read || !(number >= least && number <= most))
      return absl::InvalidArgumentError(
          absl::StrCat("its ", name, " tag must hold two numbers from ", least, " to ", most));
  }
  return numbers;
}

absl::Status ReadClockTags(const PgnGame& game, Resumption& out) {
  ARBITER_ASSIGN_OR_RETURN(out.earlier_moves,
                           PairIn<int32_t>(game, kEarlierMovesTag, 0, Resumption::kLatestMove));
  ARBITER_ASSIGN_OR_RETURN(out.periods_paid,
                           PairIn<int32_t>(game, kPeriodsPaidTag, 1, Resumption::kLatestMove));
  ARBITER_ASSIGN_OR_RETURN(
      const std::optional<ByColor<double>> seconds,
      PairIn<double>(game, kTimeLeftTag, 0, absl::ToInt64Seconds(Clock::kMostTime)));
  for (const Color color : kColors) {
    if (out.periods_paid) --(*out.periods_paid)[color];
    if (seconds) out.remaining[color] = absl::Nanoseconds(std::llround((*seconds)[color] * 1e9));
  }
  return absl::OkStatus();
}

// PGN has no form for a time per move. We mark ours with a tag, and Chess.com has no other meaning.
void ReadTimesPerMove(const PgnGame& game, ByColor<Periods>& periods) {
  for (const Color color : kColors) {
    if (TagSays(game, kTimePerMoveTag, Name(color)) || TagSays(game, "Site", "chess.com"))
      ReadAsTimePerMove(periods[color]);
  }
}

absl::StatusOr<GameInProgress> TakeOver(const PgnGame& game, Language language, int max_plies) {
  if (!game.problems.empty()) return absl::InvalidArgumentError(game.problems[0].message);
  if (std::ssize(game.plies) > max_plies)
    return absl::InvalidArgumentError(
        absl::StrCat("the game exceeds the limit of ", max_plies, " plies"));
  if (GoesOnInComments(game))
    return absl::InvalidArgumentError(
        "the game goes on in comments, from a position that no legal move produced; resume it from "
        "its FEN");
  const absl::StatusOr<Situation> start = RecordedStart(game);
  if (!start.ok()) return absl::InvalidArgumentError(start.status().message());
  GameInProgress out{
      .start = *start, .time_control = RecordedControl(game), .draw_odds = RecordedDrawOdds(game)};
  ARBITER_RETURN_IF_ERROR(ReadPlies(game, language, out));
  ARBITER_RETURN_IF_ERROR(ReadClockTags(game, out.resumption));
  if (out.time_control.ok()) ReadTimesPerMove(game, out.time_control->periods);
  if (out.time_control.ok() && !out.time_control->assumed.empty())
    out.notes.push_back(out.time_control->assumed);
  for (const PgnTag& tag : game.tags) {
    if (IsTagName(tag.name)) out.tags.emplace(tag.name, tag.Value());
  }
  for (const Color color : kColors) {
    const PgnTag* berserk = game.FindTag(absl::StrCat(Name(color), "Berserk"));
    out.resumption.berserk[color] =
        berserk != nullptr && absl::EqualsIgnoreCase(berserk->raw_value, "true");
  }
  const PgnResult result = ResultInTag(game).value_or(game.ending.value_or(PgnResult::kUnknown));
  if (result != PgnResult::kUnknown)
    out.notes.push_back(
        absl::StrCat("The PGN's result, ", ToText(result), ", was not taken over."));
  return out;
}

}  // namespace

absl::StatusOr<GameInProgress> ReadGameInProgress(std::string_view pgn, Language language,
                                                  int max_plies) {
  PgnSplitter splitter;
  splitter.Feed(pgn);
  splitter.Finish();
  PgnReader reader(language, PgnReader::kDefaultMaxDepth, max_plies);
  reader.KeepTokens();
  std::optional<GameInProgress> found;
  while (const std::optional<PgnSection> section = splitter.Next()) {
    if (section->too_large)
      return absl::InvalidArgumentError("the game exceeds the limit on the size of one PGN game");
    reader.Open(*section);
    while (const PgnGame* game = reader.Next()) {
      if (found) return absl::InvalidArgumentError("it holds more than one game");
      ARBITER_ASSIGN_OR_RETURN(found, TakeOver(*game, language, max_plies));
    }
  }
  if (!found) return absl::InvalidArgumentError("it holds no game");
  return *std::move(found);
}

}  // namespace arbiter
