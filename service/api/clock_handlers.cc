#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "service/api/board_codec.h"
#include "service/api/charges.h"
#include "service/api/clock_codec.h"
#include "service/api/handlers.h"
#include "service/api/rules_codec.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

absl::StatusOr<Clock> StartClock(const v1::TickClockRequest& request, std::optional<Color> first,
                                 absl::Time now, const Ruleset& rules, const Limits& limits,
                                 Notes* notes) {
  if (request.has_clock())
    return FieldError("clock", reasons::kInvalidValue,
                      "ACTION_START makes a new clock; to go on with this one use ACTION_RESUME");
  if (!request.has_time_control())
    return Missing("time_control", "it is required to start a clock");
  ARBITER_ASSIGN_OR_RETURN(TimeControl control,
                           DecodeTimeControl(request.time_control(), limits, notes));
  if (!control.timed())
    return FieldError("time_control", reasons::kInvalidTimeControl,
                      "an untimed game has no clock to start");
  ReadPgnFormsBy(rules, request.time_control(), control);
  Clock clock = StartingClock(rules, std::move(control), first.value_or(Color::kWhite), now);
  clock.Resume();
  return clock;
}

absl::Status Press(const v1::TickClockRequest& request, std::optional<Color> color, Clock& clock) {
  if (!clock.running())
    return FieldError("action", reasons::kInvalidValue,
                      "the clock is paused; resume it before pressing");
  if (color && color != clock.turn())
    return FieldError("color", reasons::kInvalidValue,
                      absl::StrCat("it is ", Name(clock.turn()), "'s clock that is running"));
  ARBITER_ASSIGN_OR_RETURN(const absl::Duration lag, DecodeDuration(request.lag(), "lag"));
  clock.Press(lag);
  return absl::OkStatus();
}

absl::Status Adjust(const v1::TickClockRequest& request, std::optional<Color> color, Clock& clock) {
  if (!color) return Missing("color", "say whose time to adjust");
  if (request.has_add_time() == request.has_set_time())
    return Missing("add_time", "give either add_time or set_time");
  ARBITER_ASSIGN_OR_RETURN(const absl::Duration added,
                           DecodeSignedDuration(request.add_time(), "add_time"));
  ARBITER_ASSIGN_OR_RETURN(const absl::Duration set,
                           DecodeDuration(request.set_time(), "set_time"));
  if (request.has_set_time()) clock.FollowSetting(*color, set);
  clock.SetRemaining(*color, request.has_set_time() ? set : clock.remaining(*color) + added);
  return absl::OkStatus();
}

absl::StatusOr<Clock> WorkClock(const v1::TickClockRequest& request, std::optional<Color> color,
                                absl::Time now, const Limits& limits) {
  if (!request.has_clock())
    return Missing("clock",
                   "send the clock that the last call returned, or start one with ACTION_START");
  ARBITER_ASSIGN_OR_RETURN(Clock clock, DecodeClock(request.clock(), limits));
  ARBITER_RETURN_IF_ERROR(In("time", clock.AdvanceTo(now), reasons::kTimeRunsBackwards));
  if (request.action() == v1::ACTION_PAUSE) clock.Pause();
  if (request.action() == v1::ACTION_RESUME) clock.Resume();
  if (request.action() == v1::ACTION_PRESS) ARBITER_RETURN_IF_ERROR(Press(request, color, clock));
  if (request.action() == v1::ACTION_ADJUST) ARBITER_RETURN_IF_ERROR(Adjust(request, color, clock));
  return clock;
}

}  // namespace

absl::Status Handle(const v1::TickClockRequest& request, v1::TickClockResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForTimeControl(request.time_control()) +
                                      charges::ForTimeControl(request.clock().time_control())));
  if (!v1::Action_IsValid(request.action())) return UnknownValue("action", request.action());
  if (!request.has_time())
    return Missing("time", "it is required: Arbiter never reads the wall clock");
  ARBITER_ASSIGN_OR_RETURN(const absl::Time now, DecodeTime(request.time(), "time"));
  ARBITER_ASSIGN_OR_RETURN(const std::optional<Color> color,
                           DecodeOptionalEnum<Color>(request.color(), "color"));
  ARBITER_ASSIGN_OR_RETURN(const Ruleset rules, DecodeRuleset(request.ruleset()));
  ARBITER_ASSIGN_OR_RETURN(
      const Clock clock,
      request.action() == v1::ACTION_START
          ? StartClock(request, color, now, rules, call.limits, response->mutable_notes())
          : WorkClock(request, color, now, call.limits));
  AddWritten(v1::TickClockResponse::kClockFieldNumber, response,
             [&clock](WireWriter& out) { Write(clock, out); });
  EncodeFlags(clock, response->mutable_flagged());
  if (const std::optional<absl::Time> flag_time = clock.FlagTime())
    Encode(*flag_time, response->mutable_flag_time());
  response->set_category(Encode(Categorize(clock.control(), rules.categories)));
  return absl::OkStatus();
}

}  // namespace arbiter
