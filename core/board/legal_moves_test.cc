#include "core/board/legal_moves.h"

#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/board/attempt.h"
#include "core/notation/fen.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

TEST(PerftTest, MatchesThePublishedCountsOfTheStart) {
  EXPECT_EQ(Perft(Position(), 1), 20U);
  EXPECT_EQ(Perft(Position(), 5), 4'865'609U);
}

class PerftFileTest : public testing::TestWithParam<const char*> {};

// ARBITER_PERFT_NODES raises the bound on the counts that are checked.
TEST_P(PerftFileTest, MatchesEveryCount) {
  const std::vector<std::string> lines = DataLines(GetParam());
  ARBITER_SKIP_WITHOUT(lines);
  const char* setting = std::getenv("ARBITER_PERFT_NODES");
  const uint64_t bound = setting == nullptr ? 3'000'000 : std::strtoull(setting, nullptr, 10);
  Position position;
  int checked = 0;
  for (const std::string& line : lines) {
    if (line.starts_with("epd ")) position = Fen(line.substr(4), Variant::kChess960);
    if (!line.starts_with("perft ")) continue;
    const std::vector<std::string> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
    const uint64_t count = std::stoull(words[2]);
    if (count > bound) continue;
    ASSERT_EQ(Perft(position, std::stoi(words[1])), count) << ToFen(position) << " " << line;
    ++checked;
  }
  EXPECT_GT(checked, 20);
}

INSTANTIATE_TEST_SUITE_P(Files, PerftFileTest,
                         testing::Values("perft/tricky.perft", "perft/random.perft",
                                         "perft/chess960.perft"));

TEST(SlidersTest, TheMethodInUseAgreesWithThePortableOne) {
  if (std::getenv("ARBITER_SLIDERS") != nullptr) {
    EXPECT_STREQ(SliderMethod(), "portable");
  }
  std::mt19937_64 random(1);
  for (int i = 0; i < 100'000; ++i) {
    const uint64_t sparse = random();
    const SquareSet occupied(sparse & random());
    const Square from(i % 64);
    ASSERT_EQ(RookAttacks(from, occupied), attacks_internal::PortableRookAttacks(from, occupied));
    ASSERT_EQ(BishopAttacks(from, occupied),
              attacks_internal::PortableBishopAttacks(from, occupied));
  }
}

// `Resolve` decides without generating moves, so the two are independent.
TEST(ResolveTest, FindsExactlyTheGeneratedMoves) {
  std::mt19937 random(2);
  for (int game = 0; game < 12; ++game) {
    Position position =
        game % 2 == 0 ? Position()
                      : Fen("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAgb -", Variant::kChess960);
    for (const Move played : RandomLine(position, 150, random)) {
      for (const Move move : LegalMoves(position))
        ASSERT_EQ(Resolve(position, AttemptAt(move)), move) << ToFen(position);
      for (const Square from : position.board().pieces(position.side_to_move())) {
        for (const Square to : SquareSet::All()) {
          const std::optional<Move> move = Resolve(position, {.origins = from, .to = to});
          ASSERT_TRUE(!move || IsLegal(position, *move)) << ToFen(position);
        }
      }
      ASSERT_EQ(CountLegalMoves(position), LegalMoves(position).size());
      for (const int most : {1, 12, 30})
        ASSERT_EQ(CountLegalMovesUpTo(position, most), std::min(CountLegalMoves(position), most));
      position.Play(played);
    }
  }
}

}  // namespace
}  // namespace arbiter
