#include "absl/strings/str_cat.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

using Fault = event::ReportSetup::Fault;
constexpr const char* kSwapped = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w";
constexpr const char* kTenMoves = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5";

TEST(SetupTest, WrongPiecesCancelOrRestartTheGame) {
  for (const auto& [ruleset, result, plies] : {std::tuple("online", Result::kCancelled, 2),
                                               {"club", Result::kOngoing, 0},
                                               {"fide", Result::kCancelled, 2},
                                               {"uschess", Result::kCancelled, 2},
                                               {"lichess", Result::kOngoing, 2}}) {
    Scenario game(ruleset, "90+0", kSwapped);
    game.Wait(30);
    game.Play("e4 e5");
    game.Arbiter(event::ReportSetup());
    EXPECT_EQ(game.result(), result);
    EXPECT_EQ(game.plies(), plies);
    if (plies > 0) continue;
    EXPECT_EQ(game.fen(), ToFen(Position()));
    EXPECT_EQ(game.seconds(kWhite), 5400);
  }
}

TEST(SetupTest, AFinishedGameStands) {
  Scenario game("club", "90+0", kSwapped);
  game.White(event::Resign());
  EXPECT_THAT(game.Arbiter(event::ReportSetup()), Refused());
  EXPECT_EQ(game.result(), Result::kBlackWins);
}

TEST(SetupTest, AfterEnoughMovesWrongPiecesStay) {
  for (const auto& [ruleset, control, moves, stays] :
       {std::tuple("club", "30+0", "a3 a6 b3 b6 c3", false),
        {"club", "30+0", "a3 a6 b3 b6 c3 c6", true},
        {"club", "90+0", kTenMoves, false},
        {"fide", "30+0", "a3 a6 b3 b6 c3 c6", false},
        {"fide", "30+0", kTenMoves, true},
        {"fide", "90+0", kTenMoves, false},
        {"uschess", "90+0", kTenMoves, true}}) {
    Scenario game(ruleset, control, kSwapped);
    game.Play(moves);
    EXPECT_EQ(game.Black(event::ReportSetup()).decision == Decision::kRefused, stays)
        << control << " " << moves;
  }
}

TEST(SetupTest, OnAReversedBoardThePositionIsTransferred) {
  Scenario game("club");
  game.Play("e4");
  EXPECT_THAT(game.Arbiter(event::ReportSetup{Fault::kBoardReversed}), Accepted("Club, Mistakes"));
  EXPECT_THAT(game.Black(Moves("e5")), Accepted());
}

TEST(SetupTest, ReversedColoursStandAfterTenMoves) {
  for (const auto& [moves, result] :
       {std::pair("e4", Result::kCancelled), {kTenMoves, Result::kOngoing}}) {
    Scenario game("fide");
    game.Play(moves);
    game.Arbiter(event::ReportSetup{Fault::kColorsReversed});
    EXPECT_EQ(game.result(), result);
  }
}

TEST(CorrectionsTest, ClocksStopOnlyToFetchTheControllerOrAPiece) {
  using Purpose = event::StopClocks::Purpose;
  Scenario game("club");
  EXPECT_THAT(game.White(event::StopClocks()), Refused("Club, Clocks 4"));
  for (const Purpose purpose : {Purpose::kFetchArbiter, Purpose::kFetchPiece}) {
    EXPECT_THAT(game.White(event::StopClocks{purpose}), Accepted());
    game.Wait(600);
    EXPECT_THAT(game.White(Moves("e4")), Refused());
    game.White(event::ResumeClocks());
  }
  EXPECT_EQ(game.seconds(kWhite), 5400);
  game.White(event::Resign());
  EXPECT_FALSE(game.running());
}

TEST(CorrectionsTest, TheArbiterSetsTheClock) {
  Scenario game("club", "1+0");
  game.Wait(70);
  const event::CorrectClock correction{{{absl::Seconds(45), std::nullopt}}};
  EXPECT_THAT(game.White(correction), Refused());
  EXPECT_THAT(game.Arbiter(correction), Accepted("Club, Clocks 2"));
  EXPECT_THAT(game.Black(event::ClaimFlag()), Refused());
  EXPECT_EQ(game.seconds(kWhite), 45);
}

TEST(CorrectionsTest, TheArbiterSortsOutThePosition) {
  Scenario game("club");
  game.Play("e4 e5 Nf3");
  game.Arbiter(event::CorrectPosition{2});
  EXPECT_EQ(game.fen(), ToFen(After(Position(), "e4 e5")));
  game.Arbiter(event::CorrectPosition{Fen("r3k3/8/8/8/8/8/8/4K3 b")});
  EXPECT_EQ(game.running(), kBlack);
  EXPECT_THAT(game.Black(Moves("Ra1")), Accepted());
}

// FIDE 7.5.3.
TEST(CorrectionTest, AMoveThatIsPutBackTakesItsPressWithIt) {
  Scenario game("fide");
  game.White(event::MakeMove{.text = "e4", .remaining = absl::Minutes(89)});
  game.Arbiter(event::CorrectPosition{0});
  EXPECT_EQ(game.White(event::PressClock()).code, RulingCode::kPressWithoutMove);
}

TEST(CorrectionTest, AMoveThatStandsKeepsItsPressWhenTheReplyIsPutBack) {
  Scenario game("fide");
  game.White(event::MakeMove{.text = "e4", .remaining = absl::Minutes(89)});
  game.Black(Moves("e5"));
  game.Arbiter(event::CorrectPosition{1});
  EXPECT_EQ(game.White(event::PressClock()).code, RulingCode::kMoveCompleted);
}

event::CorrectPosition SetUpAtMove(int number) {
  return {Fen(absl::StrCat("r3k3/7p/8/8/8/8/P7/4K2R w - - 0 ", number))};
}

TEST(CorrectionTest, ASetUpsMoveNumberCountsTowardsThePeriod) {
  Scenario game("fide", "40/90, SD/30");
  game.Play("e4 e5");
  game.Arbiter(SetUpAtMove(40));
  EXPECT_EQ(game.seconds(kWhite), 5400);
  game.Play("a3 h6");
  EXPECT_EQ(game.seconds(kWhite), 7200);
  EXPECT_EQ(game.seconds(kBlack), 7200);
  game.Arbiter(event::CorrectPosition{1});
  EXPECT_EQ(game.state().clock->place(kWhite).moves_to_go, 39) << "the set-up is undone";
  EXPECT_EQ(game.seconds(kWhite), 5400);
}

TEST(CorrectionTest, APeriodIsPaidOnceHoweverOftenASetUpGoesBackOverIt) {
  for (const int spent : {0, 6000}) {
    Scenario game("fide", "40/90, SD/30");
    game.Arbiter(SetUpAtMove(45));
    EXPECT_EQ(game.seconds(kWhite), 7200);
    game.Wait(spent);
    for (const int number : {40, 40, 1, 41, 40}) {
      game.Arbiter(SetUpAtMove(number));
      game.Play("a3 h6");
    }
    EXPECT_EQ(game.seconds(kWhite), 7200 - spent);
    EXPECT_EQ(game.seconds(kBlack), 7200);
  }
}

TEST(CorrectionTest, ASetUpAtMoveOneDoesNotMakeTheGameNew) {
  GameOptions options = Options("online");
  options.start_clocks_after_first_moves = true;
  Scenario game(options);
  game.Play("e4 e5");
  game.Arbiter(SetUpAtMove(1));
  EXPECT_EQ(game.running(), kWhite);
  EXPECT_EQ(game.White(event::Abort()).code, RulingCode::kTooLate);
}

TEST(CorrectionTest, GoingBackFromATimePerMoveGivesTheEarlierTimeBack) {
  Scenario game("fide", "2/10, 30s/move");
  game.Wait(3);
  game.Play("e4 e5 Nf3");
  EXPECT_EQ(game.seconds(kWhite), 30);
  game.Arbiter(event::CorrectPosition{2});
  EXPECT_EQ(game.seconds(kWhite), 597);
  game.Arbiter(SetUpAtMove(50));
  EXPECT_EQ(game.seconds(kBlack), 30);
  game.Arbiter(SetUpAtMove(2));
  EXPECT_EQ(game.seconds(kWhite), 597);
  EXPECT_EQ(game.seconds(kBlack), 600);
}

}  // namespace
}  // namespace arbiter
