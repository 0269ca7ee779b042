#include "core/game/state/scorekeeping.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

TEST(ConductTest, EachKindHasItsArticleAndADefault) {
  for (const auto& [kind, article, loses] :
       {std::tuple(Misconduct::kOutsideHelp, "FIDE 11.3", true),
        {Misconduct::kDevice, "FIDE 11.3", true},
        {Misconduct::kNotes, "Club, Scoresheets 2", false},
        {Misconduct::kDistraction, "Club, General 3", false},
        {Misconduct::kClockHandling, "Club, Clocks 2", false},
        {Misconduct::kScoresheet, "Club, Scoresheets 3", false},
        {Misconduct::kAnalysisBoard, "Club, General 4", false}}) {
    Scenario game("club");
    EXPECT_THAT(game.Arbiter(event::ReportConduct{kWhite, kind}), Accepted(article));
    EXPECT_EQ(game.result() == Result::kBlackWins, loses);
    EXPECT_EQ(game.state().offences[kWhite].misconduct[static_cast<int>(kind)], 1);
  }
}

TEST(ConductTest, TheArbiterChoosesFromWarningToForfeit) {
  for (const auto& [last, result] :
       {std::pair(Penalty::kLoss, Result::kBlackWins), {Penalty::kBothLose, Result::kBothLose}}) {
    Scenario game("online");
    for (const Penalty penalty :
         {Penalty::kWarning, Penalty::kAddTime, Penalty::kReduceTime, last}) {
      EXPECT_EQ(game.result(), Result::kOngoing);
      game.Arbiter(
          event::ReportConduct{kWhite, Misconduct::kDistraction, penalty, absl::Seconds(30)});
    }
    EXPECT_EQ(game.seconds(kWhite), 5370);
    EXPECT_EQ(game.seconds(kBlack), 5430);
    EXPECT_EQ(game.result(), result);
  }
}

TEST(ConductTest, ASpectatorIsSentOutAndChangesNothing) {
  Scenario game("club");
  game.White(Moves("e4"));
  EXPECT_THAT(game.Spectator(event::PressClock()), Refused("Club, General 1"));
  EXPECT_THAT(game.Arbiter(event::ReportSpectator()), Accepted("Club, General 1"));
  EXPECT_EQ(game.running(), kWhite);
}

TEST(ConductTest, ResigningLoses) {
  for (const char* ruleset : kAllRulesets) {
    Scenario game(ruleset);
    game.Black(event::Resign());
    EXPECT_EQ(game.result(), Result::kWhiteWins);
  }
}

TEST(ConductTest, AbsenceLosesAfterTheDefaultTime) {
  GameOptions options = Options("fide");
  options.rules.default_time = absl::Minutes(15);
  Scenario game(options);
  game.Play("e4");
  EXPECT_THAT(game.Arbiter(event::ReportAbsence{{{false, true}}}), Refused("FIDE 6.7"));
  game.Wait(900);
  EXPECT_THAT(game.Arbiter(event::ReportAbsence{{{true, false}}}), Refused());
  game.Arbiter(event::ReportAbsence{{{false, true}}});
  EXPECT_EQ(game.result(), Result::kWhiteWins);
}

TEST(ScorekeepingTest, EachPlayerIsExcusedSeparatelyUnderFiveMinutes) {
  for (const auto& [ruleset, owed_again] : {std::pair("club", true), {"fide", false}}) {
    Scenario game(ruleset, "90+0");
    EXPECT_TRUE(MustKeepScore(game.state(), kWhite));
    game.Wait(5101);
    game.Play("e4");
    EXPECT_FALSE(MustKeepScore(game.state(), kWhite));
    EXPECT_TRUE(MustKeepScore(game.state(), kBlack));
    game.Arbiter(event::ReportConduct{kBlack, Misconduct::kDistraction, Penalty::kAddTime});
    EXPECT_EQ(MustKeepScore(game.state(), kWhite), owed_again);
  }
}

TEST(ScorekeepingTest, FideExcusesOnlyForThePeriodAndOnlyWithASmallIncrement) {
  for (const char* control : {"1/90, SD/30", "90+30"}) {
    Scenario game("fide", control);
    game.Wait(5300);
    game.Play("e4");
    EXPECT_TRUE(MustKeepScore(game.state(), kWhite)) << control;
  }
}

TEST(ScorekeepingTest, NobodyKeepsScoreInRapidplayOrOnline) {
  EXPECT_FALSE(MustKeepScore(Scenario("club", "60+0").state(), kWhite));
  EXPECT_FALSE(MustKeepScore(Scenario("online", "90+0").state(), kWhite));
}

}  // namespace
}  // namespace arbiter
