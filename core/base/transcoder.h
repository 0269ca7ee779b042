#ifndef CORE_BASE_TRANSCODER_H_
#define CORE_BASE_TRANSCODER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter {

// Turns a stream in a named encoding, split anywhere, into UTF-8. A byte that means nothing in it
// becomes U+FFFD. A stream that opens with UTF-8's byte order mark is left as it is.
class Transcoder {
 public:
  // Passes everything through.
  Transcoder() = default;
  // The empty name passes everything through.
  static absl::StatusOr<Transcoder> For(const std::string& encoding);

  // Good until the next call. It is empty if `bytes` ends no character.
  std::string_view Convert(std::string_view bytes);
  // Whether a byte so far has meant nothing in the encoding.
  bool lost_bytes() const { return lost_bytes_; }

 private:
  struct Closer {
    void operator()(void* converter) const;
  };

  std::unique_ptr<void, Closer> converter_;
  bool has_begun_ = false;
  bool lost_bytes_ = false;
  std::string unfinished_;
  std::string text_;
};

}  // namespace arbiter

#endif  // CORE_BASE_TRANSCODER_H_
