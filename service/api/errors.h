// Errors that name the field at fault. The field and the reason travel as payloads of the status.

#ifndef SERVICE_API_ERRORS_H_
#define SERVICE_API_ERRORS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace arbiter {

// The values of `ErrorInfo.reason`.
namespace reasons {
inline constexpr std::string_view kMissingField = "MISSING_FIELD";
inline constexpr std::string_view kInvalidValue = "INVALID_VALUE";
inline constexpr std::string_view kInvalidFen = "INVALID_FEN";
inline constexpr std::string_view kInvalidMoveText = "INVALID_MOVE_TEXT";
inline constexpr std::string_view kIllegalMove = "ILLEGAL_MOVE";
inline constexpr std::string_view kInvalidTimeControl = "INVALID_TIME_CONTROL";
inline constexpr std::string_view kTimeRunsBackwards = "TIME_RUNS_BACKWARDS";
inline constexpr std::string_view kInvalidState = "INVALID_STATE";
inline constexpr std::string_view kLimitExceeded = "LIMIT_EXCEEDED";
inline constexpr std::string_view kNoGames = "NO_GAMES";
inline constexpr std::string_view kOverloaded = "OVERLOADED";
inline constexpr std::string_view kNewerState = "NEWER_STATE";
inline constexpr std::string_view kDeferred = "DEFERRED";
inline constexpr std::string_view kMethodDisabled = "METHOD_DISABLED";
inline constexpr std::string_view kIdle = "IDLE";
}  // namespace reasons

absl::Status FieldError(std::string_view field, std::string_view reason, std::string_view cause);
absl::Status Missing(std::string_view field, std::string_view hint = "it is required");
absl::Status UnknownValue(std::string_view field, int number);
// "`field`: 300 bytes exceed the limit of 256 (--`flag`)".
absl::Status OverLimit(std::string_view field, int64_t size, std::string_view unit, int64_t limit,
                       std::string_view flag);
// Fails past a limit that no flag changes.
absl::Status CheckSize(std::string_view field, size_t size, std::string_view unit, size_t limit);
absl::Status Overloaded(std::string_view cause);
absl::Status CallCancelled();
absl::Status NotAMessage();
absl::Status WithReason(absl::Status status, std::string_view reason);

// Puts the field of an error inside `parent`. An error that has no field gets `parent` and
// `reason`.
absl::Status In(std::string_view parent, const absl::Status& status,
                std::string_view reason = reasons::kInvalidValue);

template <typename T>
absl::StatusOr<T> In(std::string_view parent, absl::StatusOr<T> result,
                     std::string_view reason = reasons::kInvalidValue) {
  if (result.ok()) return result;
  return In(parent, result.status(), reason);
}

// "moves[3]".
std::string Indexed(std::string_view field, int index);

struct ErrorFacts {
  std::string field;
  std::string reason;
  std::string message;  // The field, then the cause.
};
ErrorFacts FactsOf(const absl::Status& status);

}  // namespace arbiter

#endif  // SERVICE_API_ERRORS_H_
