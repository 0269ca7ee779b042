#include "service/api/errors.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

constexpr std::string_view kFieldKey = "arbiter/field";
constexpr std::string_view kReasonKey = "arbiter/reason";

std::string Payload(const absl::Status& status, std::string_view key) {
  return std::string(status.GetPayload(key).value_or(absl::Cord()));
}

}  // namespace

absl::Status FieldError(std::string_view field, std::string_view reason, std::string_view cause) {
  absl::Status status = absl::InvalidArgumentError(cause);
  status.SetPayload(kFieldKey, absl::Cord(field));
  status.SetPayload(kReasonKey, absl::Cord(reason));
  return status;
}

absl::Status Missing(std::string_view field, std::string_view hint) {
  return FieldError(field, reasons::kMissingField, hint);
}

absl::Status UnknownValue(std::string_view field, int number) {
  return FieldError(field, reasons::kInvalidValue,
                    absl::StrCat(number, " is not one of its values"));
}

absl::Status CallCancelled() {
  return absl::CancelledError("the call was cancelled or its deadline passed");
}

absl::Status NotAMessage() {
  return FieldError(
      "request", reasons::kInvalidValue,
      "it is not a valid message of this method's type, or a string in it is not UTF-8");
}

absl::Status WithReason(absl::Status status, std::string_view reason) {
  status.SetPayload(kReasonKey, absl::Cord(reason));
  return status;
}

absl::Status OverLimit(std::string_view field, int64_t size, std::string_view unit, int64_t limit,
                       std::string_view flag) {
  return FieldError(
      field, reasons::kLimitExceeded,
      absl::StrCat(size, " ", unit, " exceed the limit of ", limit, " (--", flag, ")"));
}

absl::Status CheckSize(std::string_view field, size_t size, std::string_view unit, size_t limit) {
  if (size <= limit) return absl::OkStatus();
  return FieldError(field, reasons::kLimitExceeded,
                    absl::StrCat(size, " ", unit, " exceed the limit of ", limit));
}

absl::Status Overloaded(std::string_view cause) {
  return WithReason(absl::UnavailableError(absl::StrCat("overloaded: ", cause,
                                                        "; retry, on another replica if possible")),
                    reasons::kOverloaded);
}

absl::Status In(std::string_view parent, const absl::Status& status, std::string_view reason) {
  if (!absl::IsInvalidArgument(status)) return status;
  const std::string field = Payload(status, kFieldKey);
  const std::string known = Payload(status, kReasonKey);
  return FieldError(absl::StrCat(parent, field.empty() ? "" : ".", field),
                    known.empty() ? reason : known, status.message());
}

std::string Indexed(std::string_view field, int index) {
  return absl::StrCat(field, "[", index, "]");
}

ErrorFacts FactsOf(const absl::Status& status) {
  ErrorFacts facts{Payload(status, kFieldKey), Payload(status, kReasonKey)};
  if (facts.reason.empty()) facts.reason = absl::StatusCodeToString(status.code());
  facts.message = absl::StrCat(facts.field, facts.field.empty() ? "" : ": ", status.message());
  return facts;
}

}  // namespace arbiter
