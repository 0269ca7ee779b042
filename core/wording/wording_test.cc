#include "core/wording/wording.h"

#include "core/wording/catalogue.h"
#include "gmock/gmock.h"

namespace arbiter {
namespace {

using testing::ElementsAre;
using Part = Wording::Part;

TEST(WordingTest, ASentenceKeepsItsIdAndItsArgumentsByName) {
  const Wording wording =
      words::kNoneReaches("rook", "b2", words::kHowRooksMove) + words::kFiftyMoves;
  EXPECT_THAT(
      wording.Parts(),
      ElementsAre(
          Part{"NoneReaches",
               {{"role", "rook"}, {"square", "b2"}, {"rule", "moves along ranks and files"}}},
          Part{"FiftyMoves"}));
  EXPECT_EQ(wording.English(),
            "No rook can reach b2: a rook moves along ranks and files. "
            "Each side has made fifty moves with no capture or pawn move.");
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

}  // namespace
}  // namespace arbiter
