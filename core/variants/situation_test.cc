#include "core/variants/situation.h"

#include "absl/strings/str_split.h"
#include "core/variants/line.h"
#include "gmock/gmock.h"

namespace arbiter {
namespace {

Situation From(Variant variant, std::string_view fen = "startpos") {
  return Situation::Parse(fen, variant).value();
}

Move Named(const Situation& at, std::string_view text) {
  return Resolve(at, ReadMove(at, text).value()).value();
}

Line Playing(const Situation& start, std::string_view moves) {
  Line line(start);
  for (const std::string_view text : absl::StrSplit(moves, ' '))
    line.Play(Named(line.position(), text));
  return line;
}

Situation Then(const Situation& start, std::string_view moves) {
  return Playing(start, moves).position();
}

Reason WhyNot(const Situation& at, std::string_view text) {
  const Attempt attempt = ReadMove(at, text).value();
  EXPECT_FALSE(Resolve(at, attempt)) << text;
  return Explain(at, attempt).reason;
}

TEST(SituationTest, OnlyChessAndChess960GiveAPosition) {
  EXPECT_EQ(*From(Variant::kStandard).chess(), Position());
  EXPECT_NE(From(Variant::kChess960).chess(), nullptr);
  EXPECT_EQ(From(Variant::kThreeCheck).chess(), nullptr);
}

TEST(SituationTest, ItAdmitsExactlyItsLegalMovesAmongAllBits) {
  for (const Situation& at : {From(Variant::kStandard, "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6"),
                              From(Variant::kCrazyhouse, "4k3/8/8/8/8/8/8/4K3[N] w")}) {
    int admitted = 0;
    for (int bits = 0; bits <= 0xFFFF; ++bits) admitted += at.Admits(Move::FromBits(bits)) ? 1 : 0;
    EXPECT_EQ(admitted, LegalMoves(at).size()) << ToFen(at);
  }
}

TEST(SituationTest, PassingKeepsTheExtrasAndFailsWhereTheVariantForbidsTheResult) {
  EXPECT_EQ(ToFen(*From(Variant::kCrazyhouse, "4k3/8/8/8/8/8/8/4K3[N] b").AfterPassing()),
            "4k3/8/8/8/8/8/8/4K3[N] w - - 0 2");
  EXPECT_FALSE(From(Variant::kThreeCheck, "4k3/8/8/8/8/8/8/K3R3 b").AfterPassing());
}

TEST(ThreeCheckTest, TheThirdCheckWins) {
  const Situation start = From(Variant::kThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0");
  EXPECT_EQ(ToFen(start), "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1");
  EXPECT_EQ(ToSan(start, Named(start, "Ra8")), "Ra8#");
  EXPECT_EQ(WinnerOnBoard(Then(start, "Ra8")), Color::kWhite);
  EXPECT_EQ(WhyNot(Then(start, "Ra8"), "Ke7"), Reason::kGameOver);
}

TEST(ThreeCheckTest, ChecksGivenMakeAPositionNew) {
  const Line line =
      Playing(From(Variant::kThreeCheck, "4k3/8/8/8/8/8/8/R3K3 w"), "Ra8 Ke7 Ra1 Ke8");
  EXPECT_FALSE(line.HasOccurred(2));
  EXPECT_TRUE(Playing(line.position(), "Ra2 Ke7 Ra1 Ke8").HasOccurred(2));
}

TEST(KingOfTheHillTest, ALoneKingWinsInTheCentre) {
  const Situation start = From(Variant::kKingOfTheHill, "7k/8/8/8/8/4K3/8/8 w");
  EXPECT_FALSE(IsDeadByMaterial(start) || IsDrawnByMaterial(start));
  EXPECT_EQ(WinnerOnBoard(Then(start, "Ke4")), Color::kWhite);
  EXPECT_FALSE(Then(start, "Kf4").Ending());
}

TEST(RacingKingsTest, BlackDrawsByArrivingOnTheVeryNextMove) {
  const Situation arrived = Then(From(Variant::kRacingKings, "8/k6K/8/8/8/8/8/8 w"), "Kh8");
  EXPECT_FALSE(arrived.Ending());
  EXPECT_EQ(Then(arrived, "Ka8").Ending()->winner, std::nullopt);
  EXPECT_EQ(WinnerOnBoard(Then(arrived, "Ka6")), Color::kWhite);
}

TEST(RacingKingsTest, NoMoveMayGiveCheck) {
  EXPECT_EQ(WhyNot(From(Variant::kRacingKings, "8/8/8/8/k7/8/8/1R5K w"), "Ra1"),
            Reason::kGivesCheck);
}

TEST(HordeTest, APawnStepsTwoFromTheFirstRankAndIsNotOpenToEnPassant) {
  const Situation after = Then(From(Variant::kHorde, "7k/8/8/8/8/1p6/8/P7 w"), "a3");
  EXPECT_FALSE(after.en_passant());
  EXPECT_FALSE(after.IsIllegal()) << "White needs no king";
}

TEST(HordeTest, BlackWinsByTakingEverything) {
  EXPECT_EQ(WinnerOnBoard(Then(From(Variant::kHorde, "8/8/8/8/8/k7/P7/8 b"), "Kxa2")),
            Color::kBlack);
}

TEST(AntichessTest, CapturesAreCompulsoryAndThereIsNoCastling) {
  EXPECT_EQ(WhyNot(Then(From(Variant::kAntichess), "e4 d5"), "Nf3"), Reason::kCaptureCompulsory);
  EXPECT_EQ(WhyNot(From(Variant::kAntichess, "k7/8/8/8/8/8/8/4K2R w K"), "O-O"),
            Reason::kNoCastling);
}

TEST(AntichessTest, APawnMayBecomeAKingAndHavingNothingWins) {
  EXPECT_EQ(WinnerOnBoard(Then(From(Variant::kAntichess, "7r/P7/8/8/8/8/8/8 w"), "a8=K Rxa8")),
            Color::kWhite);
}

TEST(AtomicTest, ACaptureBlowsUpAllButThePawnsAround) {
  const Situation before = Then(From(Variant::kAtomic), "Nf3 a6 Ne5 a5");
  std::vector<std::string> squares;
  for (const Square square : before.BlownUpBy(Named(before, "Nxd7")))
    squares.push_back(square.name());
  EXPECT_THAT(squares, testing::ElementsAre("d7", "c8", "d8", "e8"));
  EXPECT_EQ(WinnerOnBoard(Then(before, "Nxd7")), Color::kWhite);
}

TEST(AtomicTest, KingsNeitherCaptureNorCheckEachOther) {
  EXPECT_EQ(WhyNot(From(Variant::kAtomic, "7k/8/8/8/8/8/p7/K7 w"), "Kxa2"),
            Reason::kKingCannotCapture);
  EXPECT_EQ(WhyNot(From(Variant::kAtomic, "6k1/8/8/8/8/8/p6R/K7 w"), "Rxa2"),
            Reason::kExplodesOwnKing);
  EXPECT_FALSE(From(Variant::kAtomic, "8/8/8/8/8/8/k7/K6r w").InCheck());
}

TEST(CrazyhouseTest, APromotedPieceReturnsAsAPawn) {
  const Situation after = Then(From(Variant::kCrazyhouse, "7r/P6k/8/8/8/8/8/4K3[] w"), "a8=Q Rxa8");
  EXPECT_EQ(ToFen(after), "r7/7k/8/8/8/8/8/4K3[p] w - - 0 2");
}

TEST(CrazyhouseTest, ADropNeedsThePieceAndAFitSquare) {
  const Situation at = From(Variant::kCrazyhouse, "4k3/8/8/8/8/8/8/4K3/P w - - 99 60");
  EXPECT_EQ(ToSan(at, Named(at, "P@d7")), "@d7+");
  EXPECT_EQ(WhyNot(at, "N@d5"), Reason::kNotInHand);
  EXPECT_EQ(WhyNot(at, "P@a8"), Reason::kPawnDropOnEndRank);
  EXPECT_EQ(WhyNot(at, "P@e1"), Reason::kDropOnOccupiedSquare);
  EXPECT_EQ(at.quiet_plies(), 0) << "no count of moves ends the game";
}

}  // namespace
}  // namespace arbiter
