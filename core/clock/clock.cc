#include "core/clock/clock.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace arbiter {
namespace {

constexpr int kMostMoves = 1'000'000'000;
constexpr int kGainsInNewQuota = 3;
constexpr int kGainsInFullQuota = 7;

}  // namespace

Clock::Clock(TimeControl control, Color first, absl::Time now)
    : state_{.control = std::move(control), .turn = first, .time = now} {
  for (const Color color : kColors) {
    state_.sides[color].remaining = InitialTime(color);
    state_.sides[color].lag_quota = kGainsInNewQuota * state_.control.lag.quota_gain;
  }
}

absl::StatusOr<Clock> Clock::Restore(State state, const TimeControlLimits& limits) {
  Clock clock{Blank()};
  clock.state_ = std::move(state);
  ARBITER_RETURN_IF_ERROR(clock.Check(limits));
  return clock;
}

absl::Status Clock::RestoreInto(std::optional<Clock>& clock, absl::FunctionRef<void(State&)> fill,
                                const TimeControlLimits& limits) {
  fill(clock.emplace(Blank()).state_);
  absl::Status status = clock->Check(limits);
  if (!status.ok()) clock.reset();
  return status;
}

absl::Status Clock::Check(const TimeControlLimits& limits) const {
  if (!control().timed())
    return absl::InvalidArgumentError("the clock has no time control; send it back whole");
  ARBITER_RETURN_IF_ERROR(Validate(control(), limits));
  if (state_.turn_elapsed < kNoTime)
    return absl::InvalidArgumentError("the time elapsed in this turn is negative");
  for (const Color color : kColors) {
    const Side& side = state_.sides[color];
    const auto fault = [color](std::string_view what) {
      return absl::InvalidArgumentError(absl::StrCat(Name(color), "'s ", what));
    };
    if (side.remaining < kNoTime || side.remaining > kMostTime)
      return fault("remaining time is negative or above 100 years");
    if (side.moves < 0 || side.moves > kMostMoves || side.credited_period < 0)
      return fault("move or period count is out of range");
    if (side.lag_refunded < kNoTime) return fault("refunded lag is negative");
    if (side.lag_quota < kNoTime || side.lag_quota > kGainsInFullQuota * control().lag.quota_gain)
      return fault("lag quota is out of range");
    if (side.overrun < kNoTime || (side.overrun > kNoTime && side.remaining > kNoTime))
      return fault("overrun does not match the remaining time");
    if (side.flag_fell ? side.remaining != kNoTime
                       : side.remaining == kNoTime && TimeToFlag(color) <= kNoTime)
      return fault("flag does not match the remaining time");
  }
  return absl::OkStatus();
}

absl::Duration Clock::InitialTime(Color color) const {
  const Period& first = control().periods[color].front();
  const absl::Duration time =
      first.time + (control().increment_before_move ? first.increment : kNoTime);
  // With no base, as in 0+1, the flag would be down before the first move.
  return time > kNoTime ? time : std::max(first.increment, first.delay);
}

absl::Duration Clock::DelayLeft() const {
  const Period& period = *place(turn()).period;
  return period.delay > kNoTime && period.delay_kind == DelayKind::kSimple
             ? std::max(period.delay - state_.turn_elapsed, kNoTime)
             : kNoTime;
}

absl::Duration Clock::LagAllowed(Color color) const {
  const LagAllowance& allowance = control().lag;
  const Side& side = state_.sides[color];
  absl::Duration most = allowance.per_move;
  if (allowance.quota_gain > kNoTime)
    most = most > kNoTime ? std::min(most, side.lag_quota) : side.lag_quota;
  if (allowance.per_game > kNoTime) most = std::min(most, allowance.per_game - side.lag_refunded);
  return std::max(most, kNoTime);
}

absl::Duration Clock::LagRefund(Color mover, absl::Duration lag, absl::Duration delay) const {
  if (lag <= kNoTime || mover != turn()) return kNoTime;
  return std::max(std::min({lag, LagAllowed(mover), state_.turn_elapsed - delay}), kNoTime);
}

absl::Duration Clock::TimeToFlag(Color color) const {
  const LagAllowance& lag = control().lag;
  absl::Duration wait = lag.saves_flag ? LagAllowed(color) : kNoTime;
  if (lag.quota_gain > kNoTime && lag.longest_quota_wait > kNoTime)
    wait = std::min(wait, lag.longest_quota_wait);
  return balance(color) + TimeOwed(color) + control().margin + wait;
}

std::optional<Color> Clock::FirstFlag() const {
  const std::optional<absl::Time>& white = state_.sides[Color::kWhite].flag_fell;
  const std::optional<absl::Time>& black = state_.sides[Color::kBlack].flag_fell;
  if (!white && !black) return std::nullopt;
  return white && (!black || *white <= *black) ? Color::kWhite : Color::kBlack;
}

std::optional<absl::Time> Clock::FlagTime() const {
  if (!running() || flagged(turn())) return std::nullopt;
  return state_.time + DelayLeft() + TimeToFlag(turn());
}

absl::Status Clock::AdvanceTo(absl::Time now) {
  if (now < state_.time) return CheckTimeOrder(state_.time, now);
  if (running()) {
    Side& side = state_.sides[turn()];
    const absl::Duration elapsed = now - state_.time;
    const absl::Duration charged = std::max(elapsed - DelayLeft(), kNoTime);
    AddPeriodsToCover(turn(), charged);
    const absl::Duration used = std::min(charged, side.remaining);
    if (charged >= side.remaining) {
      if (!side.flag_fell && charged >= TimeToFlag(turn())) side.flag_fell = FlagTime();
      side.overrun = side.flag_fell ? kNoTime : side.overrun + charged - used;
    }
    side.remaining -= used;
    if (control().periods[turn()][0].hourglass && !flagged(Opponent(turn())))
      AddTime(Opponent(turn()), used);
    state_.turn_elapsed += elapsed;
  }
  state_.time = now;
  return absl::OkStatus();
}

void Clock::Spend(absl::Duration time) {
  state_.time -= time;
  AdvanceTo(state_.time + time).IgnoreError();
}

void Clock::Unspend(absl::Duration time) {
  const Period& period = *place(turn()).period;
  const absl::Duration free = period.delay_kind == DelayKind::kSimple ? period.delay : kNoTime;
  const absl::Duration charged = std::min(time, state_.turn_elapsed - free);
  state_.turn_elapsed = std::max(state_.turn_elapsed - time, kNoTime);
  if (charged <= kNoTime || flagged(turn())) return;
  const absl::Duration before = remaining(turn());
  AddTime(turn(), charged);
  const absl::Duration sand = remaining(turn()) - before;
  if (period.hourglass && remaining(Opponent(turn())) > sand) AddTime(Opponent(turn()), -sand);
}

void Clock::Press(absl::Duration lag) {
  const Color mover = turn();
  const int move = std::min(state_.sides[mover].moves + 1, kMostMoves);
  PayForMove(mover, move, lag);
  SetMoves(mover, move);
  GiveTurnTo(Opponent(mover));
}

void Clock::JudgeArrival(Color mover, absl::Duration lag) {
  Side& side = state_.sides[mover];
  if (side.flag_fell || side.remaining > kNoTime) return;
  const absl::Duration saved =
      control().lag.saves_flag ? LagRefund(mover, lag, place(mover).period->delay) : kNoTime;
  const absl::Duration excess = side.overrun - saved - control().margin;
  if (excess < kNoTime) return;
  side.flag_fell = state_.time - std::min(excess, state_.turn_elapsed);
  side.overrun = kNoTime;
}

void Clock::PayForMove(Color mover, int move, absl::Duration lag) {
  Pay(mover, move, lag, /*with_increment=*/!state_.sides[mover].berserk);
}

void Clock::Pay(Color mover, int move, absl::Duration lag, bool with_increment) {
  JudgeArrival(mover, lag);
  Side& side = state_.sides[mover];
  if (side.flag_fell) return;
  const Periods& periods = control().periods[mover];
  const Period& period = *PlaceAfter(periods, move - 1).period;
  const absl::Duration refund = LagRefund(mover, lag, period.delay);
  const absl::Duration gain = control().lag.quota_gain;
  side.lag_refunded += refund;
  if (gain > kNoTime)
    side.lag_quota = std::min(side.lag_quota - refund + gain, kGainsInFullQuota * gain);
  const absl::Duration kept = std::max(balance(mover) + refund, kNoTime);
  if (period.hourglass && remaining(Opponent(mover)) > kept - side.remaining)
    AddTime(Opponent(mover), side.remaining - kept);
  const Period& paying =
      control().increment_before_move ? *PlaceAfter(periods, move).period : period;
  absl::Duration earned = with_increment ? paying.increment : kNoTime;
  if (period.delay_kind == DelayKind::kBronstein && mover == turn())
    earned += std::min(state_.turn_elapsed, period.delay);
  side.remaining = std::min(kept + earned, kMostTime);
  side.overrun = kNoTime;
}

void Clock::SetMoves(Color color, int moves) {
  Side& side = state_.sides[color];
  const int counted = std::exchange(side.moves, moves);
  if (moves <= counted) return;
  const PeriodPlace now = place(color);
  if (now.ordinal > side.credited_period && !control().add_period_at_zero) {
    const Periods& periods = control().periods[color];
    const int paid = std::max(side.credited_period, PlaceAfter(periods, counted + 1).ordinal - 1);
    side.credited_period = now.ordinal;
    // FIDE 6.3.2: the rest carries over.
    if (!side.flag_fell) AddTime(color, TimeOfPeriods(periods, paid, now.ordinal));
  }
  if (now.period->per_move && !side.flag_fell) SetRemaining(color, now.period->time);
}

void Clock::GiveTurnTo(Color color) {
  state_.turn = color;
  state_.turn_elapsed = kNoTime;
}

void Clock::SetRemaining(Color color, absl::Duration remaining) {
  Side& side = state_.sides[color];
  if (remaining <= kNoTime && IsOwedPeriod(color)) {
    side.remaining = kNoTime;
    AddPeriodsToCover(color, -remaining);
    remaining += side.remaining;
  }
  side.remaining = std::clamp(remaining, kNoTime, kMostTime);
  side.overrun = kNoTime;
  if (side.remaining > kNoTime) {
    side.flag_fell.reset();
  } else if (!side.flag_fell) {
    side.flag_fell = state_.time;
  }
}

void Clock::AddTime(Color color, absl::Duration amount) {
  const absl::Duration sum = balance(color) + amount;
  if (sum <= kNoTime && amount >= kNoTime && !flagged(color)) {
    state_.sides[color].overrun = -sum;
  } else {
    SetRemaining(color, sum);
  }
}

void Clock::Rewind(Color color, int moves, absl::Duration remaining) {
  state_.sides[color].moves = moves;
  if (!control().add_period_at_zero) state_.sides[color].credited_period = place(color).ordinal;
  SetRemaining(color, remaining);
}

absl::Status CheckTimeOrder(absl::Time last, absl::Time now) {
  if (now >= last) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("time runs backwards: it is ",
                                                 absl::FormatDuration(last - now),
                                                 " before the last time given"));
}

}  // namespace arbiter
