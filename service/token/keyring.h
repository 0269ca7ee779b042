#ifndef SERVICE_TOKEN_KEYRING_H_
#define SERVICE_TOKEN_KEYRING_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace arbiter {

// The keys that sign tokens. The first signs, and all verify, so that keys can rotate.
class Keyring {
 public:
  static constexpr size_t kSignatureSize = 20;  // Which key (4), then a truncated HMAC-SHA256 (16).

  // With no keys, tokens are not signed.
  Keyring() = default;

  // One secret of at least 16 characters on each line. Blank lines and "#" lines are ignored.
  static absl::StatusOr<Keyring> Parse(std::string_view text);

  bool empty() const { return keys_.empty(); }

  // These keys, signing as before, and also verifying with those of `more`.
  Keyring With(const Keyring& more) const;
  // Whether one of these keys is only the beginning of one in `whole`.
  bool HasKeyCutFrom(const Keyring& whole) const;

  // There must be a key.
  std::string Sign(std::string_view message) const;
  absl::Status Verify(std::string_view message, std::string_view signature) const;

  friend bool operator==(const Keyring&, const Keyring&) = default;

 private:
  struct Key {
    friend bool operator==(const Key&, const Key&) = default;

    std::string id;
    std::string secret;
  };

  std::vector<Key> keys_;
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_KEYRING_H_
