#include <random>

#include "core/variants/line.h"
#include "core/variants/variant_rules.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

// Mostly one that was played lately, or its reverse, so that positions come back.
Move RepetitiveMove(const Line& line, const MoveList& moves, std::mt19937& random) {
  for (int tries = 0; tries < 2 && line.plies() > 8 && random() % 12 != 0; ++tries) {
    const Move earlier = line.moves()[line.plies() - 2 * (1 + random() % 3)];
    const Move wanted = Move::Normal(earlier.role(), earlier.to(), earlier.from());
    if (std::ranges::find(moves, wanted) != moves.end()) return wanted;
  }
  return *(moves.begin() + random() % moves.size());
}

TEST(RecollectionTest, AStoredLineFindsTheRepetitionsThatALiveOneDoes) {
  std::mt19937 random(1);
  for (const VariantRules* rules : AllVariants()) {
    int repetitions = 0;
    for (int game = 0; game < 12; ++game) {
      const Situation start = Situation::Start(rules->facts().variant);
      for (Line live(start); live.plies() < 160 && HasLegalMove(live.position());) {
        const auto stored = [&] {
          Line line(live.position(), live.moves(), live.repeatable_plies());
          line.RecallLater(start);
          return line;
        };
        const MoveList moves = LegalMoves(live.position());
        const Move chosen = RepetitiveMove(live, moves, random);
        for (const int times : {2, 3, 5}) {
          ASSERT_EQ(stored().HasOccurred(times), live.HasOccurred(times)) << ToFen(live.position());
          for (const Move move : {chosen, *moves.begin()})
            ASSERT_EQ(stored().WouldHaveOccurred(move, times), live.WouldHaveOccurred(move, times));
        }
        repetitions += live.HasOccurred(3) ? 1 : 0;
        live.Play(chosen);
      }
    }
    EXPECT_GT(repetitions, 0) << rules->facts().name;
  }
}

TEST(RecollectionTest, APositionThatComesBackThroughThePocketsIsFound) {
  const Situation start = *Situation::Parse("4k3/8/8/3n4/8/2N5/8/4K3[Nn] w", Variant::kCrazyhouse);
  Line live(start);
  for (int round = 1; round <= 2; ++round) {
    for (const char* text :
         {"Nxd5", "N@f6", "Nc3", "Nd5", "N@f4", "Nxf4", "Kd1", "Nd5", "Kd2", "Kd8", "Ke1", "Ke8"})
      live.Play(*Resolve(live.position(), *ReadMove(live.position(), text)));
    Line stored(live.position(), live.moves(), live.repeatable_plies());
    stored.RecallLater(start);
    EXPECT_TRUE(stored.HasOccurred(round + 1));
    EXPECT_FALSE(stored.HasOccurred(round + 2));
  }
}

}  // namespace
}  // namespace arbiter
