#include "core/rules/adjudicator.h"

#include "absl/strings/str_cat.h"
#include "core/notation/move_writer.h"
#include "gmock/gmock.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

constexpr const char* kShuffle = "Nf3 Nf6 Ng1 Ng8 ";

struct Question {
  std::string fen;
  std::string moves;
  Adjudicator::Facts facts;
};

// "1-0", "draw" or "0-1" with the article; otherwise the claims, such as "claim Ng8".
std::string Judge(std::string_view ruleset, const Question& question) {
  const Ruleset rules = *FindRuleset(ruleset);
  MateOracle oracle;
  Adjudicator adjudicator(Fen(question.fen), rules, oracle);
  for (const Move move : LegalLine(Fen(question.fen), question.moves)) adjudicator.Play(move);
  const Outcome outcome = adjudicator.Conclude(question.facts);
  if (outcome.result == Result::kDraw) return "draw " + outcome.article;
  if (outcome.over())
    return (outcome.result == Result::kWhiteWins ? "1-0 " : "0-1 ") + outcome.article;
  const std::vector<DrawClaim> claims = adjudicator.Claims();
  if (claims.empty()) return "on";
  return claims[0].move ? "claim " + ToSan(adjudicator.position(), *claims[0].move) : "claim";
}

// One row of the rulesets' table: online, club, fide, uschess, lichess.
void ExpectRow(const Question& question, const std::array<const char*, 5>& verdicts) {
  for (size_t i = 0; i < verdicts.size(); ++i)
    EXPECT_EQ(Judge(NamedRulesets()[i].name, question), verdicts[i]) << NamedRulesets()[i].name;
}

Adjudicator::Facts Flagged(bool white, bool black, std::optional<Color> first = {},
                           bool last_period = true) {
  return {{{{white, black}}, first, last_period}};
}

TEST(AdjudicatorTest, Checkmate) {
  ExpectRow({"", "f3 e5 g4 Qh4"}, {"0-1 FIDE 5.1.1", "0-1 Club, End 1", "0-1 FIDE 5.1.1",
                                   "0-1 US Chess 13A", "0-1 FIDE 5.1.1"});
}

TEST(AdjudicatorTest, Stalemate) {
  ExpectRow({"7k/5Q2/8/8/8/8/8/K7 b"}, {"draw FIDE 5.2.1", "draw Club, End 2", "draw FIDE 5.2.1",
                                        "draw US Chess 14A", "draw FIDE 5.2.1"});
}

TEST(AdjudicatorTest, InsufficientMaterial) {
  for (const char* fen : {"7k/8/8/8/8/8/8/K7 w", "7k/8/8/8/8/8/8/KN6 w", "7k/8/8/8/8/8/8/KB6 w",
                          "5b1k/8/8/8/8/B7/8/K1B5 b"}) {
    EXPECT_EQ(Judge("lichess", {fen}), "draw FIDE 5.2.2") << fen;
  }
  EXPECT_EQ(Judge("online", {"6bk/8/8/8/8/8/8/K1B5 b"}), "on");
  EXPECT_EQ(Judge("online", {"7k/8/8/8/8/8/8/KNN5 b"}), "on");
}

TEST(AdjudicatorTest, DeadPosition) {
  ExpectRow({"8/2k5/8/1p1p1p1p/1P1P1P1P/8/4K3/8 w"},
            {"draw FIDE 5.2.2", "draw Club, End 3", "draw FIDE 5.2.2", "draw US Chess 14D", "on"});
}

TEST(AdjudicatorTest, ThirdOccurrence) {
  ExpectRow({"", absl::StrCat(kShuffle, kShuffle)},
            {"claim", "draw Club, End 6", "claim", "claim", "claim"});
  ExpectRow({"", absl::StrCat(kShuffle, "Nf3 Nf6 Ng1")},
            {"on", "claim Ng8", "claim Ng8", "claim Ng8", "on"});
}

TEST(AdjudicatorTest, FifthOccurrence) {
  ExpectRow({"", absl::StrCat(kShuffle, kShuffle, kShuffle, kShuffle, "e4")},
            {"draw FIDE 9.6.1", "draw Club, End 6", "draw FIDE 9.6.1", "draw US Chess 14K",
             "draw FIDE 9.6.1"});
}

TEST(AdjudicatorTest, FiftyMoves) {
  ExpectRow({"7k/8/8/8/8/8/8/KR6 w - - 99 80", "Ka2"},
            {"claim", "draw Club, End 4", "claim", "claim", "draw FIDE 9.3"});
  ExpectRow({"7k/8/8/8/8/8/8/KR6 w - - 99 80"}, {"on", "on", "claim Rc1", "claim Rc1", "on"});
}

TEST(AdjudicatorTest, SeventyFiveMovesYieldToMate) {
  for (const char* ruleset : {"online", "fide"}) {
    EXPECT_EQ(Judge(ruleset, {"6k1/8/6K1/8/8/8/8/R7 w - - 149 120", "Ra2"}), "draw FIDE 9.6.2");
    EXPECT_EQ(Judge(ruleset, {"6k1/8/6K1/8/8/8/8/R7 w - - 149 120", "Ra8"}), "1-0 FIDE 5.1.1");
  }
  EXPECT_EQ(Judge("uschess", {"6k1/8/6K1/8/8/8/8/R7 w - - 149 120", "Ra2"}), "draw US Chess 14K");
}

TEST(AdjudicatorTest, PositionsRepeatOnlyWithTheSamePossibleMoves) {
  const std::string moves = "d5 Ng3 Kh8 Nh1 Kg8 Ng3 Kh8 Nh1 Kg8";
  EXPECT_EQ(Judge("fide", {"4r1k1/3p4/8/4P3/8/8/8/4K2N b", moves}), "claim");
  EXPECT_EQ(Judge("fide", {"r5k1/3p4/8/4P3/8/8/8/4K2N b", moves}), "claim Ng3");
  EXPECT_EQ(Judge("online", {"r3k3/8/8/8/8/8/8/4K2R w Kq", "Rh2 Ra7 Rh1 Ra8 Rh2 Ra7 Rh1 Ra8"}),
            "on");
}

TEST(AdjudicatorTest, AFlagLosesOnlyToASideThatCanMate) {
  const Adjudicator::Facts black = Flagged(false, true);
  ExpectRow({"7k/6Q1/8/8/8/1p6/8/K7 b", "", black},
            {"draw FIDE 6.9", "draw Club, Clocks 5", "draw FIDE 6.9", "draw US Chess 14D4",
             "1-0 FIDE 6.9"});
  ExpectRow(
      {"8/8/3k4/7p/8/2N5/8/4K3 b", "", black},
      {"1-0 FIDE 6.9", "1-0 Club, Clocks 3", "1-0 FIDE 6.9", "draw US Chess 14E", "1-0 FIDE 6.9"});
  ExpectRow({"8/8/3k4/7q/8/2N5/8/4K3 b", "", black},
            {"draw FIDE 6.9", "draw Club, Clocks 5", "draw FIDE 6.9", "draw US Chess 14E",
             "draw FIDE 6.9"});
  EXPECT_EQ(Judge("online", {"8/2k5/8/1p1p1p2/1P1P1P2/8/4K3/8 w", "", Flagged(true, false)}),
            "0-1 FIDE 6.9");
}

TEST(AdjudicatorTest, UsChessWantsAForcedMateFromLittleMaterial) {
  const Adjudicator::Facts black = Flagged(false, true);
  EXPECT_EQ(Judge("uschess", {"8/8/8/8/8/8/p1K5/k1N5 w", "", black}), "1-0 US Chess 13C");
  EXPECT_EQ(Judge("uschess", {"8/8/3k4/8/8/2N5/8/1N2K3 b", "", black}), "draw US Chess 14E");
  EXPECT_EQ(Judge("uschess", {"8/8/3k4/7p/8/2N5/8/1N2K3 b", "", black}), "1-0 US Chess 13C");
}

TEST(AdjudicatorTest, BothFlags) {
  ExpectRow({"", "", Flagged(true, true)},
            {"draw FIDE III.3.1", "draw Club, Clocks 6", "draw FIDE III.3.1", "draw US Chess 14G",
             "draw FIDE III.3.1"});
  ExpectRow(
      {"", "", Flagged(true, true, Color::kBlack)},
      {"1-0 FIDE 6.9", "draw Club, Clocks 6", "1-0 FIDE 6.9", "draw US Chess 14G", "1-0 FIDE 6.9"});
  ExpectRow({"", "", Flagged(true, true, {}, false)},
            {"draw FIDE III.3.1", "draw Club, Clocks 6", "on", "on", "draw FIDE III.3.1"});
}

TEST(AdjudicatorTest, ResigningToASideThatCannotMate) {
  ExpectRow({"7k/8/8/8/8/8/8/KR6 w", "", {.resigned = Color::kWhite}},
            {"draw FIDE 5.1.2", "0-1 Club, End 1", "draw FIDE 5.1.2", "0-1 US Chess 13B",
             "0-1 FIDE 5.1.2"});
}

TEST(AdjudicatorTest, AWinOnAnUnfinishedSearchIsProvisional) {
  const Ruleset rules;
  MateOracle oracle({.node_budget = 5});
  const Outcome outcome =
      Adjudicator(Fen("8/8/3k4/7p/8/2N5/8/4K3 b"), rules, oracle).Conclude(Flagged(false, true));
  EXPECT_EQ(outcome.result, Result::kWhiteWins);
  EXPECT_TRUE(outcome.provisional);
  EXPECT_FALSE(oracle.cut_short());
}

}  // namespace
}  // namespace arbiter
