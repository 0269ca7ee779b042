#include "tests/support/scenario.h"

namespace arbiter {
namespace {

GameOptions WithLagQuota() {
  GameOptions options = Options("lichess", "3+0");
  options.time_control.lag = {.saves_flag = true, .quota_gain = absl::Milliseconds(870)};
  return options;
}

Board BoardAfter(std::string_view moves) { return After(Position(), moves).board(); }

// The quota keeps the flag up for a move that was delayed, but this one reports no lag.
TEST(PremoveTest, OneThatArrivesOnItsOwnTurnAfterTheFlagLosesAsAMoveDoes) {
  for (const Action& mate : std::initializer_list<Action>{
           Moves("Qh5"), event::Premove{"Qh5"}, event::SeeBoard{BoardAfter("e4 f6 d4 g5 Qh5")}}) {
    Scenario game(WithLagQuota());
    game.Play("e4 f6 d4 g5");
    game.Wait(181.5);
    const Ruling ruling =
        game.By(ScopeOf(mate).actor == Actor::kPlayer ? std::optional(kWhite) : std::nullopt, mate);
    EXPECT_EQ(ruling.code, RulingCode::kGameOver) << mate.index();
    EXPECT_EQ(ruling.facts.late_by, absl::Seconds(1.5));
    EXPECT_EQ(game.result(), Result::kBlackWins);
    EXPECT_EQ(game.termination(), Termination::kTimeout);
    EXPECT_EQ(game.plies(), 4);
  }
}

TEST(PremoveTest, SoDoesAMoveDeclaredWithAClaim) {
  GameOptions options = WithLagQuota();
  options.rules.threefold = DrawRule::kClaimOrDeclare;
  Scenario game(options);
  game.Play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  game.Wait(181.5);
  EXPECT_EQ(game.Black(event::ClaimDraw{"Ng8"}).code, RulingCode::kGameOver);
  EXPECT_EQ(game.result(), Result::kWhiteWins);
}

TEST(PremoveTest, ItLastsOneTurn) {
  Scenario game("online");
  game.Black(event::Premove{"d5"});
  game.Arbiter(event::SeeBoard{BoardAfter("e4 e5")});
  EXPECT_FALSE(game.state().premove);
  EXPECT_FALSE(game.White(Moves("Nf3")).reply);
  EXPECT_EQ(game.plies(), 3);
}

TEST(PremoveTest, ItIsDroppedWhenABoardShowsThatTheMoveBeforeWentOtherwise) {
  Scenario game("online");
  game.Arbiter(event::SeeBoard{BoardAfter("e3")});
  game.White(event::Premove{"d4"});
  EXPECT_EQ(game.Arbiter(event::SeeBoard{BoardAfter("e4")}).code, RulingCode::kMoveAmended);
  EXPECT_FALSE(game.Black(Moves("e5")).reply);
}

TEST(PremoveTest, AnIllegalOneCostsNothingEvenWhereAnIllegalMoveLoses) {
  Scenario game("engine");
  game.Black(event::Premove{"Ke7"});
  EXPECT_EQ(game.White(Moves("e4")).message, "White plays e4.");
  EXPECT_EQ(game.Black(event::Premove{"Ke7"}).code, RulingCode::kPremoveDropped);
  EXPECT_EQ(game.result(), Result::kOngoing);
}

}  // namespace
}  // namespace arbiter
