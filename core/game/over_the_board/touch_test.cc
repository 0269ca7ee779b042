#include "core/game/over_the_board/touch.h"

#include "core/game/state/moves_owed.h"
#include "core/game/state/referrals.h"
#include "core/notation/move_writer.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::vector<std::string> Owed(std::string_view fen, std::initializer_list<const char*> squares) {
  Scenario game("fide", "90+0", fen);
  for (const char* square : squares) game.White(Touches(square));
  std::vector<std::string> owed;
  for (const Move move : MovesOwed(game.state().position(), game.state().touched))
    owed.push_back(ToSan(game.state().position(), move));
  return owed;
}

TEST(TouchTest, TheFirstOwnPieceThatCanMoveMustMove) {
  EXPECT_THAT(Owed("", {"a1", "g1", "e2"}), UnorderedElementsAre("Nf3", "Nh3"));
  EXPECT_THAT(Owed("", {"a1", "e7"}), IsEmpty());
}

TEST(TouchTest, ATouchedEnemyPieceMustBeTaken) {
  constexpr const char* kFen = "4k3/8/8/3p4/4P3/2N5/7P/4K3 w";
  EXPECT_THAT(Owed(kFen, {"d5"}), UnorderedElementsAre("exd5", "Nxd5"));
  EXPECT_THAT(Owed(kFen, {"d5", "c3"}), UnorderedElementsAre("Nxd5"));
  EXPECT_THAT(Owed(kFen, {"h2", "d5"}), UnorderedElementsAre("h3", "h4"));
  EXPECT_THAT(Owed(kFen, {"d5", "h2"}), UnorderedElementsAre("exd5", "Nxd5"));
  EXPECT_THAT(Owed("4k3/8/8/3pP3/8/8/8/4K3 w - d6", {"d5"}), UnorderedElementsAre("exd6"));
}

TEST(TouchTest, KingThenRookMustCastle) {
  EXPECT_THAT(Owed("4k3/8/8/8/8/8/3PPP1P/4K2R w K", {"e1", "h1"}), UnorderedElementsAre("O-O"));
  EXPECT_THAT(Owed("4k1r1/8/8/8/8/8/3PPP1P/4K2R w K", {"e1", "h1"}),
              UnorderedElementsAre("Kd1", "Kf1"));
  EXPECT_THAT(Owed("4k3/8/8/8/8/8/3PPP1P/4K2R w K", {"h1", "e1"}),
              UnorderedElementsAre("Rg1", "Rf1"));
}

TEST(TouchTest, ABreachStaysOnTheBoardUntilClaimed) {
  for (const char* ruleset : kOverTheBoard) {
    Scenario game(ruleset);
    game.White(Touches("g1"));
    EXPECT_THAT(game.White(Moves("e4")), Irregular());
    game.White(event::PressClock());
    EXPECT_EQ(game.plies(), 1);
    EXPECT_THAT(game.Black(event::ClaimTouchMove()), Accepted());
    EXPECT_EQ(game.plies(), 0);
    EXPECT_EQ(game.running(), kWhite);
    EXPECT_EQ(game.seconds(kBlack), 5400);
    EXPECT_THAT(game.White(Moves("Nf3")), Accepted());
  }
}

TEST(TouchTest, TheRightToClaimEndsWithTheClaimantsOwnTouch) {
  Scenario game("club");
  game.White(Touches("g1"));
  game.Play("e4");
  game.Black(Touches("e7"));
  EXPECT_THAT(game.Black(event::ClaimTouchMove()), Refused("Club, Moving 2"));
}

TEST(TouchTest, AdjustingIsForOnesOwnTurnAndObligesNothing) {
  Scenario game("club");
  EXPECT_THAT(game.Black(event::Adjust{Square(6, 7)}), Refused("Club, Moving 1"));
  EXPECT_THAT(game.White(event::Adjust{Square(6, 0)}), Accepted("Club, Moving 1"));
  EXPECT_THAT(game.White(Moves("e4")), Accepted());
}

TEST(TouchTest, AMateAgainstTouchMoveEndsNothingUntilItIsLetStand) {
  Scenario game("fide");
  game.Play("f3 e5 g4");
  game.Black(Touches("a7"));
  game.Black(Moves("Qh4"));
  EXPECT_EQ(game.result(), Result::kOngoing);
  EXPECT_THAT(PendingReferral(game.state())->answers,
              UnorderedElementsAre(Answer::kReinstate, Answer::kLetStand));
  game.Arbiter(event::Decide{Answer::kLetStand});
  EXPECT_EQ(game.result(), Result::kBlackWins);
}

TEST(TouchTest, OnlineThereIsNoTouchMove) {
  Scenario game("online");
  EXPECT_THAT(game.White(Touches("g1")), Refused());
  EXPECT_THAT(game.White(Moves("e4")), Accepted());
}

}  // namespace
}  // namespace arbiter
