#include "core/review/review.h"

#include "absl/strings/str_cat.h"
#include "core/game/record/game_pgn.h"
#include "core/notation/pgn_writer.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void ForEachReview(std::string_view pgn, const ReviewOptions& options, size_t chunk,
                   absl::FunctionRef<void(const Review&)> visit,
                   size_t max_game_bytes = PgnSplitter::kDefaultMaxGameBytes) {
  PgnSplitter splitter(max_game_bytes);
  Reviewer reviewer(options);
  for (size_t at = 0; at < pgn.size() + chunk; at += chunk) {
    at < pgn.size() ? splitter.Feed(pgn.substr(at, chunk)) : splitter.Finish();
    while (const std::optional<PgnSection> section = splitter.Next()) {
      reviewer.Open(*section);
      while (const std::optional<Review> review = reviewer.Next()) visit(*review);
    }
  }
}

// For each game: its plies, its recorded result, and each error as kind@line and warning as
// kind?line.
std::vector<std::string> Digest(std::string_view pgn, const ReviewOptions& options = {},
                                size_t max_game_bytes = PgnSplitter::kDefaultMaxGameBytes) {
  constexpr const char* kKinds[] = {"",         "illegal", "ambiguous", "after-end", "wrong-result",
                                    "mismatch", "clock",   "syntax",    "position",  "variant",
                                    "limit",    "claim",   "signal",    "tag",       "encoding",
                                    "number"};
  std::vector<std::string> digests[2];
  for (const int i : {0, 1}) {
    ForEachReview(
        pgn, options, i == 0 ? pgn.size() + 1 : 1,
        [&](const Review& review) {
          std::string& digest = digests[i].emplace_back(absl::StrCat(review.plies));
          if (review.recorded) absl::StrAppend(&digest, " ", ToText(ToPgnResult(*review.recorded)));
          for (const Finding& finding : review.findings)
            absl::StrAppend(&digest, " ", kKinds[static_cast<int>(finding.kind)],
                            finding.severity == Finding::Severity::kError ? "@" : "?",
                            finding.line);
        },
        max_game_bytes);
  }
  EXPECT_EQ(digests[0], digests[1]) << "chunks may split anywhere";
  return digests[0];
}

TEST(PgnTest, MoveNumbersMayTakeAnyForm) {
  for (const char* pgn :
       {"1.e4 e5 2.Nf3", "1. e4 1... e5 2. Nf3", "1 e4 e5 2 Nf3", "1. e4 … e5 2. Nf3", "e4 e5 Nf3",
        "1.\u00A0e4\u00A0e5 2.\u00A0Nf3", "1.\240e4 e5 2. Nf3", "1. e4! $1 e5?! += 2. ♘f3 ±",
        "1. e4 e5\r2. Nf3\r"}) {
    EXPECT_THAT(Digest(pgn), ElementsAre("3")) << pgn;
  }
}

TEST(PgnTest, ResultsMayTakeAnyForm) {
  for (const char* pgn :
       {"1. e4 e5 ½-½", "1. e4 e5 1/2", "[Result \"½–½\"]\n1. e4 e5", "1. e4 e5 1/2 - 1/2"})
    EXPECT_THAT(Digest(pgn), ElementsAre("2 1/2-1/2")) << pgn;
  for (const char* pgn : {"1. e4 e5 1–0", "1. e4 e5 1:0", "1. e4 e5 1 - 0"})
    EXPECT_THAT(Digest(pgn), ElementsAre("2 1-0")) << pgn;
  EXPECT_THAT(Digest("[Result \"1-0\"]\n\n1. e4 e5 0-1"), ElementsAre("2 1-0 mismatch@3"));
}

TEST(PgnTest, StartTagsAreHonoured) {
  for (const char* tag : {"Fen", "FEN", "fen"})
    EXPECT_THAT(Digest(absl::StrCat("[", tag, " \"4k3/8/8/8/8/8/8/4K2R w K -\"]\n1. O-O")),
                ElementsAre("1"));
  for (const char* variant : {"Chess960", "chess 960", "fischerandom"}) {
    EXPECT_THAT(Digest(absl::StrCat("[Variant \"", variant,
                                    "\"][FEN \"4k3/8/8/8/8/8/8/1K5R w K -\"] 1. O-O")),
                ElementsAre("1"));
  }
  EXPECT_THAT(Digest("[Variant \"From Position\"]\n[FEN “4k3/P7/8/8/8/8/8/4K3 w”]\n1. a8(Q)+"),
              ElementsAre("1"));
  EXPECT_THAT(Digest("[Variant \"Duck\"]\n1. e4"), ElementsAre("0 variant?1"));
  EXPECT_THAT(Digest("[FEN \"8/8 w\"]\n1. e4"), ElementsAre("0 position@1"));
}

TEST(PgnTest, CommentsMayHoldAnything) {
  EXPECT_THAT(Digest("[Event \"a\"]\n\n1. e4 {one\n\n( \n[Event \"b\"]\n1-0\n} e5 ; {rest "
                     "0-1\n%escape { 0-1\n2. Nf3 (2. d4 (2. -- 1-0) {)}) 1-0"),
              ElementsAre("3 1-0"));
}

TEST(PgnTest, GamesNeedNoBlankLinesTagsOrResults) {
  EXPECT_THAT(Digest("Round 1 (board 2)\n[White \"a\"]\n1. e4 1-0[White \"b\"]\n1. d4 d5\n\nA fine "
                     "game.\n[White \"c\"]\n[White \"d\"]\n1. c4 *\n1. f4 e5\n\n1. b3"),
              ElementsAre("1 1-0", "2", "0", "1 *", "2", "1"));
}

TEST(PgnTest, ANullMoveIsAFindingOnlyInTheMainLine) {
  EXPECT_THAT(Digest("1. e4 (1. Z0 e5) e5\n2. -- d5"), ElementsAre("2 illegal@2"));
}

TEST(PgnTest, OneBadGameDoesNotHideTheNext) {
  const std::string next = "\n\n[Event \"b\"]\n\n1. d4 {fine} d5 *\n";
  for (const char* bad : {"1. e4 {open e5 1-0", "1. e4 (1. d4 d5 1-0", "1. e4 N", "1. e4 ) *"}) {
    const std::vector<std::string> digests = Digest(absl::StrCat("[Event \"a\"]\n\n", bad, next));
    EXPECT_THAT(digests, ElementsAre(testing::MatchesRegex("1 (. )?syntax@3"), "2 *")) << bad;
  }
  EXPECT_THAT(Digest("1. e4 {lost e5 2. Nf3 {found} Nc6 3. d4 *"), ElementsAre("3 * syntax@1"));
  EXPECT_THAT(Digest("1. e4 e5 2."), ElementsAre("2 syntax@1"));
}

TEST(PgnTest, LimitsAreFindings) {
  const std::string next = "\n[Event \"b\"]\n1. d4 *";
  EXPECT_THAT(Digest(absl::StrCat("[Event \"a\"]\n1. e4 {", std::string(500, '\n'), "} e5 *", next),
                     {}, 200),
              ElementsAre("0 limit@1", "1 *"));
  EXPECT_THAT(Digest(absl::StrCat("1. e4 ", std::string(257, '('), std::string(257, ')'), next)),
              ElementsAre("1 syntax@1", "1 *"));
  EXPECT_THAT(Digest("1. e4 e5 2. d4", {.max_plies = 2}), ElementsAre("2 limit@1"));
}

TEST(PgnTest, WhatIsNotPgnHasNoGames) {
  std::mt19937 random(8);
  std::string binary;
  for (int i = 0; i < 20'000; ++i) binary += static_cast<char>(random());
  for (const std::string& text :
       {std::string(),
        std::string("<html><h1>404</h1>\n<p>1. Not found</p><script>a[b \"c\"] = {</script>"),
        binary}) {
    EXPECT_THAT(Digest(text), IsEmpty());
  }
}

TEST(ReviewTest, FindsBadMoves) {
  EXPECT_THAT(Digest("1. e4 e5\n2. Ke3 1-0"), ElementsAre("2 1-0 illegal@2"));
  EXPECT_THAT(Digest("1. Nf3 a6 2. d3 a5\n3. Nd2"), ElementsAre("4 ambiguous@2"));
  EXPECT_THAT(Digest("1. e4 e5 2. Sf3", {.language = *Language::Find("de")}), ElementsAre("3"));
}

TEST(ReviewTest, FindsPlayAfterTheEndAndResultsThatContradictTheBoard) {
  EXPECT_THAT(Digest("1. f3 e5 2. g4 Qh4#\n3. a3 0-1"), ElementsAre("4 0-1 after-end@2"));
  EXPECT_THAT(Digest("1. f3 e5 2. g4 Qh4#\n1-0"), ElementsAre("4 1-0 wrong-result@2"));
  const std::string repeated = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8\n5. e4\n1-0";
  EXPECT_THAT(Digest(repeated), ElementsAre("9 1-0"));
  EXPECT_THAT(Digest(repeated, {.rules = *FindRuleset("club")}),
              ElementsAre("9 1-0 wrong-result@3 after-end@2"));
}

TEST(ReviewTest, FindsWinsThatShouldHaveBeenDraws) {
  const std::string game = "[FEN \"7k/6Q1/8/8/8/1p6/8/K7 b\"]\n1-0";
  for (const std::string tag : {"[Termination \"Time forfeit\"]", "[Termination \"a won on time\"]",
                                "[Termination \"Normal\"]"}) {
    EXPECT_THAT(Digest(tag + game), ElementsAre("0 1-0 wrong-result@2"));
    EXPECT_THAT(Digest(tag + game, {.rules = *FindRuleset("lichess")}), ElementsAre("0 1-0"));
  }
}

TEST(ReviewTest, ChecksClocksOnRequest) {
  EXPECT_EQ(FindClockCommand("{[%clk 0:0:4]}", "%clk"), absl::Seconds(4));
  EXPECT_EQ(FindClockCommand("{[%eval 0.3] [%clk 1:30:00.5]}", "%clk"), absl::Seconds(5400.5));
  const std::string moves = "1. e4 {[%clk 0:00:50]} e5 {[%emt 0:00:10]}\n2. d4 {[%clk 0:00:58]}";
  EXPECT_THAT(Digest("[TimeControl \"60+2\"]" + moves), ElementsAre("3"));
  EXPECT_THAT(Digest("[TimeControl \"60+2\"]" + moves, {.check_clocks = true}),
              ElementsAre("3 clock@2"));
  EXPECT_THAT(Digest("[TimeControl \"60+9\"]" + moves, {.check_clocks = true}), ElementsAre("3"));
  EXPECT_THAT(Digest("[TimeControl \"?\"]" + moves, {.check_clocks = true}), ElementsAre("3"));
  EXPECT_THAT(Digest("[TimeControl \"5\"]1. e4 {[%emt 0:00:10]}", {.check_clocks = true}),
              ElementsAre("1 clock?1"));
}

TEST(PgnPropertyTest, WritingAGameAndReadingItBackIsTheIdentity) {
  std::mt19937 random(9);
  for (int i = 0; i < 300; ++i) {
    const Position start =
        i % 3 == 0 ? Fen("rkr5/5PPP/8/8/8/8/pp5p/1R3KR1 b GBca - 3 17", Variant::kChess960)
                   : Position();
    const std::vector<Move> line = RandomLine(start, static_cast<int>(random() % 200), random);
    std::string name;
    for (auto length = random() % 12; length > 0; --length)
      name += std::array{"\"", "\\", "]", "[", "{", ";", " ", "é", "a"}[random() % 9];
    const auto result = static_cast<PgnResult>(random() % 4);
    PgnWriter writer;
    writer.AddTag("White", name);
    writer.AddStartTags(start);
    Position position = start;
    for (const Move move : line) {
      writer.AddMove(position, move);
      writer.AddClock(absl::Milliseconds(move.bits() * 101));
      if (random() % 9 == 0) writer.AddComment(name + "}\n[Event");
      position.Play(move);
    }
    const std::string pgn = std::move(writer).Finish(result);
    int games = 0;
    ForEachReview(pgn, {}, 1 + random() % 300, [&](const Review& review) {
      ++games;
      ASSERT_EQ(review.game->FindTag("White")->Value(), name) << pgn;
      ASSERT_EQ(review.game->ending, result);
      ASSERT_EQ(review.game->plies.size(), line.size());
      ASSERT_EQ(review.position, position);
      Position replay = start;
      for (size_t ply = 0; ply < line.size(); replay.Play(line[ply++])) {
        ASSERT_EQ(Legal(replay, review.game->plies[ply].text), line[ply]);
        ASSERT_EQ(FindClockCommand(review.game->plies[ply].comments, "%clk"),
                  absl::Milliseconds(line[ply].bits() * 101));
      }
    });
    ASSERT_EQ(games, 1) << pgn;
  }
}

TEST(GamePgnTest, HasClockTimesAndTheTermination) {
  Scenario game("online", "5+3");
  game.Wait(1.5);
  game.Play("e4");
  game.Wait(300);
  game.Arbiter(event::Tick());
  const std::string pgn = ToPgn(game.state(), {{"White", "A \"B\"\n"}, {"Result", "0-1"}});
  for (const char* part : {R"([White "A \"B\" "])", "[Result \"1-0\"]", "[TimeControl \"300+3\"]",
                           "[Termination \"time forfeit\"]", "1. e4 { [%clk 0:05:01.5] }"}) {
    EXPECT_THAT(pgn, HasSubstr(part));
  }
  EXPECT_THAT(Digest(pgn, {.check_clocks = true}), ElementsAre("1 1-0"));
}

TEST(GamePgnTest, KeepsWhatFollowsAnIllegalMoveInComments) {
  Scenario game("fide", "-");
  game.Play("d4 e7e4 c4");
  EXPECT_THAT(ToPgn(game.state()), HasSubstr("1. d4 { Illegal move e7-e4. } { 2. c4 } *"));
}

}  // namespace
}  // namespace arbiter
