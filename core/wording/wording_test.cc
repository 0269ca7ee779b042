#include "core/wording/wording.h"

#include "core/wording/catalogue.h"
#include "core/wording/stored_words.h"
#include "gmock/gmock.h"

namespace arbiter {
namespace {

std::string Spelt(Wording::View view) {
  std::string text(view.id());
  view.ForEachArgument([&text](std::string_view name, std::string_view english,
                               Wording::View nested) {
    absl::StrAppend(&text, " ", name, "=", nested.empty() ? english : "(" + Spelt(nested) + ")");
  });
  return text;
}

TEST(WordingTest, ASentenceKeepsItsIdAndItsArgumentsByName) {
  const Wording wording =
      words::kNoneReaches("rook", "b2", words::kHowRooksMove) + words::kFiftyMoves;
  EXPECT_EQ(Spelt(wording.view()),
            "Then first=(NoneReaches role=rook square=b2 rule=(HowRooksMove)) rest=(FiftyMoves)");
  EXPECT_EQ(wording.English(),
            "No rook can reach b2: a rook moves along ranks and files. "
            "Each side has made fifty moves with no capture or pawn move.");
}

int DepthOf(Wording::View view) {
  int below = 0;
  view.ForEachArgument([&below](std::string_view, std::string_view, Wording::View nested) {
    if (!nested.empty()) below = std::max(below, DepthOf(nested));
  });
  return below + 1;
}

TEST(WordingTest, LongListsAndManySentencesNestOnlyAFewLevelsDeep) {
  std::vector<Wording> moves;
  Wording sentences;
  std::string listed;
  for (int i = 0; i < 200; ++i) {
    moves.push_back(words::kMove(i));
    sentences += words::kFiftyMoves;
    absl::StrAppend(&listed, i > 0 ? " or " : "", i);
  }
  const Wording list = Linked(words::kEither, moves);
  EXPECT_EQ(list.English(), listed);
  EXPECT_EQ(DepthOf(list.view()), 9);
  EXPECT_EQ(DepthOf(sentences.view()), 9);
}

TEST(WordingTest, OnlyASentenceGetsACapital) {
  const Wording pieces = words::kBoth(words::kPieceOn("rook", "a1"), words::kPieceOn("rook", "h1"));
  EXPECT_EQ(pieces.English(), "the rook on a1 and the rook on h1");
  EXPECT_EQ(words::kSayWhich(pieces, "d1").English(),
            "The rook on a1 and the rook on h1 can each move to d1: say which.");
}

TEST(WordingTest, BracesInAnArgumentAreText) {
  EXPECT_EQ(words::kEither("{second}", 2).English(), "{second} or 2");
}

TEST(WordingTest, NothingAddsNoSpace) {
  EXPECT_EQ((Wording() + words::kBothFlagsDown + Wording()).English(), "Both flags are down.");
}

TEST(WordingTest, AStoredOutcomeGetsItsIdsBack) {
  const Wording blockade = words::kBlockadeWithWalls(
      "a4, a5", words::kKingIsSafe("Black", words::kConfinedTo("a8, b8")));
  for (const Wording& wording :
       {words::kDid("White", words::kReachedIllegalMoveLimit(2)),
        words::kOfferSavesFlag("White", "Black") + words::kDrawOdds("Black"),
        words::kDidButDrawn("Black", words::kRanOutOfTime) +
            words::kCanNever("White", words::kToMate, blockade),
        words::kDeclaredFor(words::kHalfToWhite, "late. See: {report}") +
            words::kDrawOdds("Black")})
    EXPECT_EQ(Spelt(WordsStoredAs(wording.English()).view()), Spelt(wording.view()));
  EXPECT_EQ(Spelt(WordsStoredAs("White gave up.").view()), "Stored text=White gave up.");
}

}  // namespace
}  // namespace arbiter
