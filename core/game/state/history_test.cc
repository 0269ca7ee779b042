#include "core/game/state/history.h"

#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

TEST(HistoryTest, GoingBackFromABookmarkEqualsNeverHavingGoneOn) {
  std::mt19937 random(14);
  History history;
  for (int round = 0; round < 60; ++round) {
    for (const Move move : RandomLine(*history.position().chess(), 40, random))
      history.Play(move, absl::Nanoseconds(random()));
    history.AmendReading(history.plies() - 1, absl::Seconds(round));
    if (round % 4 == 0) history.SetUp(Position());
    const int ply = history.plies() - static_cast<int>(random() % std::min(history.plies(), 70));
    History cold = history;
    cold.bookmarks.clear();
    history.RewindTo(ply);
    cold.RewindTo(ply);
    ASSERT_EQ(history.plies(), ply);
    ASSERT_EQ(history.readings, cold.readings);
    ASSERT_TRUE(history.IsSound());
  }
  EXPECT_GT(history.bookmarks.size(), 1U);
}

}  // namespace
}  // namespace arbiter
