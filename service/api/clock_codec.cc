#include "service/api/clock_codec.h"

#include <algorithm>
#include <utility>

#include "core/base/status_macros.h"
#include "core/clock/time_control_text.h"
#include "service/api/board_codec.h"
#include "service/api/errors.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

using PeriodMessages = google::protobuf::RepeatedPtrField<v1::Period>;

absl::StatusOr<Period> DecodePeriod(const v1::Period& message) {
  Period period{
      .moves = message.moves(), .per_move = message.per_move(), .hourglass = message.hourglass()};
  ARBITER_ASSIGN_OR_RETURN(period.time, DecodeDuration(message.time(), "time"));
  ARBITER_ASSIGN_OR_RETURN(period.increment, DecodeDuration(message.increment(), "increment"));
  ARBITER_ASSIGN_OR_RETURN(period.delay, DecodeDuration(message.delay(), "delay"));
  ARBITER_ASSIGN_OR_RETURN(const std::optional<DelayKind> kind,
                           DecodeOptionalEnum<DelayKind>(message.delay_kind(), "delay_kind"));
  period.delay_kind = kind.value_or(DelayKind::kSimple);
  return period;
}

// The periods, from whichever form is given. The fields' names start with `prefix`.
absl::StatusOr<TimeControlReading> DecodePeriods(std::string_view shorthand, std::string_view pgn,
                                                 const PeriodMessages& spelled,
                                                 const std::string& prefix, const Limits& limits) {
  const int forms = (shorthand.empty() ? 0 : 1) + (pgn.empty() ? 0 : 1) + (spelled.empty() ? 0 : 1);
  if (forms > 1)
    return FieldError(prefix + (shorthand.empty() ? "pgn" : "shorthand"),
                      reasons::kInvalidTimeControl, "give only one of shorthand, pgn and periods");
  if (!shorthand.empty())
    return In(prefix + "shorthand", ReadTimeControl(shorthand, BareTime::kMinutes),
              reasons::kInvalidTimeControl);
  if (!pgn.empty())
    return In(prefix + "pgn", ReadTimeControl(pgn, BareTime::kSeconds),
              reasons::kInvalidTimeControl);
  if (spelled.size() > limits.time_control.max_periods) {
    return OverLimit(prefix + "periods", spelled.size(), "periods", limits.time_control.max_periods,
                     "max_periods");
  }
  Periods periods;
  for (int i = 0; i < spelled.size(); ++i) {
    const absl::StatusOr<Period> period = DecodePeriod(spelled[i]);
    if (!period.ok()) return In(Indexed(prefix + "periods", i), period.status());
    periods.push_back(*period);
  }
  return TimeControlReading{{{periods, periods}}};
}

absl::Status DecodeLagOptions(const v1::TimeControl& message, TimeControl& control) {
  LagAllowance& lag = control.lag;
  lag.saves_flag = message.lag_saves_flag();
  ARBITER_ASSIGN_OR_RETURN(lag.quota_gain,
                           DecodeDuration(message.lag_quota_gain(), "lag_quota_gain"));
  if (message.lag_quota() && lag.quota_gain == kNoTime && control.timed())
    lag.quota_gain = std::max(LichessQuotaGain(control.periods[Color::kWhite]),
                              LichessQuotaGain(control.periods[Color::kBlack]));
  if (message.has_longest_quota_wait()) {
    if (!lag.saves_flag || !(message.lag_quota() || lag.quota_gain > kNoTime))
      return FieldError("longest_quota_wait", reasons::kInvalidValue,
                        "it goes only with lag_quota and lag_saves_flag");
    ARBITER_ASSIGN_OR_RETURN(lag.longest_quota_wait,
                             DecodeDuration(message.longest_quota_wait(), "longest_quota_wait"));
  }
  if (lag.saves_flag && !message.lag_quota() && lag.per_move + lag.quota_gain == kNoTime)
    return Missing("lag_per_move", "lag_saves_flag needs an allowance: give this or lag_quota");
  return absl::OkStatus();
}

absl::StatusOr<TimeControl> DecodeControlFields(const v1::TimeControl& message,
                                                const Limits& limits, Notes* notes,
                                                const TimeControl& fallback) {
  const auto note = [notes](const TimeControlReading& reading) {
    if (notes != nullptr && !reading.assumed.empty()) *notes->Add() = reading.assumed;
  };
  ARBITER_ASSIGN_OR_RETURN(
      TimeControlReading both,
      DecodePeriods(message.shorthand(), message.pgn(), message.periods(), "", limits));
  note(both);
  TimeControl control = NamesPeriods(message) ? TimeControl{std::move(both.periods)} : fallback;
  if (!message.black_shorthand().empty() || !message.black_pgn().empty() ||
      !message.black_periods().empty()) {
    ARBITER_ASSIGN_OR_RETURN(const TimeControlReading black,
                             DecodePeriods(message.black_shorthand(), message.black_pgn(),
                                           message.black_periods(), "black_", limits));
    note(black);
    control.periods[Color::kBlack] = black.periods[Color::kBlack];
  }
  control.increment_before_move = message.increment_before_move();
  control.add_period_at_zero = message.add_period_at_zero();
  ARBITER_ASSIGN_OR_RETURN(control.lag.per_move,
                           DecodeDuration(message.lag_per_move(), "lag_per_move"));
  ARBITER_ASSIGN_OR_RETURN(control.lag.per_game,
                           DecodeDuration(message.lag_per_game(), "lag_per_game"));
  if (message.has_margin()) {
    ARBITER_ASSIGN_OR_RETURN(control.margin, DecodeDuration(message.margin(), "margin"));
  }
  ARBITER_RETURN_IF_ERROR(Validate(control, limits.time_control));
  if (message.lag_saves_flag() || message.lag_quota() || message.has_lag_quota_gain() ||
      message.has_longest_quota_wait()) {
    ARBITER_RETURN_IF_ERROR(DecodeLagOptions(message, control));
    ARBITER_RETURN_IF_ERROR(Validate(control, limits.time_control));
  }
  return control;
}

absl::StatusOr<Clock::Side> DecodeFace(const v1::ClockFace& message) {
  if (!message.has_remaining()) return Missing("remaining");
  Clock::Side side{.moves = message.moves(), .credited_period = message.period()};
  ARBITER_ASSIGN_OR_RETURN(side.remaining, DecodeDuration(message.remaining(), "remaining"));
  ARBITER_ASSIGN_OR_RETURN(side.lag_refunded,
                           DecodeDuration(message.lag_refunded(), "lag_refunded"));
  ARBITER_ASSIGN_OR_RETURN(side.overrun, DecodeDuration(message.overrun(), "overrun"));
  ARBITER_ASSIGN_OR_RETURN(side.lag_quota, DecodeDuration(message.lag_quota(), "lag_quota"));
  side.berserk = message.berserk();
  if (message.has_flag_fell_time()) {
    ARBITER_ASSIGN_OR_RETURN(side.flag_fell,
                             DecodeTime(message.flag_fell_time(), "flag_fell_time"));
  }
  return side;
}

absl::StatusOr<Clock> DecodeClockFields(const v1::Clock& message, const Limits& limits) {
  Clock::State state;
  if (!message.has_time_control())
    return Missing("time_control", "send back the whole clock that the last call returned");
  if (!message.has_time()) return Missing("time");
  ARBITER_ASSIGN_OR_RETURN(state.control, DecodeTimeControl(message.time_control(), limits));
  ARBITER_ASSIGN_OR_RETURN(state.sides[Color::kWhite], In("white", DecodeFace(message.white())));
  ARBITER_ASSIGN_OR_RETURN(state.sides[Color::kBlack], In("black", DecodeFace(message.black())));
  ARBITER_ASSIGN_OR_RETURN(state.turn, DecodeEnum<Color>(message.turn(), "turn"));
  state.running = message.running() != v1::COLOR_UNSPECIFIED;
  if (state.running && message.running() != message.turn())
    return FieldError("running", reasons::kInvalidValue, "it must be unset or equal to turn");
  ARBITER_ASSIGN_OR_RETURN(state.time, DecodeTime(message.time(), "time"));
  ARBITER_ASSIGN_OR_RETURN(state.turn_elapsed,
                           DecodeDuration(message.turn_elapsed(), "turn_elapsed"));
  return Clock::Restore(std::move(state), limits.time_control);
}

void WritePeriod(const Period& period, WireWriter& out) {
  using Out = v1::Period;
  out.Set(Out::kMovesFieldNumber, period.moves);
  out.Set(Out::kPerMoveFieldNumber, period.per_move);
  out.Set(Out::kHourglassFieldNumber, period.hourglass);
  out.Add(Out::kTimeFieldNumber, period.time);
  if (period.increment != kNoTime) out.Add(Out::kIncrementFieldNumber, period.increment);
  if (period.delay == kNoTime) return;
  out.Add(Out::kDelayFieldNumber, period.delay);
  out.Set(Out::kDelayKindFieldNumber, Encode(period.delay_kind));
}

void WriteControl(const TimeControl& control, WireWriter& out) {
  using Out = v1::TimeControl;
  const auto add_periods = [&](int field, Color color) {
    for (const Period& period : control.periods[color])
      out.Nest(field, [&] { WritePeriod(period, out); });
  };
  add_periods(Out::kPeriodsFieldNumber, Color::kWhite);
  if (control.periods[Color::kBlack] != control.periods[Color::kWhite])
    add_periods(Out::kBlackPeriodsFieldNumber, Color::kBlack);
  out.Set(Out::kIncrementBeforeMoveFieldNumber, control.increment_before_move);
  out.Set(Out::kAddPeriodAtZeroFieldNumber, control.add_period_at_zero);
  if (control.lag.per_move != kNoTime) out.Add(Out::kLagPerMoveFieldNumber, control.lag.per_move);
  if (control.lag.per_game != kNoTime) out.Add(Out::kLagPerGameFieldNumber, control.lag.per_game);
  if (control.margin != kNoTime) out.Add(Out::kMarginFieldNumber, control.margin);
  out.Set(Out::kLagSavesFlagFieldNumber, control.lag.saves_flag);
  out.Set(Out::kLagQuotaFieldNumber, control.lag.quota_gain != kNoTime);
  if (control.lag.quota_gain != kNoTime)
    out.Add(Out::kLagQuotaGainFieldNumber, control.lag.quota_gain);
  if (control.lag.longest_quota_wait != kNoTime)
    out.Add(Out::kLongestQuotaWaitFieldNumber, control.lag.longest_quota_wait);
}

void WriteFace(const Clock::Side& side, WireWriter& out) {
  using Out = v1::ClockFace;
  out.Add(Out::kRemainingFieldNumber, side.remaining);
  out.Set(Out::kMovesFieldNumber, side.moves);
  out.Set(Out::kPeriodFieldNumber, side.credited_period);
  if (side.lag_refunded != kNoTime) out.Add(Out::kLagRefundedFieldNumber, side.lag_refunded);
  if (side.overrun != kNoTime) out.Add(Out::kOverrunFieldNumber, side.overrun);
  if (side.lag_quota != kNoTime) out.Add(Out::kLagQuotaFieldNumber, side.lag_quota);
  out.Set(Out::kBerserkFieldNumber, side.berserk);
  if (side.flag_fell) out.Add(Out::kFlagFellTimeFieldNumber, *side.flag_fell);
}

}  // namespace

absl::StatusOr<TimeControl> DecodeTimeControl(const v1::TimeControl& message, const Limits& limits,
                                              Notes* notes, const TimeControl& fallback) {
  return In("time_control", DecodeControlFields(message, limits, notes, fallback),
            reasons::kInvalidTimeControl);
}

void ReadPgnFormsBy(const Ruleset& rules, const v1::TimeControl& message, TimeControl& control) {
  if (!rules.pgn_time_is_per_move) return;
  const bool for_both = message.black_shorthand().empty() && message.black_periods().empty();
  if (!message.pgn().empty()) ReadAsTimePerMove(control.periods[Color::kWhite]);
  if (!message.black_pgn().empty() || (for_both && !message.pgn().empty()))
    ReadAsTimePerMove(control.periods[Color::kBlack]);
}

absl::StatusOr<Clock> DecodeClock(const v1::Clock& message, const Limits& limits) {
  return In("clock", DecodeClockFields(message, limits));
}

void Write(const Clock& clock, WireWriter& out) {
  using Out = v1::Clock;
  const Clock::State& state = clock.state();
  out.Nest(Out::kWhiteFieldNumber, [&] { WriteFace(state.sides[Color::kWhite], out); });
  out.Nest(Out::kBlackFieldNumber, [&] { WriteFace(state.sides[Color::kBlack], out); });
  if (state.running) out.Set(Out::kRunningFieldNumber, Encode(state.turn));
  out.Set(Out::kTurnFieldNumber, Encode(state.turn));
  out.Add(Out::kTimeFieldNumber, state.time);
  if (state.turn_elapsed != kNoTime) out.Add(Out::kTurnElapsedFieldNumber, state.turn_elapsed);
  out.Nest(Out::kTimeControlFieldNumber, [&] { WriteControl(state.control, out); });
}

void EncodeFlags(const Clock& clock, google::protobuf::RepeatedField<int>* out) {
  const std::optional<Color> first = clock.FirstFlag();
  if (!first) return;
  out->Add(Encode(*first));
  if (clock.flagged(Opponent(*first))) out->Add(Encode(Opponent(*first)));
}

}  // namespace arbiter
