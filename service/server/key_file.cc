#include "service/server/key_file.h"

#include <utility>

#include "core/base/status_macros.h"
#include "service/server/secret_file.h"

namespace arbiter {

absl::Status KeyFile::Reload() {
  if (path_.empty()) return absl::OkStatus();
  ARBITER_ASSIGN_OR_RETURN(const std::string text, ReadSecret("token_keys", path_));
  const bool is_steady = std::exchange(last_text_, text) == text;
  const absl::StatusOr<Keyring> keys = Keyring::Parse(text);
  if (!keys.ok()) return SecretError("token_keys", path_, keys.status().message());
  if (*keys != adopted_ &&
      (keys->HasKeyCutFrom(adopted_) || (adopted_whole_lines_ && !text.ends_with('\n'))))
    return SecretError("token_keys", path_,
                       "it seems cut short: its last line must be whole, and end as it did before");
  if (is_steady || adopted_.empty()) {
    adopted_ = *keys;
    adopted_whole_lines_ = text.ends_with('\n');
  }
  Publish(adopted_.With(*keys));
  return absl::OkStatus();
}

void KeyFile::Publish(Keyring keys) {
  if (keys != versions_.back())
    current_.store(&versions_.emplace_back(std::move(keys)), std::memory_order_release);
}

}  // namespace arbiter
