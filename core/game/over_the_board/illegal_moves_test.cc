#include "core/game/state/referrals.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

using testing::StartsWith;

// White completes an illegal move, and Black claims it.
Ruling Offend(Scenario& game) {
  game.Play("e2e5");
  return game.Black(event::ClaimIllegalMove());
}

TEST(IllegalMovesTest, OnlineItIsRefusedWithoutPenalty) {
  for (const char* ruleset : kOnline) {
    Scenario game(ruleset);
    for (int i = 0; i < 5; ++i) EXPECT_THAT(game.White(Moves("e2e5")), Refused("FIDE 3.7"));
    EXPECT_EQ(game.seconds(kBlack), 5400);
    EXPECT_EQ(game.result(), Result::kOngoing);
  }
}

TEST(IllegalMovesTest, RegulationsMayMakeTheFirstInBlitzCostTimeOrTheGame) {
  GameOptions options = Options("online", "3+0");
  options.rules.illegal_move_penalty.rapid = absl::Seconds(30);
  Scenario penalised(options);
  penalised.White(Moves("e2e5"));
  EXPECT_EQ(penalised.seconds(kBlack), 210);
  options.rules.illegal_moves_to_lose.rapid = 1;
  Scenario lost(options);
  lost.White(Moves("e2e5"));
  EXPECT_EQ(lost.result(), Result::kBlackWins);
}

TEST(IllegalMovesTest, ClubGivesTwoMinutesTwiceAndTheThirdLoses) {
  Scenario game("club");
  for (const int seconds : {5520, 5640}) {
    EXPECT_THAT(Offend(game), Accepted("Club, General 2"));
    EXPECT_EQ(game.seconds(kBlack), seconds);
    EXPECT_EQ(game.fen(), ToFen(Position()));
  }
  Offend(game);
  EXPECT_EQ(game.result(), Result::kBlackWins);
  EXPECT_EQ(game.termination(), Termination::kIllegalMoves);
}

TEST(IllegalMovesTest, UnderFideTheSecondLoses) {
  for (const auto& [control, seconds] : {std::pair("90+0", 5520), {"15+0", 960}, {"3+0", 240}}) {
    Scenario game("fide", control);
    Offend(game);
    EXPECT_EQ(game.seconds(kBlack), seconds);
    Offend(game);
    EXPECT_EQ(game.result(), Result::kBlackWins);
  }
}

TEST(IllegalMovesTest, UnderUsChessItIsPutBackWithinTenMovesButALateClaimEarnsNoTime) {
  for (const auto& [last, upheld] : {std::pair("", true), {"Ng1", false}}) {
    Scenario game("uschess");
    game.Play("e2e5 a6 a3 b6 b3 c6 c3 d6 d3 h6 h3 g6 g3 a5 a4 b5 b4 c5 Nf3 h5");
    game.Play(last);
    EXPECT_EQ(game.Black(event::ClaimIllegalMove()).decision == Decision::kAccepted, upheld);
    EXPECT_EQ(game.plies() == 0, upheld);
    EXPECT_EQ(game.seconds(kBlack), 5400);
  }
}

TEST(IllegalMovesTest, TheLossIsADrawIfTheOpponentCannotMate) {
  Scenario game("fide", "90+0", "4k3/8/8/8/8/8/4P3/4K3 w");
  Offend(game);
  Offend(game);
  EXPECT_EQ(game.result(), Result::kDraw);
}

TEST(IllegalMovesTest, BeforeThePressItCanBePutRight) {
  for (const char* ruleset : kOverTheBoard) {
    Scenario game(ruleset);
    EXPECT_THAT(game.White(Moves("e2e5")), Irregular());
    EXPECT_THAT(game.fen(), StartsWith("rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/RNBQKBNR b"));
    EXPECT_THAT(game.Black(event::ClaimIllegalMove()), Refused());
    EXPECT_THAT(game.White(Moves("e4")), Accepted());
    EXPECT_EQ(game.plies(), 1);
    EXPECT_EQ(game.state().offences[kWhite].illegal_moves, 0);
  }
}

TEST(IllegalMovesTest, ThePositionIsReinstatedMovesLaterAndTouchMoveBinds) {
  Scenario game("fide");
  game.Play("d4 d5 g1g3 Nf6 c3 e6");
  EXPECT_THAT(game.Black(event::ClaimIllegalMove()), Accepted("FIDE 7.5.5"));
  EXPECT_EQ(game.fen(), ToFen(After(Position(), "d4 d5")));
  EXPECT_THAT(game.White(Moves("c4")), Irregular("FIDE 4.3"));
  EXPECT_THAT(game.White(event::RetractMove()), Accepted());
  EXPECT_THAT(game.White(Moves("Nf3")), Accepted());
}

TEST(IllegalMovesTest, InRapidItStandsOnceTheOpponentHasReplied) {
  for (const char* ruleset : {"club", "fide"}) {
    Scenario game(ruleset, "25+0");
    game.Play("e2e5 d5");
    EXPECT_THAT(game.Black(event::ClaimIllegalMove()), Refused());
    EXPECT_THAT(game.White(Moves("exd6")), Accepted());
  }
}

TEST(IllegalMovesTest, PlayGoesOnWithAKingLeftInCheck) {
  Scenario game("fide", "5+0", "4k3/4r2p/8/8/8/8/P7/4K3 w");
  game.Play("a3 h6");
  EXPECT_THAT(game.White(Moves("Kd1")), Accepted());
}

TEST(IllegalMovesTest, AnUnreplacedPawnBecomesAQueen) {
  Scenario game("fide", "90+0", "8/P6k/8/8/8/8/8/4K3 w");
  game.Play("a8");
  EXPECT_THAT(game.Black(event::ClaimIllegalMove()), Accepted());
  EXPECT_THAT(game.fen(), StartsWith("Q7/7k/8/8/8/8/8/4K3 b"));
  EXPECT_EQ(game.seconds(kBlack), 5520);
}

TEST(IllegalMovesTest, APressWithoutAMoveIsPenalised) {
  Scenario game("fide");
  EXPECT_THAT(game.White(event::PressClock()), Irregular("FIDE 7.5.3"));
  game.Black(event::ClaimIllegalMove());
  EXPECT_EQ(game.seconds(kBlack), 5520);
  EXPECT_EQ(game.running(), kWhite);
}

TEST(IllegalMovesTest, OneHandMovesAndPresses) {
  Scenario game("club");
  EXPECT_THAT(game.White(event::MakeMove{.text = "e4", .two_hands = true}),
              Irregular("Club, Moving 3"));
  game.White(event::PressClock());
  game.Black(event::ClaimIllegalMove());
  game.Black(Moves("e5"));
  EXPECT_THAT(game.Black(event::PressClock{.other_hand = true}), Irregular("Club, Moving 3"));
  game.White(event::ClaimIllegalMove());
  EXPECT_EQ(game.seconds(kBlack), 5520);
  EXPECT_EQ(game.seconds(kWhite), 5400) << "the other hand is for the arbiter to penalise";
  EXPECT_EQ(game.plies(), 2);
}

TEST(IllegalMovesTest, AMateByAnIllegalMoveEndsNothing) {
  Scenario game("fide", "90+0", "6k1/5ppp/8/8/8/8/P7/R3K3 w");
  game.Play("a1a8");
  EXPECT_EQ(PendingReferral(game.state())->question, Question::kIrregularEnding);
  game.Black(event::ClaimIllegalMove());
  EXPECT_EQ(game.plies(), 0);
  EXPECT_EQ(game.running(), kWhite);
}

TEST(IllegalMovesTest, TheArbiterDecidesWhatCannotBePlayedOn) {
  // Both kings in check; a king taken; a pawn on its own first rank.
  for (const char* move : {"Ra8", "a1e8", "h2h1"}) {
    Scenario game("fide", "90+0", "4k3/4r3/8/8/8/8/7P/R3K3 w");
    game.White(Moves(move));
    EXPECT_THAT(game.White(event::PressClock()), Referred("FIDE 7.5.1")) << move;
    EXPECT_THAT(game.Black(Moves("Kf7")), Refused("FIDE 7.5.1"));
    EXPECT_THAT(game.Arbiter(event::Decide{Answer::kDeclareDraw}), Refused());
    EXPECT_THAT(game.Black(event::Decide{Answer::kReinstate}), Refused());
    game.Arbiter(event::Decide{Answer::kReinstate});
    EXPECT_EQ(game.plies(), 0);
    EXPECT_EQ(game.running(), kWhite);
  }
}

// FIDE 7.5.4 counts it as an illegal move only once the clock is pressed.
TEST(TwoHandsTest, PutRightBeforeThePressItIsNoOffence) {
  for (const bool retracts : {true, false}) {
    Scenario game("fide");
    EXPECT_THAT(game.White(event::MakeMove{.text = "e4", .two_hands = true}),
                Irregular("FIDE 7.5.4"));
    if (retracts) {
      EXPECT_EQ(game.White(event::RetractMove()).code, RulingCode::kMoveTakenBack);
    }
    EXPECT_THAT(game.White(Moves("e4")), Accepted());
    EXPECT_THAT(game.White(event::PressClock()), Accepted());
    EXPECT_EQ(game.Black(event::ClaimIllegalMove()).code, RulingCode::kNothingToClaim);
    EXPECT_EQ(game.seconds(kBlack), 5400);
    EXPECT_EQ(game.plies(), 1);
  }
}

// FIDE 4.7.
TEST(TwoHandsTest, ItGivesNoSecondChoiceOfMove) {
  Scenario game("fide");
  game.White(event::MakeMove{.text = "e4", .two_hands = true});
  EXPECT_EQ(game.White(Moves("e3")).code, RulingCode::kPieceReleased);
  game.White(event::RetractMove());
  EXPECT_EQ(game.White(Moves("e3")).code, RulingCode::kTouchMoveBroken);
}

TEST(TwoHandsTest, AfterThePressItIsTooLate) {
  Scenario game("fide");
  game.White(event::MakeMove{.text = "e4", .two_hands = true});
  EXPECT_EQ(game.White(event::PressClock()).code, RulingCode::kMoveCompleted);
  EXPECT_EQ(game.White(event::RetractMove()).code, RulingCode::kNothingToTakeBack);
  EXPECT_EQ(game.Black(event::ClaimIllegalMove()).code, RulingCode::kIllegalMoveUpheld);
  EXPECT_EQ(game.seconds(kBlack), 5520);
}

// FIDE 4.4.4.
TEST(TwoHandsTest, NorOfThePieceThatAPawnBecomes) {
  Scenario game("fide", "90+0", "8/P6p/7k/8/8/8/8/K7 w");
  game.White(event::MakeMove{.text = "a8=Q", .two_hands = true});
  EXPECT_EQ(game.White(event::RetractMove()).code, RulingCode::kPieceReleased);
  EXPECT_EQ(game.White(Moves("a8=N")).code, RulingCode::kPieceReleased);
  EXPECT_EQ(game.White(Moves("a8=Q")).code, RulingCode::kMovePlayed);
  EXPECT_TRUE(game.state().irregularities.empty());
}

TEST(TwoHandsTest, ItUndoesNoTouchOfTheOpponentsAndIsNotRuledOnTwice) {
  Scenario game("fide");
  const event::MakeMove move{.text = "e4", .ply = 1, .two_hands = true};
  game.White(move);
  EXPECT_EQ(game.White(move).code, RulingCode::kWrongPly);
  game.Black(Touches("e7"));
  EXPECT_THAT(game.White(Moves("e4")), Refused());
  EXPECT_EQ(game.Black(Moves("c5")).code, RulingCode::kTouchMoveBroken);
}

}  // namespace
}  // namespace arbiter
