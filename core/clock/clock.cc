#include "core/clock/clock.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace arbiter {
namespace {

constexpr int kMostMoves = 1'000'000'000;

}  // namespace

Clock::Clock(TimeControl control, Color first, absl::Time now)
    : state_{.control = std::move(control), .turn = first, .time = now} {
  for (const Color color : kColors) state_.sides[color].remaining = InitialTime(color);
}

absl::StatusOr<Clock> Clock::Restore(State state, const TimeControlLimits& limits) {
  if (!state.control.timed())
    return absl::InvalidArgumentError("the clock has no time control; send it back whole");
  ARBITER_RETURN_IF_ERROR(Validate(state.control, limits));
  if (state.turn_elapsed < kNoTime)
    return absl::InvalidArgumentError("the time elapsed in this turn is negative");
  for (const Color color : kColors) {
    const Side& side = state.sides[color];
    const auto fault = [color](std::string_view what) {
      return absl::InvalidArgumentError(absl::StrCat(Name(color), "'s ", what));
    };
    if (side.remaining < kNoTime || side.remaining > kMostTime)
      return fault("remaining time is negative or above 100 years");
    if (side.moves < 0 || side.moves > kMostMoves || side.credited_period < 0)
      return fault("move or period count is out of range");
    if (side.lag_refunded < kNoTime) return fault("refunded lag is negative");
    if (side.flag_fell.has_value() != (side.remaining == kNoTime))
      return fault("flag does not match the remaining time");
  }
  return Clock(std::move(state));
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
  return period.delay_kind == DelayKind::kSimple
             ? std::max(period.delay - state_.turn_elapsed, kNoTime)
             : kNoTime;
}

std::optional<Color> Clock::FirstFlag() const {
  const std::optional<absl::Time>& white = state_.sides[Color::kWhite].flag_fell;
  const std::optional<absl::Time>& black = state_.sides[Color::kBlack].flag_fell;
  if (!white && !black) return std::nullopt;
  return white && (!black || *white <= *black) ? Color::kWhite : Color::kBlack;
}

std::optional<absl::Time> Clock::FlagTime() const {
  if (!running() || flagged(turn())) return std::nullopt;
  return state_.time + DelayLeft() + remaining(turn());
}

absl::Status Clock::AdvanceTo(absl::Time now) {
  if (now < state_.time) return CheckTimeOrder(state_.time, now);
  if (running()) {
    Side& side = state_.sides[turn()];
    const absl::Duration elapsed = now - state_.time;
    const absl::Duration charged = std::max(elapsed - DelayLeft(), kNoTime);
    if (!side.flag_fell && charged >= side.remaining) side.flag_fell = FlagTime();
    side.remaining = std::max(side.remaining - charged, kNoTime);
    state_.turn_elapsed += elapsed;
  }
  state_.time = now;
  return absl::OkStatus();
}

void Clock::Press(absl::Duration lag) {
  const Color mover = turn();
  const int move = std::min(state_.sides[mover].moves + 1, kMostMoves);
  PayForMove(mover, move, lag);
  SetMoves(mover, move);
  GiveTurnTo(Opponent(mover));
}

void Clock::PayForMove(Color mover, int move, absl::Duration lag) {
  Side& side = state_.sides[mover];
  if (side.flag_fell) return;
  const Periods& periods = control().periods[mover];
  const Period& period = *PlaceAfter(periods, move - 1).period;
  const absl::Duration spent = mover == turn() ? state_.turn_elapsed : kNoTime;
  const absl::Duration covered = std::min(spent, period.delay);
  const LagAllowance& allowance = control().lag;
  absl::Duration refund = std::min({lag, allowance.per_move, spent - covered});
  if (allowance.per_game > kNoTime)
    refund = std::min(refund, allowance.per_game - side.lag_refunded);
  refund = std::max(refund, kNoTime);
  side.lag_refunded += refund;
  const Period& paying =
      control().increment_before_move ? *PlaceAfter(periods, move).period : period;
  AddTime(mover, refund + paying.increment +
                     (period.delay_kind == DelayKind::kBronstein ? covered : kNoTime));
}

void Clock::SetMoves(Color color, int moves) {
  Side& side = state_.sides[color];
  const bool advanced = moves > side.moves;
  while (side.moves < moves) {
    ++side.moves;
    const PeriodPlace now = place(color);
    if (now.ordinal <= side.credited_period) continue;
    side.credited_period = now.ordinal;
    if (!side.flag_fell) AddTime(color, now.period->time);  // FIDE 6.3.2: the rest carries over.
  }
  side.moves = moves;
  const Period& period = *place(color).period;
  if (advanced && period.per_move && !side.flag_fell) side.remaining = period.time;
}

void Clock::GiveTurnTo(Color color) {
  state_.turn = color;
  state_.turn_elapsed = kNoTime;
}

void Clock::SetRemaining(Color color, absl::Duration remaining) {
  Side& side = state_.sides[color];
  side.remaining = std::clamp(remaining, kNoTime, kMostTime);
  if (side.remaining > kNoTime) {
    side.flag_fell.reset();
  } else if (!side.flag_fell) {
    side.flag_fell = state_.time;
  }
}

void Clock::Rewind(Color color, int moves, absl::Duration remaining) {
  state_.sides[color].moves = moves;
  state_.sides[color].credited_period = place(color).ordinal;
  SetRemaining(color, remaining);
}

absl::Status CheckTimeOrder(absl::Time last, absl::Time now) {
  if (now >= last) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("time runs backwards: it is ",
                                                 absl::FormatDuration(last - now),
                                                 " before the last time given"));
}

}  // namespace arbiter
