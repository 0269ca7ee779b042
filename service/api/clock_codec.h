// Time controls and clocks, between the API and core.

#ifndef SERVICE_API_CLOCK_CODEC_H_
#define SERVICE_API_CLOCK_CODEC_H_

#include "absl/status/statusor.h"
#include "arbiter/v1/clock.pb.h"
#include "core/clock/clock.h"
#include "core/rules/ruleset.h"
#include "service/api/board_codec.h"
#include "service/api/call.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// Errors name fields inside "time_control" and "clock".
// `fallback` has the periods for a message that names none.
absl::StatusOr<TimeControl> DecodeTimeControl(const v1::TimeControl& message, const Limits& limits,
                                              Notes* notes = nullptr,
                                              const TimeControl& fallback = {});
inline bool NamesPeriods(const v1::TimeControl& message) {
  return !message.shorthand().empty() || !message.pgn().empty() || !message.periods().empty();
}
// Gives the periods that `message` has in PGN's form the meaning that `rules` give that.
void ReadPgnFormsBy(const Ruleset& rules, const v1::TimeControl& message, TimeControl& control);
absl::StatusOr<Clock> DecodeClock(const v1::Clock& message, const Limits& limits);

// As the API's `Clock`.
void Write(const Clock& clock, WireWriter& out);

// The flags that are down, the first to fall first.
void EncodeFlags(const Clock& clock, google::protobuf::RepeatedField<int>* out);

}  // namespace arbiter

#endif  // SERVICE_API_CLOCK_CODEC_H_
