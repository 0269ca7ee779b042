#ifndef SERVICE_SERVER_SECRET_FILE_H_
#define SERVICE_SERVER_SECRET_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter {

// "--`flag`: `path`: `cause`".
absl::Status SecretError(std::string_view flag, const std::string& path, std::string_view cause);

absl::StatusOr<std::string> ReadSecret(std::string_view flag, const std::string& path);

}  // namespace arbiter

#endif  // SERVICE_SERVER_SECRET_FILE_H_
