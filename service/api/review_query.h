#ifndef SERVICE_API_REVIEW_QUERY_H_
#define SERVICE_API_REVIEW_QUERY_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/v1/review.pb.h"

namespace arbiter {

// A request with the options that a URL's query names, such as "repair=true&ruleset=fide".
absl::StatusOr<v1::ReviewPgnRequest> ReadReviewQuery(std::string_view query);

}  // namespace arbiter

#endif  // SERVICE_API_REVIEW_QUERY_H_
