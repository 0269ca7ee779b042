// Instants and durations, exact to the nanosecond.

#ifndef SERVICE_API_TIME_CODEC_H_
#define SERVICE_API_TIME_CODEC_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"

namespace arbiter {

absl::StatusOr<absl::Time> DecodeTime(const google::protobuf::Timestamp& message,
                                      std::string_view field);
absl::StatusOr<absl::Duration> DecodeSignedDuration(const google::protobuf::Duration& message,
                                                    std::string_view field);
// Refuses a negative one.
absl::StatusOr<absl::Duration> DecodeDuration(const google::protobuf::Duration& message,
                                              std::string_view field);

// Its seconds and nanoseconds, both with its sign.
timespec SignedParts(absl::Duration duration);

void Encode(absl::Time time, google::protobuf::Timestamp* out);
void Encode(absl::Duration duration, google::protobuf::Duration* out);

}  // namespace arbiter

#endif  // SERVICE_API_TIME_CODEC_H_
