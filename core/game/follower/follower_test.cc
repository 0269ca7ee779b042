#include <random>

#include "absl/strings/str_join.h"
#include "core/game/game_pgn.h"
#include "core/game/view.h"
#include "core/notation/move_writer.h"
#include "core/notation/placement.h"
#include "tests/boards/trial.h"
#include "tests/support/scenario.h"

namespace arbiter {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

// A game under FIDE's rules, on an electronic board.
class Table : public Scenario {
 public:
  explicit Table(std::string_view fen = "", std::string_view control = "90+30")
      : Scenario("fide", control, fen), board_(state().position().board()) {}

  // Frames as changes: "-e2" lifts a piece, "Pe4" puts down a white pawn and "pe5" a black one.
  // Changes with "+" between them come in one frame. Returns the last ruling.
  Ruling Show(std::string_view frames) {
    Ruling ruling;
    for (const std::string_view frame : absl::StrSplit(frames, ' ')) {
      for (const std::string_view change : absl::StrSplit(frame, '+')) {
        const Square square = Square::Parse(change.substr(1)).value();
        board_.Clear(square);
        if (const std::optional<Role> role = RoleOfLetter(change[0]))
          board_.Put({absl::ascii_isupper(change[0]) ? kWhite : kBlack, *role}, square);
      }
      ruling = Repeat();
    }
    return ruling;
  }
  // One frame, with the position after these moves from the start.
  Ruling Jump(std::string_view moves, bool assume = false) {
    board_ = After(*state().history.start.chess(), moves).board();
    return Repeat(assume);
  }
  Ruling Repeat(bool assume = false) {
    return Arbiter(event::SeeBoard{.placement = board_, .assume = assume});
  }

  // An assumed ply has a "?".
  std::string record() const {
    std::vector<std::string> plies;
    VisitPlies(state(), [&](const PlyView& ply) {
      plies.push_back(ToSan(ply.before, ply.move) + (ply.assumed ? "?" : ""));
    });
    return absl::StrJoin(plies, " ");
  }

 private:
  Board board_;
};

std::string RecordOf(std::string_view frames, std::string_view fen = "") {
  Table table(fen);
  table.Show(frames);
  return table.record();
}

constexpr std::string_view kCastles = "r3k3/8/8/8/8/8/8/R3K2R w KQq";

TEST(FollowerTest, HandsOverlap) {
  EXPECT_EQ(RecordOf("-e2 -e7 Pe4 -g1 pe5 Nf3 -b8 nc6"), "e4 e5 Nf3 Nc6");
  EXPECT_EQ(RecordOf("-e2 Pe3 -e7 -e3 Pe4 pe5 -g1 Nf3"), "e4 e5 Nf3");
  EXPECT_EQ(RecordOf("-e2 -e7 pe5 Pe4 -g1 Nf3"), "e4 e5 Nf3");
  EXPECT_EQ(RecordOf("-e2 Pe3 -e7 pe5 -e3 Pe4 -g1 Nf3 -b8 nc6"), "e4 e5 Nf3 Nc6");
}

TEST(FollowerTest, AnUndetectedPieceIsNamedAndPlayGoesOn) {
  Table table;
  const Ruling ruling = table.Show("-e2 Pe4 -a7 -e7 pe5");
  EXPECT_EQ(ruling.code, RulingCode::kMovePlayed);
  EXPECT_EQ(ruling.facts.squares, SquareSet(*Square::Parse("a7")));
  EXPECT_THAT(ruling.message, HasSubstr("does not detect what stands on a7"));
  EXPECT_EQ(table.Show("-g1 Nf3 -b8 nc6 pa7").code, RulingCode::kBoardUnchanged);
  EXPECT_EQ(table.record(), "e4 e5 Nf3 Nc6");
}

TEST(FollowerTest, APieceThatLandsUndetectedIsWaitedFor) {
  Table table;
  table.Show("-e2 -e7 pe5 -g1 Nf3");
  EXPECT_EQ(table.record(), "");
  table.Show("Pe4");
  EXPECT_EQ(table.record(), "e4 e5 Nf3");
}

TEST(FollowerTest, MovesMadeInSteps) {
  EXPECT_EQ(RecordOf("-h1 Rg1 -g1 Rf1 -e1 Kg1", kCastles), "O-O");
  EXPECT_EQ(RecordOf("-e1+Kd1 -d1+Kc1 -a1+Rb1 -b1 Rd1", kCastles), "O-O-O");
  EXPECT_EQ(RecordOf("-a8 -a1+Ra2 -a2+Ra5 -a5+Ra8", kCastles), "Rxa8+");
  EXPECT_EQ(RecordOf("-b7 Pb8 -b8 Nb8", "4k3/1P5p/8/8/8/8/8/4K3 w"), "b8=N");
  EXPECT_EQ(RecordOf("Qb8 -b7", "4k3/1P5p/8/8/8/8/8/4K3 w"), "b8=Q+");
  EXPECT_EQ(RecordOf("-e5 Pd6 -d5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"), "exd6");
}

TEST(FollowerTest, APieceKnockedOntoALegalSquareIsNoMove) {
  Table table;
  table.Show("-e2 Pe4 -d7 pd6 -d6 pd7 -e7 pe5");
  EXPECT_EQ(table.record(), "e4 e5");
  EXPECT_EQ(table.seconds(kBlack), 5430);
}

TEST(FollowerTest, AnIllegalMoveThatNobodyClaimedDoesNotHinderIt) {
  Table table;
  table.Play("g1g3");
  table.Show("-g1+Ng3 -e7 pe6 -e6 pe5");
  EXPECT_EQ(table.state().history.line.moves().back().to().name(), "e5");
}

TEST(FollowerTest, APieceThatVanishesAsAnotherSlidesHasNotMoved) {
  EXPECT_EQ(RecordOf("-d2+-g8+Pd3 -d3+Pd4 -e7 pe6"), "d4 e6");
}

TEST(FollowerTest, TouchMoveOutlastsAPiecePutBack) {
  for (const std::string_view frames : {"-e2 Pe3 -e3 Pe2 -d2 Pd4", "-e2 Pe3 -e3+Pe2+-d2+Pd4"}) {
    Table table;
    table.White(Touches("e2"));
    EXPECT_EQ(table.Show(frames).code, RulingCode::kTouchMoveBroken);
  }
  Table table;
  table.White(Touches("e2"));
  EXPECT_THAT(table.Show("-e2 Pe3 -e3 Pe4"), Accepted());
  EXPECT_EQ(table.record(), "e4");
  EXPECT_EQ(table.seconds(kWhite), 5430);
}

TEST(FollowerTest, NoPressOrFlagIsJudgedWhileTheGameIsBehindTheBoard) {
  Table table("", "1+0");
  table.Show("-g1");
  EXPECT_EQ(table.White(event::PressClock()).code, RulingCode::kWaitingForBoard);
  table.Jump("e4 e5 Nf3");
  table.Wait(70);
  EXPECT_EQ(table.White(event::PressClock()).code, RulingCode::kWaitingForBoard);
  EXPECT_EQ(table.Black(event::ClaimFlag()).code, RulingCode::kWaitingForBoard);
  EXPECT_THAT(table.state().irregularities, SizeIs(0));

  Table slow("", "1+0");
  slow.Show("-g1");
  slow.Wait(70);
  slow.Black(event::ClaimFlag());
  EXPECT_EQ(slow.result(), Result::kBlackWins);
}

TEST(FollowerTest, TheMoveThatEndsACatchUpMaySlideOn) {
  Table table;
  table.Jump("e4 e5 Nf3");
  table.Show("-f8 be7");
  table.White(Moves("e4"));
  table.Repeat();
  table.Show("-e7 bd6 -d6 bc5");
  EXPECT_EQ(table.record(), "e4 e5 Nf3 Bc5");
}

TEST(FollowerTest, CatchesUpByItselfIfOneLineFits) {
  Table table;
  const Ruling ruling = table.Jump("e4 d5 exd5 Nf6");
  EXPECT_EQ(table.record(), "e4 d5 exd5 Nf6");
  EXPECT_THAT(ruling.further_replies, SizeIs(2));
  EXPECT_EQ(table.seconds(kWhite), 5460);
}

TEST(FollowerTest, AnExchangeThatLooksLikeTwoLiftedPiecesWaitsForTheNextMove) {
  Table table;
  table.Play("e4 e6 d4 d5");
  EXPECT_EQ(table.Jump("e4 e6 d4 d5 exd5 exd5").code, RulingCode::kPieceInTheAir);
  table.Show("-g1 Nf3");
  EXPECT_EQ(table.record(), "e4 e6 d4 d5 exd5 exd5 Nf3");
}

TEST(FollowerTest, AssumesOnlyWhenAskedAndMarksWhatIsInDoubt) {
  Table table;
  const Ruling ruling = table.Jump("e4 e5 Nf3");
  EXPECT_EQ(ruling.code, RulingCode::kSeveralMovesFit);
  EXPECT_THAT(ruling.violation->candidates, SizeIs(2));
  EXPECT_EQ(table.Show("-b8 nc6 -f1 Bb5").code, RulingCode::kSeveralMovesFit);
  EXPECT_EQ(table.record(), "");
  EXPECT_EQ(table.Repeat(/*assume=*/true).code, RulingCode::kMovePlayed);
  table.Show("-a7 pa6");
  EXPECT_THAT(table.record(), testing::AnyOf("e4? e5 Nf3? Nc6 Bb5 a6", "Nf3? e5 e4? Nc6 Bb5 a6"));
  EXPECT_THAT(ToPgn(table.state()), HasSubstr("is assumed"));
  table.Arbiter(event::CorrectPosition{0});
  table.Play("d4");
  EXPECT_EQ(table.record(), "d4");
}

TEST(FollowerTest, OneMoveFromTheArbiterSettlesADoubtHoweverLate) {
  for (const std::string first : {"e4", "Nf3"}) {
    Table table;
    table.Jump("e4 e5 Nf3");
    table.Show("-b8 nc6 -f1 Bb5 -a7 pa6 -b5 Ba4 -g8 nf6 -d2 Pd3");
    table.White(Moves(first));
    table.Repeat();
    EXPECT_EQ(table.record(),
              (first == "e4" ? "e4 e5 Nf3" : "Nf3 e5 e4") + std::string(" Nc6 Bb5 a6 Ba4 Nf6 d3"));
  }
}

TEST(FollowerTest, TwoMovesOfOnePieceAreFoundByWhoMovesNext) {
  Table table("4k3/7p/8/8/8/8/8/R3K3 w");
  table.Jump("Ra2 h6 Rb2");
  table.Show("-e8 kd8 -e1 Kd1");
  table.Repeat(/*assume=*/true);
  EXPECT_THAT(table.record(), testing::AnyOf("Ra2? h6 Rb2? Kd8 Kd1", "Rb1? h6 Rb2? Kd8 Kd1"));
}

TEST(FollowerTest, AnIllegalMoveIsNotExplainedAway) {
  Table table;
  table.Show("-e2 Pe4 -e7 pe5");
  EXPECT_EQ(table.Show("-g1 Ng3").code, RulingCode::kNoMoveFits);
  for (const std::string_view frames : {"-b8 nc6", "-d2 Pd3", "-d7 pd6"})
    EXPECT_EQ(table.Show(frames).code, RulingCode::kNoMoveFits) << frames;
  EXPECT_EQ(table.record(), "e4 e5");
}

TEST(FollowerTest, OneCorrectionEndsBeingLost) {
  Table table;
  EXPECT_THAT(table.Jump("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6"), Refused());
  table.Arbiter(
      event::CorrectPosition{After({}, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6")});
  table.Show("-c2 Pc3");
  EXPECT_EQ(table.record(), "c3");
}

// FIDE 4.7.
TEST(FollowerTest, AReleasedMoveIsNotRewritten) {
  Table table;
  table.Show("-e2 Pe4 -e7 pe5 -g1 Nf3");
  table.Wait(60);
  EXPECT_EQ(table.Show("-f3 Ng1").code, RulingCode::kNoMoveFits);
  EXPECT_THAT(table.Show("-d2 Pd4"), Refused());
  EXPECT_EQ(table.record(), "e4 e5 Nf3");
  table.Arbiter(event::CorrectPosition{2});
  table.Repeat();
  EXPECT_EQ(table.record(), "e4 e5 d4");
}

TEST(FollowerTest, APieceMayWaitInTheHandBetweenTwoSquares) {
  Table table;
  table.Show("-e2 Pe3 -e3");
  table.Wait(60);
  table.Show("Pe4");
  EXPECT_EQ(table.record(), "e4");
}

TEST(FollowerTest, AfterGoingBackTheFrameIsOldNewsUntilThePiecesArePutBack) {
  Table table;
  table.Show("-e2 Pe4 -e7 pe5 -g1 Nf3");
  table.Arbiter(event::CorrectPosition{2});
  EXPECT_EQ(table.Repeat().code, RulingCode::kBoardOutOfDate);
  EXPECT_EQ(table.Show("-f3 Nf3").code, RulingCode::kBoardOutOfDate);
  EXPECT_EQ(table.Show("-f3 Ng1").code, RulingCode::kBoardUnchanged);
  table.Show("-g1 Nf3");
  EXPECT_EQ(table.record(), "e4 e5 Nf3");

  table.Arbiter(event::CorrectPosition{0});
  EXPECT_EQ(table.Show("-e4 Pe2").code, RulingCode::kBoardOutOfDate);
  table.Show("-f3 Ng1 -e5 pe7 -d2 Pd4");
  EXPECT_EQ(table.record(), "d4");
}

TEST(FollowerTest, AnOldFrameIsForgottenOnceMovesHaveBeenSentPastIt) {
  Table table;
  table.Show("-g1 Nf3");
  table.Arbiter(event::CorrectPosition{0});
  table.Play("e4 e5");
  EXPECT_EQ(table.Jump("e4 e5 Nf3").code, RulingCode::kMovePlayed);
}

TEST(FollowerTest, SaysThatTheBoardIsTheWrongWayRound) {
  Table table;
  Board turned;
  ASSERT_TRUE(ParsePlacement("RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr", turned).ok());
  const Ruling ruling = table.Arbiter(event::SeeBoard{turned});
  EXPECT_THAT(ruling, Refused("FIDE 7.2.2"));
  EXPECT_THAT(ruling.message, HasSubstr("wrong way round"));
  EXPECT_EQ(table.Show("-e2 Pe4").code, RulingCode::kMovePlayed);
}

TEST(FollowerTest, AGarbledFrameLosesNothing) {
  Table table;
  table.Show("-e2 Pe4 -e7");
  table.Arbiter(event::SeeBoard{Board()});
  EXPECT_THAT(table.Arbiter(event::SeeBoard{Fen("8/8/1k6/3q4/8/8/6K1/8 w").board()}), Refused());
  table.Show("pe5 -g1 Nf3");
  EXPECT_EQ(table.record(), "e4 e5 Nf3");
}

TEST(FollowerTest, AKingSetInTheCentreIsAMoveOnlyIfItMayHaveBeenOne) {
  constexpr std::string_view kFen = "r7/8/6k1/8/8/3K4/8/7R b";
  const auto signal = [&](double pause, std::string_view first, double wait,
                          std::string_view rest) {
    Table table(kFen);
    table.Show("-a8 ra7");
    table.Wait(pause);
    table.Show(first);
    table.Wait(wait);
    const Ruling ruling = table.Show(rest);
    EXPECT_EQ(ruling.facts.result, Result::kWhiteWins);
    EXPECT_EQ(ruling.facts.count, 2);
    return table.record();
  };
  EXPECT_EQ(signal(1, "-d3 -g6 Ke4", 1, "kd5"), "Ra7");
  EXPECT_EQ(signal(30, "-d3 Ke4", 1, "-g6 kd5"), "Ra7");
  EXPECT_EQ(signal(30, "-d3 Ke4", 8, "-g6 kd5"), "Ra7 Ke4");
  EXPECT_EQ(signal(30, "-d3 Ke4", 1, "-e4 Ke4 -g6 kd5"), "Ra7 Ke4");
}

TEST(FollowerTest, TheWorstBoardIsChargedAndStopsWhenTheAllowanceIsSpent) {
  const Position crowded = Fen("kr6/nn6/qQqQqQqQ/QqQqQqQq/qQqQqQqQ/QqQqQqQq/6NN/6RK w");
  Board seen = crowded.board();
  seen.Clear(SquareSet::File(0) & (SquareSet::Rank(3) | SquareSet::Rank(4)));
  seen.Clear(*Square::Parse("h5"));
  seen.Put({kWhite, Role::kKnight}, *Square::Parse("d8"));
  const auto nodes = [&](int64_t allowance) {
    MateOracle oracle({.total_nodes = allowance});
    StartAtBoard(crowded).ApplyUnchecked(EventOf({seen}, false), oracle);
    return oracle.nodes_used();
  };
  EXPECT_THAT(nodes(1'000'000'000), testing::AllOf(testing::Gt(10'000), testing::Lt(400'000)));
  EXPECT_LT(nodes(1500), 3000);
}

TEST(FollowerTest, RandomGamesAreNeverRecordedWronglyInSilence) {
  std::mt19937 random(7);
  std::vector<PlayedGame> games(60);
  for (PlayedGame& game : games) game.moves = RandomLine(game.start, 120, random);
  const Rates rates = FollowAll(games, {.overlaps = 0.15, .undetected = 0.02}, false, 1);
  EXPECT_GE(rates.exact, 57);
  EXPECT_EQ(rates.wrong_in_silence, 0);
}

}  // namespace
}  // namespace arbiter
