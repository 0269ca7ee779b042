#ifndef SERVICE_SERVER_KEY_FILE_H_
#define SERVICE_SERVER_KEY_FILE_H_

#include <atomic>
#include <list>
#include <string>

#include "absl/status/status.h"
#include "service/token/keyring.h"

namespace arbiter {

// The token keys in force. One thread reloads them while any number read them.
//
// A token signed with a half-written key would be lost for good. So a changed file verifies at
// once, but signs, and drops old keys, only when the next reload finds it the same. One that looks
// cut short is never adopted.
class KeyFile {
 public:
  // An empty path means no keys.
  explicit KeyFile(std::string path)
      : path_(std::move(path)), versions_(1), current_(&versions_.back()) {}

  // On failure the keys stay as they were.
  absl::Status Reload();

  const Keyring& keys() const { return *current_.load(std::memory_order_acquire); }

 private:
  void Publish(Keyring keys);

  std::string path_;
  std::string last_text_;
  Keyring adopted_;
  bool adopted_whole_lines_ = false;
  std::list<Keyring> versions_;  // Old ones are kept, as a call may still be using them.
  std::atomic<const Keyring*> current_;
};

}  // namespace arbiter

#endif  // SERVICE_SERVER_KEY_FILE_H_
