// Between Abseil's times and protobuf's.

#ifndef CLIENTS_CPP_TIMES_H_
#define CLIENTS_CPP_TIMES_H_

#include "absl/time/time.h"
#include "google/protobuf/util/time_util.h"

namespace arbiter::client {

inline google::protobuf::Timestamp ToProto(absl::Time time) {
  return google::protobuf::util::TimeUtil::NanosecondsToTimestamp(absl::ToUnixNanos(time));
}

inline google::protobuf::Duration ToProto(absl::Duration length) {
  return google::protobuf::util::TimeUtil::NanosecondsToDuration(absl::ToInt64Nanoseconds(length));
}

// For a `Duration`, or the time since 1970 of a `Timestamp`.
inline absl::Duration LengthOf(const auto& message) {
  return absl::Seconds(message.seconds()) + absl::Nanoseconds(message.nanos());
}

}  // namespace arbiter::client

#endif  // CLIENTS_CPP_TIMES_H_
