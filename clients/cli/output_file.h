// A file that is written beside its name, and takes that name only once it is whole.

#ifndef CLIENTS_CLI_OUTPUT_FILE_H_
#define CLIENTS_CLI_OUTPUT_FILE_H_

#include <cstdio>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace arbiter::cli {

class OutputFile {
 public:
  // A device or a pipe is written directly.
  static absl::StatusOr<std::unique_ptr<OutputFile>> Create(const std::string& path);
  // Removes what was written, unless it was committed.
  ~OutputFile();

  std::FILE* stream() const { return stream_; }
  // Puts it in the place of any file of that name, whose permissions it keeps.
  absl::Status Commit();

 private:
  OutputFile() = default;

  std::FILE* stream_ = nullptr;
  std::string path_;
  std::string draft_;  // Empty if there is none.
};

}  // namespace arbiter::cli

#endif  // CLIENTS_CLI_OUTPUT_FILE_H_
