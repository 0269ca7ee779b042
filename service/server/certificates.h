#ifndef SERVICE_SERVER_CERTIFICATES_H_
#define SERVICE_SERVER_CERTIFICATES_H_

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "service/server/config.h"

namespace arbiter {

// The TLS files in force. gRPC aborts on an empty key and fails every handshake on a wrong one, so
// it never sees the real files: it watches copies in memory, replaced only by ones that were
// checked.
class Certificates {
 public:
  explicit Certificates(const Config& config) : config_(config) {}

  // On failure the last good files stay.
  absl::Status Reload();

  // Nothing without TLS.
  std::optional<TlsPaths> paths() const;
  // It changes when what they hold does.
  int version() const { return identity_.version() + client_roots_.version(); }

 private:
  class Copy {
   public:
    Copy() = default;
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy();

    absl::Status Replace(const std::string& text);
    std::string path() const;  // Empty before the first text.
    int version() const { return version_; }

   private:
    std::string text_;
    int descriptor_ = -1;
    int version_ = 0;
  };

  const Config& config_;
  Copy identity_, client_roots_;
};

}  // namespace arbiter

#endif  // SERVICE_SERVER_CERTIFICATES_H_
