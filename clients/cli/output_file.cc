#include "clients/cli/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace arbiter::cli {

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Create(const std::string& path) {
  std::unique_ptr<OutputFile> file(new OutputFile);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) return absl::ErrnoToStatus(errno, path);
  if (exists && !S_ISREG(old.st_mode)) {
    file->stream_ = std::fopen(path.c_str(), "wb");
  } else {
    std::error_code error;
    file->path_ = std::filesystem::weakly_canonical(path, error);  // A link stays one.
    if (error) return absl::ErrnoToStatus(error.value(), path);
    const std::string draft = absl::StrCat(file->path_, ".", getpid(), ".part");
    file->stream_ = std::fopen(draft.c_str(), "wbx");
    if (file->stream_ != nullptr) file->draft_ = draft;
    if (file->stream_ != nullptr && exists) fchmod(fileno(file->stream_), old.st_mode);
  }
  if (file->stream_ == nullptr) return absl::ErrnoToStatus(errno, path);
  return file;
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

absl::Status OutputFile::Commit() {
  const bool is_written = std::fflush(stream_) == 0 && std::ferror(stream_) == 0 &&
                          (draft_.empty() || (fsync(fileno(stream_)) == 0 &&
                                              std::rename(draft_.c_str(), path_.c_str()) == 0));
  if (!is_written) return absl::DataLossError("the output could not be written");
  draft_.clear();
  return absl::OkStatus();
}

}  // namespace arbiter::cli
