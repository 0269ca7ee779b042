#ifndef SERVICE_DISPATCH_INFLATE_H_
#define SERVICE_DISPATCH_INFLATE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter {

// The contents of gzip or zlib data. `RESOURCE_EXHAUSTED` as soon as they pass `most` bytes.
absl::StatusOr<std::string> Inflate(std::string_view compressed, size_t most);

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_INFLATE_H_
