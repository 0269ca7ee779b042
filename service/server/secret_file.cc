#include "service/server/secret_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"

namespace arbiter {

absl::Status SecretError(std::string_view flag, const std::string& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("--", flag, ": ", path, ": ", cause));
}

absl::StatusOr<std::string> ReadSecret(std::string_view flag, const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return SecretError(flag, path, std::strerror(errno));
  return (std::ostringstream() << file.rdbuf()).str();
}

}  // namespace arbiter
