#include "core/clock/clock.h"
#include "core/clock/time_control_text.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

// A clock that adds its periods at zero, after moves that took no time.
class AtZeroTest : public testing::Test {
 protected:
  void Start(std::string_view pgn, int plies) {
    TimeControl control = TimeControl::ForBoth(ParsePgnTimeControl(pgn).value());
    control.add_period_at_zero = true;
    clock_.emplace(control, Color::kWhite, absl::UnixEpoch()).Resume();
    while (plies-- > 0) clock_->Press();
  }
  void Pass(int seconds) { clock_->Spend(absl::Seconds(seconds)); }
  void Read(Color color, int seconds) {
    clock_->FollowReading(color, absl::Seconds(seconds));
    clock_->SetRemaining(color, absl::Seconds(seconds));
  }
  std::pair<int64_t, int64_t> times() const {
    return {absl::ToInt64Seconds(clock_->remaining(Color::kWhite)),
            absl::ToInt64Seconds(clock_->remaining(Color::kBlack))};
  }
  using Times = std::pair<int64_t, int64_t>;

  std::optional<Clock> clock_;
};

TEST_F(AtZeroTest, BothSidesGetThePeriodWhenOneReachesZero) {
  Start("2/100:1000", 4);
  EXPECT_EQ(times(), Times(100, 100));
  EXPECT_EQ(clock_->FlagTime(), absl::UnixEpoch() + absl::Seconds(1100));
  Pass(130);
  EXPECT_EQ(times(), Times(970, 1100));
  Pass(970);
  EXPECT_TRUE(clock_->flagged(Color::kWhite));
}

TEST_F(AtZeroTest, BeforeTheMovesAreMadeZeroIsAFlag) {
  Start("2/100:1000", 2);
  Pass(100);
  clock_->Press();
  EXPECT_TRUE(clock_->flagged(Color::kWhite));
  EXPECT_EQ(times(), Times(0, 100));
}

TEST_F(AtZeroTest, EachPeriodNeedsItsOwnMoves) {
  Start("2/100:2/50:1000", 4);
  Pass(150);
  EXPECT_TRUE(clock_->flagged(Color::kWhite));
  Start("2/100:2/50:1000", 8);
  Pass(160);
  EXPECT_EQ(times(), Times(990, 1150));
}

TEST_F(AtZeroTest, AReadingShowsThatThePeriodWasAdded) {
  Start("2/100:1000", 4);
  Read(Color::kWhite, 700);
  EXPECT_EQ(times(), Times(700, 1100));
  Read(Color::kWhite, 0);
  EXPECT_TRUE(clock_->flagged(Color::kWhite));
}

TEST_F(AtZeroTest, AReadingOfZeroOrAPenaltyBeginsThePeriod) {
  Start("2/100:1000", 4);
  Read(Color::kWhite, 0);
  EXPECT_EQ(times(), Times(1000, 1100));
  Start("2/100:1000", 4);
  clock_->AddTime(Color::kBlack, absl::Seconds(-120));
  EXPECT_EQ(times(), Times(1100, 980));
}

TEST_F(AtZeroTest, AReadingTakesBackAPeriodThatTheRealClockHasNotReached) {
  Start("2/100:1000", 4);
  Pass(102);
  Read(Color::kWhite, 1);
  EXPECT_EQ(times(), Times(1, 100));
  Pass(2);
  EXPECT_EQ(times(), Times(999, 1100));
}

}  // namespace
}  // namespace arbiter
