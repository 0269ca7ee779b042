// Reviews one file on many threads, keeping its order.

#ifndef CLIENTS_CLI_PARALLEL_REVIEW_H_
#define CLIENTS_CLI_PARALLEL_REVIEW_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "clients/cli/review_report.h"
#include "core/review/review.h"

namespace arbiter::cli {

// `read` gives the file's chunks and then an empty one. `describe` runs on any thread; `print` runs
// on one at a time, in the file's order.
absl::Status ReviewInParallel(const ReviewOptions& options, int threads,
                              absl::FunctionRef<absl::StatusOr<std::string_view>()> read,
                              absl::FunctionRef<void(const Review&, Report&)> describe,
                              absl::FunctionRef<void(const Report&)> print);

}  // namespace arbiter::cli

#endif  // CLIENTS_CLI_PARALLEL_REVIEW_H_
