// The first step in reading PGN: `Feed` bytes in any chunks, take sections with `Next` until there
// is none, and `Finish` at the end. No input is an error. A splitter is not thread-safe.

#ifndef CORE_NOTATION_PGN_SPLITTER_H_
#define CORE_NOTATION_PGN_SPLITTER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/notation/pgn_decoder.h"
#include "core/notation/pgn_syntax.h"

namespace arbiter {

// A stretch of a file that can be read by itself: usually one game, sometimes only prose.
struct PgnSection {
  std::string_view text;
  int64_t first_line = 1;
  bool too_large = false;  // Then `text` is only its beginning.
};

// Cuts a stream into sections, holding one at a time. Where the stream was split into chunks makes
// no difference. It only finds boundaries, so that many threads can share the reading.
class PgnSplitter {
 public:
  static constexpr size_t kDefaultMaxGameBytes = 4 << 20;

  explicit PgnSplitter(size_t max_game_bytes = kDefaultMaxGameBytes)
      : max_game_bytes_(max_game_bytes) {}

  // These two invalidate the sections returned so far.
  void Feed(std::string_view bytes);
  void Finish();

  // The next section, or nothing until more is fed.
  std::optional<PgnSection> Next();

  // The memory that it holds.
  size_t held_bytes() const { return buffer_.capacity(); }

 private:
  // The latest tags, if they repeat earlier ones.
  struct Repeats {
    size_t from = 0;
    bool names_game = false;  // The first of them does, as Event and the players do.
  };
  // What has been seen of the section being scanned.
  struct Scan {
    size_t position = 0;
    bool has_moves = false;  // Or any other text outside tags and comments.
    bool in_comment = false;
    bool in_line_comment = false;
    bool starts_line = true;
    bool in_broken_tag = false;
    bool awaits_value = false;  // The last line had only the name of that tag.
    uint8_t roster_tags = 0;    // A bit for each of the seven that it has.
    size_t gap = 0;             // The end of the latest blank line among its tags, if there is one.
    std::optional<Repeats> repeats;
    int depth = 0;
    std::string first_tag;
    // In a comment, the first line that looks like a tag: the next game, if the comment never ends.
    std::optional<size_t> fallback;
  };

  std::optional<size_t> FindEnd();
  void SkipTagLines();
  void SkipMoveLines();
  // The next line, or piece of a very long one; empty if it has not all arrived.
  std::string_view NextLine();
  std::optional<size_t> ScanLine(std::string_view line);
  // Where the game ends, if the tag at `position` belongs to the next.
  std::optional<size_t> EndBeforeTag(const PgnTag& tag, size_t position);

  size_t max_game_bytes_;
  PgnDecoder decoder_;
  std::string buffer_;
  size_t start_ = 0;  // Of the section being scanned; `Scan` counts from here.
  int64_t line_ = 1;
  size_t searched_from_ = 0, searched_to_ = 0;  // A stretch of `buffer_` known to hold no line end.
  bool finished_ = false;
  bool overflowed_ = false;  // The section is the rest of one already reported as too large.
  bool ran_over_ = false;
  Scan scan_;
};

}  // namespace arbiter

#endif  // CORE_NOTATION_PGN_SPLITTER_H_
