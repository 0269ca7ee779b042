#include "core/game/state/referrals.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

TEST(FlagsTest, OnlineAMoveThatArrivesAfterTheFlagLosesToIt) {
  for (const char* ruleset : kOnline) {
    Scenario game(ruleset, "1+5");
    game.Play("f3 e5 g4");
    game.Wait(65);
    EXPECT_THAT(game.Black(Moves("Qh4")), Refused("FIDE 6.9"));
    EXPECT_EQ(game.result(), Result::kWhiteWins);
  }
}

TEST(FlagsTest, AWinOnTimeShowsTheMate) {
  Scenario game("online", "1+0", "8/8/3k4/7p/8/2N5/8/4K3 b");
  game.Wait(60);
  EXPECT_THAT(game.Arbiter(event::Tick()), Accepted("FIDE 6.9"));
  EXPECT_TRUE(
      EndsInMateBy(*game.state().position().chess(), game.state().outcome.mate_line, kWhite));
}

TEST(FlagsTest, OverTheBoardAFlagMustBeCalledByWhoeverMay) {
  for (const auto& [ruleset, arbiter_may] :
       {std::pair("club", true), {"fide", true}, {"uschess", false}}) {
    Scenario game(ruleset, "1+0");
    EXPECT_THAT(game.Black(event::ClaimFlag()), Refused());
    game.Wait(61);
    game.Arbiter(event::Tick());
    EXPECT_THAT(game.Spectator(event::ClaimFlag()), Refused());
    EXPECT_EQ(game.result(), Result::kOngoing);
    game.Arbiter(event::ClaimFlag());
    EXPECT_EQ(game.result() == Result::kBlackWins, arbiter_may);
    game.Black(event::ClaimFlag());
    EXPECT_EQ(game.result(), Result::kBlackWins);
  }
}

TEST(FlagsTest, OnlyAMoveThatEndsTheGameSavesAFallenFlag) {
  for (const auto& [move, result] :
       {std::pair("Qh4", Result::kBlackWins), {"d5", Result::kWhiteWins}}) {
    Scenario game("club", "1+0");
    game.Play("f3 e5 g4");
    game.Black(Moves(move));
    game.Wait(61);
    game.Black(event::PressClock());
    game.White(event::ClaimFlag());
    EXPECT_EQ(game.result(), result);
  }
}

TEST(FlagsTest, ALoneKingCannotWinOnTime) {
  Scenario game("club", "1+0", "4k3/8/8/8/8/8/P7/R3K3 w");
  game.Wait(60);
  EXPECT_THAT(game.Black(event::ClaimFlag()), Accepted("Club, Clocks 5"));
  EXPECT_EQ(game.result(), Result::kDraw);
}

void DropBothFlags(Scenario& game) {
  game.Wait(61);
  game.Play("e4");
  game.Wait(61);
}

TEST(FlagsTest, BothFlagsDown) {
  for (const auto& [ruleset, result] : {std::pair("club", Result::kDraw),
                                        {"fide", Result::kBlackWins},
                                        {"uschess", Result::kDraw}}) {
    Scenario game(ruleset, "1+0");
    DropBothFlags(game);
    game.Black(event::ClaimFlag());
    EXPECT_EQ(game.result(), result);
  }
}

TEST(FlagsTest, WithTheOrderUnknownFidePlaysOnUntilTheLastPeriod) {
  Scenario game("fide", "2/1, SD/30");
  DropBothFlags(game);
  game.Arbiter(event::ClaimFlag{.order_unknown = true});
  game.Play("e5 Nf3 Nc6");
  EXPECT_EQ(game.seconds(kWhite), 1800);
  Scenario last("fide", "1+0");
  DropBothFlags(last);
  last.Arbiter(event::ClaimFlag{.order_unknown = true});
  EXPECT_EQ(last.termination(), Termination::kBothFlags);
}

void ClaimInTheLastTwoMinutes(Scenario& game) {
  game.Wait(game.seconds(kWhite) - 100);
  EXPECT_THAT(game.White(event::ClaimQuickplayDraw()), Referred());
  EXPECT_FALSE(game.running());
  EXPECT_THAT(game.White(Moves("e4")), Refused());
}

TEST(QuickplayTest, NeedsUnderTwoMinutesAndUnderFideNoIncrement) {
  EXPECT_THAT(Scenario("club", "5+0").White(event::ClaimQuickplayDraw()),
              Refused("Club, Clocks 7"));
  EXPECT_THAT(Scenario("club", "1+1").White(event::ClaimQuickplayDraw()), Referred());
  EXPECT_THAT(Scenario("fide", "1+20").White(event::ClaimQuickplayDraw()), Refused("FIDE III.2.2"));
  EXPECT_THAT(Scenario("club", "1+0").Black(event::ClaimQuickplayDraw()), Refused());
  EXPECT_THAT(Scenario("uschess", "1+0").White(event::ClaimQuickplayDraw()), Refused());
}

TEST(QuickplayTest, TheControllerAgreesOrRejects) {
  Scenario agreed("club", "5+0");
  ClaimInTheLastTwoMinutes(agreed);
  agreed.Arbiter(event::Decide{Answer::kDeclareDraw});
  EXPECT_EQ(agreed.termination(), Termination::kQuickplayClaim);
  for (const auto& [ruleset, seconds] : {std::pair("club", 900), {"fide", 1020}}) {
    Scenario game(ruleset, "15+0");
    ClaimInTheLastTwoMinutes(game);
    game.Arbiter(event::Decide{Answer::kReject});
    EXPECT_EQ(game.seconds(kBlack), seconds);
    EXPECT_EQ(game.running(), kWhite);
  }
}

TEST(QuickplayTest, AfterWatchingTheControllerMayGiveTheDrawThoughTheFlagFell) {
  for (const auto& [answer, result] :
       {std::pair(Answer::kDeclareDraw, Result::kDraw), {Answer::kReject, Result::kBlackWins}}) {
    Scenario game("club", "5+0");
    ClaimInTheLastTwoMinutes(game);
    game.Arbiter(event::Decide{Answer::kWatch});
    game.Play("e4 e5");
    game.Wait(100);
    EXPECT_THAT(game.Black(event::ClaimFlag()), Referred());
    EXPECT_EQ(PendingReferral(game.state())->question, Question::kQuickplayFlag);
    game.Arbiter(event::Decide{answer});
    EXPECT_EQ(game.result(), result);
  }
}

}  // namespace
}  // namespace arbiter
