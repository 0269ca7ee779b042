#ifndef SERVICE_DISPATCH_ERROR_DETAILS_H_
#define SERVICE_DISPATCH_ERROR_DETAILS_H_

#include <string>

#include "absl/status/status.h"
#include "google/rpc/status.pb.h"

namespace arbiter {

// What every transport tells of a failure: its message, cut short and printable, with an
// `ErrorInfo`, and a `BadRequest` if a field is at fault.
google::rpc::Status DetailsOf(const absl::Status& status);

// As the Connect protocol spells it, such as "invalid_argument".
std::string ConnectCodeOf(const absl::Status& status);

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_ERROR_DETAILS_H_
