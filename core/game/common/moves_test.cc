#include "tests/support/scenario.h"

namespace arbiter {
namespace {

TEST(MovesTest, WhiteMovesFirst) {
  for (const auto& [ruleset, article] : {std::pair("online", "FIDE 1.2"),
                                         {"fide", "FIDE 1.2"},
                                         {"lichess", "FIDE 1.2"},
                                         {"club", "Club, Start 1"},
                                         {"uschess", "US Chess 6A"}}) {
    Scenario game(ruleset);
    EXPECT_THAT(game.Black(Moves("e5")), Refused(article));
    EXPECT_THAT(game.White(Moves("e4")), Accepted());
  }
}

TEST(MovesTest, OnlineAMovePressesTheClock) {
  for (const char* ruleset : kOnline) {
    Scenario game(ruleset, "5+3");
    game.Wait(10);
    game.White(Moves("e4"));
    EXPECT_EQ(game.seconds(kWhite), 293);
    EXPECT_EQ(game.running(), kBlack);
    EXPECT_THAT(game.White(event::PressClock()), Refused());
  }
}

TEST(MovesTest, OverTheBoardTheClockRunsUntilPressed) {
  for (const char* ruleset : kOverTheBoard) {
    Scenario game(ruleset, "90+30");
    game.White(Moves("e4"));
    game.Wait(10);
    EXPECT_THAT(game.White(Moves("d4")), Refused()) << "a released piece stays";
    EXPECT_THAT(game.White(event::PressClock()), Accepted());
    EXPECT_EQ(game.seconds(kWhite), 5420);
    EXPECT_EQ(game.running(), kBlack);
  }
}

TEST(MovesTest, ForgettingToPressLosesTimeButNotTheMove) {
  Scenario game("fide", "1/90, SD/30");
  game.White(Moves("e4"));
  game.Wait(60);
  EXPECT_THAT(game.Black(Moves("e5")), Accepted());
  game.Black(event::PressClock());
  EXPECT_EQ(game.seconds(kWhite), 5400 - 60 + 1800);
  EXPECT_EQ(game.seconds(kBlack), 5400 + 1800);
  EXPECT_EQ(game.running(), kWhite);
}

TEST(MovesTest, CheckNeedNotBeAnnounced) {
  Scenario game("club");
  game.Play("e4 f5");
  EXPECT_THAT(game.White(Moves("Qh5")), Accepted());
}

TEST(MovesTest, ALateDuplicateIsRefused) {
  Scenario game("online");
  game.Play("Nf3 Nf6 Ng1 Ng8");
  EXPECT_THAT(game.White(event::MakeMove{.text = "Nf3", .ply = 1}), Refused());
  EXPECT_THAT(game.White(event::MakeMove{.text = "Nf3", .ply = 5}), Accepted());
}

TEST(MovesTest, LagIsGivenBack) {
  GameOptions options = Options("online", "1+0");
  options.time_control.lag.per_move = absl::Milliseconds(500);
  Scenario game(options);
  game.Wait(2);
  game.White(event::MakeMove{.text = "e4", .lag = absl::Seconds(1)});
  EXPECT_EQ(game.seconds(kWhite), 58.5);
}

TEST(MovesTest, ClocksCanWaitForEachSidesFirstMove) {
  GameOptions options = Options("online", "1+2");
  options.start_clocks_after_first_moves = true;
  Scenario game(options);
  for (const char* move : {"e4", "e5"}) {
    EXPECT_FALSE(game.running());
    game.Wait(100);
    game.Play(move);
  }
  EXPECT_EQ(game.running(), kWhite);
  EXPECT_EQ(game.seconds(kWhite) + game.seconds(kBlack), 120);
}

TEST(MovesTest, AnUntimedGameEndsOnTheBoard) {
  for (const char* ruleset : kAllRulesets) {
    Scenario game(ruleset, "-");
    game.Wait(1e6);
    game.Play("f3 e5 g4 Qh4");
    EXPECT_EQ(game.result(), Result::kBlackWins);
    EXPECT_THAT(game.White(event::Resign()), Refused());
  }
}

TEST(MovesTest, TheGameEndsOnTheMoveThatKillsIt) {
  Scenario game("online", "5+0", "8/2k5/8/1p1p1p1p/1P1P1P2/7P/4K3/8 w");
  game.Play("h4");
  EXPECT_EQ(game.termination(), Termination::kDeadPosition);
}

}  // namespace
}  // namespace arbiter
