#include "core/clock/clock.h"

#include <random>

#include "core/clock/time_control_text.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

using absl::Seconds;
constexpr Color kWhite = Color::kWhite;
constexpr Color kBlack = Color::kBlack;

TimeControl Control(std::string_view pgn) {
  return TimeControl::ForBoth(ParsePgnTimeControl(pgn).value());
}

Clock Started(const TimeControl& control) {
  Clock clock(control, kWhite, absl::UnixEpoch());
  clock.Resume();
  return clock;
}

void Wait(Clock& clock, absl::Duration time) {
  ASSERT_TRUE(clock.AdvanceTo(clock.state().time + time).ok());
}

void Think(Clock& clock, std::initializer_list<int> seconds) {
  for (const int each : seconds) {
    Wait(clock, Seconds(each));
    clock.Press();
  }
}

TEST(ClockTest, TheIncrementComesAfterTheMoveAndCannotRescueAFlag) {
  Clock clock = Started(Control("300+3"));
  Think(clock, {10, 300});
  EXPECT_EQ(clock.remaining(kWhite), Seconds(293));
  EXPECT_EQ(clock.remaining(kBlack), Seconds(0));
  EXPECT_EQ(clock.FirstFlag(), kBlack);
}

TEST(ClockTest, TheIncrementCanBeCreditedBeforeTheMove) {
  TimeControl control = Control("300+3");
  control.increment_before_move = true;
  EXPECT_EQ(Started(control).FlagTime(), absl::FromUnixSeconds(303));
}

TEST(ClockTest, WithNoBaseTheFirstMoveHasTheIncrement) {
  EXPECT_EQ(Started(Control("0+1")).remaining(kWhite), Seconds(1));
}

TEST(ClockTest, ASimpleDelayWaitsAndABronsteinDelayGivesBack) {
  Clock simple = Started(Control("60d5"));
  Clock bronstein = Started(Control("60b5"));
  EXPECT_EQ(simple.FlagTime(), absl::FromUnixSeconds(65));
  EXPECT_EQ(bronstein.FlagTime(), absl::FromUnixSeconds(60));
  for (Clock* clock : {&simple, &bronstein}) {
    Think(*clock, {3, 8});
    EXPECT_EQ(clock->remaining(kWhite), Seconds(60));
    EXPECT_EQ(clock->remaining(kBlack), Seconds(57));
  }
}

TEST(ClockTest, UnusedTimeCarriesOverAndTheLastPeriodRepeats) {
  Clock clock = Started(Control("2/100:1/50"));
  Think(clock, {10, 0, 10, 0});
  EXPECT_EQ(clock.remaining(kWhite), Seconds(130));
  Think(clock, {10, 0, 10});
  EXPECT_EQ(clock.remaining(kWhite), Seconds(210));
}

TEST(ClockTest, AMovePlayedAgainEarnsNoSecondPeriod) {
  Clock clock = Started(Control("1/100:50"));
  clock.Press();
  clock.SetMoves(kWhite, 0);
  clock.SetMoves(kWhite, 1);
  EXPECT_EQ(clock.remaining(kWhite), Seconds(150));
}

TEST(ClockTest, TimePerMoveDoesNotCarryOver) {
  Clock clock = Started(TimeControl::ForBoth(*ParseShorthand("3 days")));
  Think(clock, {5});
  EXPECT_EQ(clock.remaining(kWhite), absl::Hours(72));
}

TEST(ClockTest, TheSidesMayHaveDifferentTimes) {
  const Clock clock = Started({.periods = {{*ParseShorthand("5"), *ParseShorthand("4")}}});
  EXPECT_EQ(clock.remaining(kBlack), Seconds(240));
}

TEST(ClockTest, APauseStopsTheDelayToo) {
  Clock clock = Started(Control("60d5"));
  Wait(clock, Seconds(3));
  clock.Pause();
  EXPECT_FALSE(clock.FlagTime());
  Wait(clock, Seconds(100));
  clock.Resume();
  EXPECT_EQ(clock.FlagTime(), absl::FromUnixSeconds(165));
}

TEST(ClockTest, LagIsRefundedWithinEveryBound) {
  TimeControl control = Control("60");
  control.lag = {.per_move = Seconds(2), .per_game = Seconds(4)};
  Clock clock = Started(control);
  // Bounded by the time used, then the bound per move, then the one per game.
  for (const auto& [used, left] : {std::pair(1, 60), {10, 52}, {10, 43}, {10, 33}}) {
    Wait(clock, Seconds(used));
    clock.Press(/*lag=*/Seconds(9));
    clock.Press();
    EXPECT_EQ(clock.remaining(kWhite), Seconds(left));
  }
}

TEST(ClockTest, TimeThatRunsBackwardsIsRefused) {
  Clock clock = Started(Control("60"));
  const Clock before = clock;
  EXPECT_FALSE(clock.AdvanceTo(absl::UnixEpoch() - absl::Nanoseconds(1)).ok());
  EXPECT_EQ(clock, before);
}

TEST(ClockPropertyTest, TimeIsConserved) {
  std::mt19937 random(4);
  for (int game = 0; game < 200; ++game) {
    Clock clock = Started(Control("5/600+2:3/300+2"));
    const int plies = static_cast<int>(random() % 60);
    for (int ply = 0; ply < plies; ++ply) {
      Wait(clock, absl::Nanoseconds(random()));
      clock.Press();
    }
    absl::Duration granted = Seconds(1200 + 2 * plies);
    for (const int moves : {plies / 2, (plies + 1) / 2})
      granted += Seconds(moves < 5 ? 0 : 300 * (1 + (moves - 5) / 3));
    ASSERT_EQ(clock.remaining(kWhite) + clock.remaining(kBlack) +
                  (clock.state().time - absl::UnixEpoch()),
              granted);
  }
}

TEST(ClockPropertyTest, ReadingChangesNothingAndTheFlagFallsExactlyOnTime) {
  std::mt19937 random(5);
  constexpr const char* kControls[] = {"20", "9+1", "10d2", "10b2", "2/9:3/5+1", "0+2"};
  for (int game = 0; game < 600; ++game) {
    Clock read = Started(Control(kControls[game % 6]));
    Clock unread = read;
    for (int ply = 0; ply < 30; ++ply) {
      if (const std::optional<absl::Time> flag_time = read.FlagTime()) {
        Clock probe = read;
        ASSERT_TRUE(probe.AdvanceTo(*flag_time - absl::Nanoseconds(1)).ok());
        ASSERT_FALSE(probe.flagged(probe.turn()));
        Wait(probe, absl::Nanoseconds(1));
        ASSERT_TRUE(probe.flagged(probe.turn()));
      }
      for (int readings = 0; readings < 3; ++readings) Wait(read, absl::Nanoseconds(random() / 4));
      ASSERT_TRUE(unread.AdvanceTo(read.state().time).ok());
      read.Press();
      unread.Press();
      ASSERT_EQ(read, unread);
    }
  }
}

TEST(ClockTest, CountingManyMovesAtOnceGivesWhatOneAtATimeDoes) {
  for (const char* control : {"2/20:3/10:30", "2/20:3/10", "2/20", "60"}) {
    const Clock start(TimeControl::ForBoth(*ParsePgnTimeControl(control)), Color::kWhite, {});
    Clock singly = start;
    for (int moves = 1; moves < 20; ++moves) {
      Clock at_once = start;
      at_once.SetMoves(Color::kWhite, moves);
      singly.SetMoves(Color::kWhite, moves);
      EXPECT_EQ(at_once, singly) << control << " after " << moves;
    }
  }
}

}  // namespace
}  // namespace arbiter
