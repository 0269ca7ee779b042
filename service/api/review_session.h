#ifndef SERVICE_API_REVIEW_SESSION_H_
#define SERVICE_API_REVIEW_SESSION_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/transcoder.h"
#include "core/review/review.h"
#include "service/api/call.h"
#include "service/api/format.h"

namespace arbiter {

// One review of a PGN file, from binary requests to answers in `format`. Not thread-safe.
class ReviewSession {
 public:
  ReviewSession(const Limits& limits, Format format, std::function<bool()> should_stop)
      : limits_(limits),
        format_(format),
        should_stop_(std::move(should_stop)),
        splitter_(limits.pgn_game_bytes) {}

  // Give it a request, or the end of them, only when `needs_input`.
  absl::Status Take(std::string_view request);
  void TakeEnd();

  // Does a little work, and returns the answers that this finished.
  absl::StatusOr<std::vector<std::string>> Step(Call& call);

  bool needs_input() const { return needs_input_; }
  bool searches() const { return searches_; }
  // The most that one of its searches holds.
  int64_t search_bytes() const { return search_bytes_; }
  // Of the text that is being reviewed, without that which is still to come.
  int64_t open_bytes() const { return static_cast<int64_t>(splitter_.held_bytes()); }
  int64_t held_bytes() const {
    return static_cast<int64_t>(pgn_.capacity() + splitter_.held_bytes());
  }
  // Once it needs input and there is no more.
  absl::Status Conclusion() const;

 private:
  std::vector<std::string> ReviewNextGame(Call& call);

  const Limits& limits_;
  const Format format_;
  std::function<bool()> should_stop_;
  std::string first_options_;
  std::string pgn_;
  size_t fed_ = 0;  // Of `pgn_`.
  Transcoder transcoder_;
  PgnSplitter splitter_;
  std::optional<Reviewer> reviewer_;
  uint8_t ruleset_ = 0;
  int64_t search_bytes_ = 0;
  bool searches_ = false;
  bool repairs_ = false;
  bool gives_other_text_ = false;
  bool in_section_ = false;
  bool needs_input_ = true;
  bool any_game_ = false;
};

}  // namespace arbiter

#endif  // SERVICE_API_REVIEW_SESSION_H_
