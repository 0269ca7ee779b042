#include "service/api/time_codec.h"

#include <cstdint>

#include "service/api/errors.h"

namespace arbiter {
namespace {

constexpr int64_t kYear1 = -62'135'596'800;
// Early enough that any flag time is still a valid Timestamp.
constexpr int64_t kYear9800 = 247'090'867'200;
constexpr int64_t kLongestSeconds = 315'576'000'000;
constexpr int32_t kBillion = 1'000'000'000;

}  // namespace

absl::StatusOr<absl::Time> DecodeTime(const google::protobuf::Timestamp& message,
                                      std::string_view field) {
  if (message.seconds() < kYear1 || message.seconds() >= kYear9800 || message.nanos() < 0 ||
      message.nanos() >= kBillion) {
    return FieldError(field, reasons::kInvalidValue,
                      "it must be a valid timestamp from the years 1 to 9799");
  }
  return absl::TimeFromTimespec({message.seconds(), message.nanos()});
}

absl::StatusOr<absl::Duration> DecodeSignedDuration(const google::protobuf::Duration& message,
                                                    std::string_view field) {
  const int64_t seconds = message.seconds();
  const int32_t nanos = message.nanos();
  if (seconds > kLongestSeconds || seconds < -kLongestSeconds || nanos >= kBillion ||
      nanos <= -kBillion || (seconds > 0 && nanos < 0) || (seconds < 0 && nanos > 0)) {
    return FieldError(field, reasons::kInvalidValue, "it is not a valid duration");
  }
  return absl::Seconds(seconds) + absl::Nanoseconds(nanos);
}

absl::StatusOr<absl::Duration> DecodeDuration(const google::protobuf::Duration& message,
                                              std::string_view field) {
  if (message.seconds() < 0 || message.nanos() < 0)
    return FieldError(field, reasons::kInvalidValue, "it must not be negative");
  return DecodeSignedDuration(message, field);
}

void Encode(absl::Time time, google::protobuf::Timestamp* out) {
  const timespec parts = absl::ToTimespec(time);
  out->set_seconds(parts.tv_sec);
  out->set_nanos(static_cast<int32_t>(parts.tv_nsec));
}

timespec SignedParts(absl::Duration duration) {
  if (duration >= absl::ZeroDuration()) return absl::ToTimespec(duration);
  const timespec parts = absl::ToTimespec(-duration);
  return {-parts.tv_sec, -parts.tv_nsec};
}

void Encode(absl::Duration duration, google::protobuf::Duration* out) {
  const timespec parts = SignedParts(duration);
  out->set_seconds(parts.tv_sec);
  out->set_nanos(static_cast<int32_t>(parts.tv_nsec));
}

}  // namespace arbiter
