#include "tests/support/scenario.h"

namespace arbiter {
namespace {

TEST(CourtesiesTest, ATakebackNeedsConsentAndRestoresTheClocks) {
  Scenario game("online", "2/5, SD/5; +3");
  for (const char* move : {"e4", "e5", "Nf3", "Nc6"}) {
    game.Wait(10);
    game.Play(move);
  }
  EXPECT_THAT(game.Black(event::AcceptTakeback()), Refused());
  game.White(event::OfferTakeback());
  EXPECT_THAT(game.White(event::AcceptTakeback()), Refused());
  EXPECT_THAT(game.Black(event::AcceptTakeback()), Accepted());
  EXPECT_EQ(game.fen(), ToFen(After(Position(), "e4 e5")));
  EXPECT_EQ(game.seconds(kWhite), 293);
  EXPECT_EQ(game.seconds(kBlack), 293);
  game.Play("d4");
  EXPECT_EQ(game.seconds(kWhite), 596);
}

TEST(CourtesiesTest, ATakebackRequestEndsWhenDeclinedOrWithTheNextMove) {
  for (const Action& reply : {Action(event::DeclineTakeback()), Action(Moves("e5"))}) {
    Scenario game("online");
    game.Play("e4");
    EXPECT_THAT(game.Black(event::OfferTakeback()), Refused());
    game.White(event::OfferTakeback());
    game.Black(reply);
    EXPECT_THAT(game.Black(event::AcceptTakeback()), Refused());
  }
}

TEST(CourtesiesTest, TimeCanBeGivenOnlineOnly) {
  Scenario game("lichess", "1+0");
  game.White(event::GiveTime{absl::Seconds(15)});
  EXPECT_EQ(game.seconds(kBlack), 75);
  EXPECT_THAT(Scenario("fide").White(event::GiveTime{absl::Seconds(15)}), Refused());
}

TEST(CourtesiesTest, LeavingCancelsBeforeBothHaveMovedAndLosesAfter) {
  for (const auto& [moves, action, result] :
       {std::tuple("e4", Action(event::Abort()), Result::kCancelled),
        {"e4 e5", event::Abort(), Result::kOngoing},
        {"e4", event::Abandon(), Result::kCancelled},
        {"e4 e5", event::Abandon(), Result::kWhiteWins}}) {
    Scenario game("online");
    game.Play(moves);
    game.Black(action);
    EXPECT_EQ(game.result(), result);
  }
}

}  // namespace
}  // namespace arbiter
