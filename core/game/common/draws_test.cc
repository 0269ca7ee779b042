#include "tests/support/scenario.h"

namespace arbiter {
namespace {

TEST(DrawsTest, SomeRulesetsWantAMoveFromEachSideBeforeAgreement) {
  for (const auto& [ruleset, at_once] : {std::pair("online", true),
                                         {"club", true},
                                         {"fide", false},
                                         {"uschess", true},
                                         {"lichess", false}}) {
    Scenario game(ruleset);
    game.White(event::OfferDraw());
    game.Black(event::AcceptDraw());
    EXPECT_EQ(game.result() == Result::kDraw, at_once);
    if (at_once) continue;
    game.Play("e4 e5");
    game.White(event::OfferDraw());
    game.Black(event::AcceptDraw());
    EXPECT_EQ(game.termination(), Termination::kAgreement);
  }
}

TEST(DrawsTest, AnOfferCannotBeWithdrawnAndOutlastsTheOfferersMove) {
  Scenario game("club");
  game.White(event::OfferDraw());
  EXPECT_THAT(game.White(event::DeclineDraw()), Refused("Club, End 5"));
  EXPECT_THAT(game.White(event::AcceptDraw()), Refused());
  game.Play("e4");
  EXPECT_THAT(game.Black(event::AcceptDraw()), Accepted("Club, End 5"));
}

TEST(DrawsTest, AnOfferLapsesWhenDeclinedOrTheOpponentTouchesOrMoves) {
  for (const Action& reply :
       {Action(event::DeclineDraw()), Action(Touches("e7")), Action(Moves("e5"))}) {
    Scenario game("club");
    game.White(Moves("e4"));
    game.White(event::OfferDraw());
    game.White(event::PressClock());
    game.Black(reply);
    EXPECT_THAT(game.Black(event::AcceptDraw()), Refused());
  }
}

TEST(DrawsTest, OnlineEitherPlayerMayClaim) {
  for (const auto& [ruleset, upheld] :
       {std::pair("online", true), {"fide", false}, {"uschess", false}, {"lichess", true}}) {
    Scenario game(ruleset);
    game.Play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    game.Black(event::ClaimDraw());
    EXPECT_EQ(game.result() == Result::kDraw, upheld);
    game.White(event::ClaimDraw());
    EXPECT_EQ(game.termination(), Termination::kThreefoldRepetition);
  }
}

TEST(DrawsTest, ARepetitionAboutToOccurIsClaimedByDeclaringTheMove) {
  for (const char* ruleset : kOverTheBoard) {
    Scenario game(ruleset);
    game.Play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    EXPECT_THAT(game.Black(event::ClaimDraw{"Ng8"}), Accepted());
    EXPECT_EQ(game.termination(), Termination::kThreefoldRepetition);
  }
}

TEST(DrawsTest, FiftyMovesAreClaimed) {
  Scenario game("online", "5+0", "7k/8/8/8/8/8/8/KR6 w - - 99 80");
  game.Play("Ka2");
  EXPECT_THAT(game.Black(event::ClaimDraw()), Accepted("FIDE 9.3"));
}

TEST(DrawsTest, TouchingAPieceLosesTheClaim) {
  Scenario game("fide");
  game.Play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
  game.White(Touches("e2"));
  EXPECT_THAT(game.White(event::ClaimDraw()), Refused("FIDE 9.4"));
}

TEST(DrawsTest, AWrongClaimCostsWhatTheRulesetSaysAndIsAnOffer) {
  for (const auto& [ruleset, control, seconds, plies] : {std::tuple("online", "90+0", 5400, 2),
                                                         {"club", "90+0", 5400, 2},
                                                         {"fide", "90+0", 5520, 3},
                                                         {"fide", "10+0", 660, 3},
                                                         {"uschess", "90+0", 5520, 3}}) {
    Scenario game(ruleset, control);
    game.Play("e4 e5");
    EXPECT_THAT(game.White(event::ClaimDraw{"Nf3"}), Refused());
    EXPECT_EQ(game.seconds(kBlack), seconds);
    EXPECT_EQ(game.plies(), plies);
    EXPECT_THAT(game.Black(event::AcceptDraw()), Accepted());
  }
}

}  // namespace
}  // namespace arbiter
