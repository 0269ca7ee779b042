// Writing PGN. Tags may come in any order, and the movetext in the order of play. A writer makes
// one game, and is not thread-safe.

#ifndef CORE_NOTATION_PGN_WRITER_H_
#define CORE_NOTATION_PGN_WRITER_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "core/board/position.h"
#include "core/notation/pgn_syntax.h"

namespace arbiter {

// Stands beside a clock time that the time control alone does not explain, as after a penalty.
inline constexpr std::string_view kClockAdjustedCommand = "%clkadj";

// Writes one game in export form: the seven usual tags first, the others sorted. Whatever the text
// given, it cannot break out of its tag or comment.
class PgnWriter {
 public:
  // A name keeps only its letters, digits and underscores.
  void AddTag(std::string_view name, std::string_view value);
  // Adds the Variant, SetUp and FEN tags, where `start` needs them.
  void AddStartTags(const Position& start);

  // `move` must be legal in `before`.
  void AddMove(const Position& before, Move move);
  void AddComment(std::string_view text);
  // A comment that keeps commands such as "[%eval 0.3]". Only its braces are replaced.
  void AddAnnotation(std::string_view text);
  // The time on the mover's clock after the last move; the second marks it as adjusted.
  void AddClock(absl::Duration remaining);
  void AddAdjustedClock(absl::Duration remaining);
  // A move that cannot be written as one, in a comment with its clock time.
  void AddMoveAsComment(std::string_view text, std::optional<absl::Duration> remaining);

  // These write what a file already had, as it had it, but for control characters. A tag's value
  // keeps its escapes. `word` is a token or a whole comment; `line` ends its line.
  void CopyTag(const PgnTag& tag);
  void CopyWord(std::string_view word);
  void CopyLine(std::string_view line);
  // A move with its number, where it needs one. `text` need not be legal.
  void AddMoveText(int number, Color mover, std::string_view text);

  // The whole game, ending in a blank line.
  std::string Finish(PgnResult result) &&;

 private:
  void AddWord(std::string_view word);
  void AddWords(std::string_view text);

  std::vector<std::pair<std::string, std::string>> tags_;
  std::string movetext_;
  size_t column_ = 0;
  bool needs_number_ = true;
};

}  // namespace arbiter

#endif  // CORE_NOTATION_PGN_WRITER_H_
