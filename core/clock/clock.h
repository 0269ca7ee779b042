// A chess clock, as a plain value. It never reads the time, so the same calls always give the same
// clock.

#ifndef CORE_CLOCK_CLOCK_H_
#define CORE_CLOCK_CLOCK_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "core/board/color.h"
#include "core/clock/time_control.h"

namespace arbiter {

// A chess clock (FIDE 6) as of one instant. Time is always an argument: `AdvanceTo` moves the
// instant on, and every other change happens at it.
class Clock {
 public:
  // No display shows more, so that sums of increments and gifts cannot overflow.
  static constexpr absl::Duration kMostTime = absl::Hours(24 * 366 * 100);

  struct Side {
    friend bool operator==(const Side&, const Side&) = default;

    absl::Duration remaining;
    int32_t moves = 0;
    // The latest period whose time was credited; a move played again earns nothing twice.
    int32_t credited_period = 0;
    absl::Duration lag_refunded;
    std::optional<absl::Time> flag_fell;
    absl::Duration overrun;  // Time used past zero, while lag or the margin may yet save the flag.
    absl::Duration lag_quota;  // What is left of it, where the control has one.
    bool berserk = false;      // This side earns no increment.
  };

  struct State {
    friend bool operator==(const State&, const State&) = default;

    TimeControl control;
    ByColor<Side> sides;
    Color turn = Color::kWhite;  // Whose clock runs, or would if resumed.
    bool running = false;
    absl::Time time;
    absl::Duration turn_elapsed;  // Running time since the last press.
  };

  // A stopped clock with full time. `control` must be valid and timed.
  Clock(TimeControl control, Color first, absl::Time now);

  // Only for `RestoreInto`.
  class Blank {
    friend class Clock;
    explicit Blank() = default;
  };
  explicit Clock(Blank /*key*/) {}

  // Checks a state that came from outside.
  static absl::StatusOr<Clock> Restore(State state, const TimeControlLimits& limits = {});
  // The same, where `fill` sets the state in place. On failure `clock` is empty.
  static absl::Status RestoreInto(std::optional<Clock>& clock, absl::FunctionRef<void(State&)> fill,
                                  const TimeControlLimits& limits);

  const State& state() const { return state_; }
  const TimeControl& control() const { return state_.control; }
  Color turn() const { return state_.turn; }
  bool running() const { return state_.running; }
  absl::Duration remaining(Color color) const { return state_.sides[color].remaining; }
  // What remains, less any overrun; so it can be negative.
  absl::Duration balance(Color color) const {
    return remaining(color) - state_.sides[color].overrun;
  }
  bool flagged(Color color) const { return state_.sides[color].flag_fell.has_value(); }
  PeriodPlace place(Color color) const {
    return PlaceAfter(control().periods[color], state_.sides[color].moves);
  }

  // The side whose flag fell first, if any has.
  std::optional<Color> FirstFlag() const;
  // When the running side's flag is certain to be down, if nothing else happens.
  std::optional<absl::Time> FlagTime() const;

  // Fails, changing nothing, if `now` is earlier than the clock's instant. Advancing in several
  // steps gives the same clock as advancing in one.
  absl::Status AdvanceTo(absl::Time now);
  // The running side uses this much time in an instant.
  void Spend(absl::Duration time);
  // The side whose turn it is has thought for this much less time than it was charged.
  void Unspend(absl::Duration time);

  void Pause() { state_.running = false; }
  void Resume() { state_.running = true; }

  // The side on turn completes a move: it gets back its lag and Bronstein delay, earns its
  // increment and any new period, and the other clock starts. None of this lifts a fallen flag.
  void Press(absl::Duration lag = absl::ZeroDuration());

  // A move with this lag arrives from `mover`. If neither the lag allowed nor the margin covers its
  // overrun, the flag is down.
  void JudgeArrival(Color mover, absl::Duration lag);
  // The three parts of a press, for when moves and presses part company: periods count the moves of
  // the game, whoever pressed what. `move` counts that side's moves from 1.
  void PayForMove(Color mover, int move, absl::Duration lag = absl::ZeroDuration());
  void SetMoves(Color color, int moves);
  void GiveTurnTo(Color color);

  // As `PayForMove`, for one that earns no increment.
  void PayWithoutIncrement(Color mover, int move, absl::Duration lag) {
    Pay(mover, move, lag, /*with_increment=*/false);
  }
  void LimitQuotaWait(absl::Duration longest) { state_.control.lag.longest_quota_wait = longest; }

  // The arbiter's adjustments (FIDE 6.10). Time given raises a fallen flag. Zero drops one,
  // unless the side is owed a period.
  void SetRemaining(Color color, absl::Duration remaining);
  void AddTime(Color color, absl::Duration amount);
  // From now on both sides earn this much a move in their last period.
  void IntroduceIncrement(absl::Duration increment) {
    for (Periods& periods : state_.control.periods.values) {
      if (!periods.back().per_move)
        periods.back().increment = std::max(periods.back().increment, increment);
    }
  }
  // From now on `color` earns no increment.
  void ForgoIncrement(Color color) { state_.sides[color].berserk = true; }

  // Puts a side back to how it stood after `moves` moves, as for a takeback.
  void Rewind(Color color, int moves, absl::Duration remaining);

  // The side has had the time of every period up to this ordinal, and is not given it again.
  void MarkCredited(Color color, int period) {
    state_.sides[color].credited_period = std::max(state_.sides[color].credited_period, period);
  }

  // The next six are for a control with `add_period_at_zero`.
  void AddPeriodsAtZero() { state_.control.add_period_at_zero = true; }
  // Whether the side has made the moves for a period whose time it has not yet been given.
  bool IsOwedPeriod(Color color) const {
    return control().add_period_at_zero && !flagged(color) &&
           state_.sides[color].credited_period < place(color).ordinal;
  }
  // Whether a real clock can show so much only if it has added the next period.
  bool ShowsNextPeriod(Color color, absl::Duration reading) const;
  // Gives both sides the periods that the real clock evidently has, before `reading` is set.
  void FollowReading(Color color, absl::Duration reading);
  // The same for a time that the arbiter sets. It may be an award, so only a larger rise counts.
  void FollowSetting(Color color, absl::Duration time);
  // Whether the side still has most of the last period that was added.
  bool HasFreshPeriod(Color color) const;

  // What a side starts the game with.
  absl::Duration InitialTime(Color color) const;

  friend bool operator==(const Clock&, const Clock&) = default;

 private:
  absl::Status Check(const TimeControlLimits& limits) const;
  void Pay(Color mover, int move, absl::Duration lag, bool with_increment);
  absl::Duration DelayLeft() const;
  absl::Duration LagAllowed(Color color) const;
  absl::Duration LagRefund(Color mover, absl::Duration lag, absl::Duration delay) const;
  // How much more `color` can use before the flag is certain.
  absl::Duration TimeToFlag(Color color) const;
  absl::Duration TimeOwed(Color color) const;
  absl::Duration TimeOfPeriod(Color color, int ordinal) const;
  void TakeBackPeriodNotReached(Color color, absl::Duration reading);
  void CreditUpTo(Color color, int ordinal);
  // Adds the periods that `color` is owed, as far as it needs them to have more than `need`.
  void AddPeriodsToCover(Color color, absl::Duration need);

  State state_;
};

// Fails if `now` is before `last`.
absl::Status CheckTimeOrder(absl::Time last, absl::Time now);

}  // namespace arbiter

#endif  // CORE_CLOCK_CLOCK_H_
