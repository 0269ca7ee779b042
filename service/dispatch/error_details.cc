#include "service/dispatch/error_details.h"

#include "absl/strings/ascii.h"
#include "core/base/text.h"
#include "google/rpc/error_details.pb.h"
#include "service/api/errors.h"

namespace arbiter {
namespace {

// Trailers that grow too large lose the whole error.
constexpr size_t kLongestMessage = 600;

}  // namespace

google::rpc::Status DetailsOf(const absl::Status& status) {
  const ErrorFacts facts = FactsOf(status);
  google::rpc::Status details;
  details.set_code(static_cast<int>(status.code()));
  details.set_message(Printable(facts.message.substr(0, kLongestMessage)));

  google::rpc::ErrorInfo info;
  info.set_reason(facts.reason);
  info.set_domain("arbiter");
  if (!facts.field.empty()) (*info.mutable_metadata())["field"] = facts.field;
  details.add_details()->PackFrom(info);

  if (!facts.field.empty()) {
    google::rpc::BadRequest bad_request;
    google::rpc::BadRequest::FieldViolation* violation = bad_request.add_field_violations();
    violation->set_field(facts.field);
    violation->set_description(Printable(status.message().substr(0, kLongestMessage)));
    details.add_details()->PackFrom(bad_request);
  }
  return details;
}

std::string ConnectCodeOf(const absl::Status& status) {
  return absl::IsCancelled(status) ? "canceled"
                                   : absl::AsciiStrToLower(absl::StatusCodeToString(status.code()));
}

}  // namespace arbiter
