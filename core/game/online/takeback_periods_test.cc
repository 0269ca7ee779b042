#include "tests/support/scenario.h"

namespace arbiter {
namespace {

// Two moves in a minute, then ten minutes more. No time passes unless a test says so.
GameOptions TwoPeriods() { return Options("online", "2/1, SD/10"); }

void TakeBack(Scenario& game, Color asker) {
  game.By(asker, event::OfferTakeback());
  ASSERT_THAT(game.By(Opponent(asker), event::AcceptTakeback()), Accepted());
}

TEST(TakebackPeriodTest, ATimeThatTheArbiterSetIncludesThePeriodHoweverOftenItIsGoneBackOver) {
  Scenario game(TwoPeriods());
  game.Play("e4 e5 Nf3");
  game.Arbiter(event::CorrectClock{{{absl::Seconds(650), std::nullopt}}});
  for (int round = 0; round < 3; ++round) {
    TakeBack(game, kWhite);
    EXPECT_EQ(game.seconds(kWhite), 50);
    game.Play("Nf3");
    EXPECT_EQ(game.seconds(kWhite), 650);
  }
}

TEST(TakebackPeriodTest, APeriodThatWasKeptIsNotPaidAgain) {
  Scenario game(TwoPeriods());
  game.Play("e4 e5 Nf3 Nc6");
  game.Wait(100);
  game.Arbiter(event::CorrectPosition{0});
  EXPECT_EQ(game.seconds(kWhite), 560) << "too little is left to take 600 away";
  game.Play("e4 e5 Nf3");
  TakeBack(game, kWhite);
  game.Play("Nf3");
  EXPECT_EQ(game.seconds(kWhite), 560);
}

TEST(TakebackPeriodTest, NorIsItLostWhenATakebackReachesATimeFromBeforeIt) {
  Scenario game(TwoPeriods());
  game.Play("e4 e5 Nf3 Nc6");
  game.Wait(100);
  game.Arbiter(event::CorrectPosition{2});
  TakeBack(game, kBlack);
  EXPECT_EQ(game.seconds(kWhite), 60);
  game.Play("e5 Nf3");
  EXPECT_EQ(game.seconds(kWhite), 660);
}

TEST(TakebackPeriodTest, AResumedGameWithNoClockTimesPaysOnce) {
  GameOptions options = TwoPeriods();
  options.resume = {.remaining = {{absl::Seconds(640), absl::Seconds(30)}}};
  for (const Move move : LegalLine(Position(), "e4 e5 Nf3"))
    options.resume->plies.push_back({move});
  Scenario game(options);
  for (int round = 0; round < 3; ++round) {
    TakeBack(game, kWhite);
    game.Play("Nf3");
    EXPECT_EQ(game.seconds(kWhite), 640);
  }
}

TEST(TakebackPeriodTest, APeriodThatASetUpBroughtStays) {
  Scenario game(TwoPeriods());
  game.Play("e4 e5");
  game.Arbiter(event::CorrectPosition{Fen("r3k3/7p/8/8/8/8/P7/4K2R w - - 0 30")});
  game.Play("a3");
  TakeBack(game, kWhite);
  EXPECT_EQ(game.seconds(kWhite), 660);
  EXPECT_EQ(game.seconds(kBlack), 660);
}

}  // namespace
}  // namespace arbiter
