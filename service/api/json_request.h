#ifndef SERVICE_API_JSON_REQUEST_H_
#define SERVICE_API_JSON_REQUEST_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"

namespace arbiter {

// The binary form of a request in proto3 JSON. Nothing at all means `{}`. An unknown field is an
// error, as a misspelt one would otherwise be ruled on as if it were not there.
absl::StatusOr<std::string> JsonToBinary(std::string_view json,
                                         const google::protobuf::Descriptor& type, int max_depth);

}  // namespace arbiter

#endif  // SERVICE_API_JSON_REQUEST_H_
