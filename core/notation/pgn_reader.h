// The second step in reading PGN: a section's text becomes games as written. No input is an error;
// what cannot be read is among a game's `problems`. A reader is not thread-safe.

#ifndef CORE_NOTATION_PGN_READER_H_
#define CORE_NOTATION_PGN_READER_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "core/notation/language.h"
#include "core/notation/pgn_splitter.h"
#include "core/notation/pgn_syntax.h"

namespace arbiter {

// A game as written, its moves not yet judged. The views last until the reader moves on.
struct PgnGame {
  struct Ply {
    std::string_view text;
    std::string_view comments;  // From the first comment after the move to the last.
  };
  struct Problem {
    const char* where;
    int ply;  // Main-line plies before it.
    std::string message;
  };

  // A piece of the movetext other than a move number, as written.
  struct Token {
    enum class Kind : uint8_t { kWord, kComment, kLineComment, kNag, kOpen, kClose };

    Kind kind;
    std::string_view text;
  };
  // A comment that holds "{" just after a move, and so may have lost its "}".
  struct DoubtfulComment {
    const char* where;
    int ply;  // Main-line plies before it.
    std::string_view last_word;
  };

  // A move number as written: "12." or "12...".
  struct Label {
    int number = 0;
    bool is_blacks = false;
  };

  // The one before `word`, which is in this game's movetext.
  std::optional<Label> LabelBefore(std::string_view word) const;
  // Its number; 0 for none.
  int NumberBefore(std::string_view word) const {
    return LabelBefore(word).value_or(Label()).number;
  }
  // Letter case is ignored.
  const PgnTag* FindTag(std::string_view name) const;

  const char* start = nullptr;
  std::vector<PgnTag> tags;
  std::vector<Ply> plies;  // The main line; variations are passed over.
  std::optional<PgnResult> ending;
  const char* end = nullptr;
  std::vector<Problem> problems;
  // A bit for each tag, by its length and first letter, so that most searches for one end at once.
  uint64_t tag_filter = ~uint64_t{0};
  bool is_ascii = false;  // Its movetext, as written.
  bool has_variations = false;
  bool forfeit = false;           // The result after the moves is marked as one.
  std::string_view last_comment;  // Or comments, if no move of the main line follows.
  std::vector<DoubtfulComment> doubtful_comments;
  std::string_view head, movetext;  // Together, all its text, with the moves' typography folded.
  std::vector<Token> tokens;        // Only if the reader keeps them.
  std::string_view source;          // With `tokens`: all its text, as it was.
  std::string_view ending_text;     // That `ending` was read from.
};

// The time that a command such as "%clk" or "%emt" gives in `comments`.
std::optional<absl::Duration> FindClockCommand(std::string_view comments, std::string_view command);

// Whether `text` passes the turn, as "--" does.
bool IsNullMove(std::string_view text);
// Whether a word that is not a move says nothing about the moves: "+-", "e.p.", "N".
bool IsAnnotation(std::string_view word);

// Reads the games of one section at a time, passing over any prose.
class PgnReader {
 public:
  static constexpr int kDefaultMaxDepth = 256;

  static constexpr size_t kMostTags = 1000;
  static constexpr size_t kMostTokens = 200'000;

  // A game longer than `max_plies` is read to its end, but only one more ply than that is kept.
  explicit PgnReader(Language language = {}, int max_variation_depth = kDefaultMaxDepth,
                     int max_plies = std::numeric_limits<int>::max())
      : language_(language), max_depth_(max_variation_depth), max_plies_(max_plies) {}

  // From now on, games come with their tokens. More than `kMostTokens` are a problem.
  void KeepTokens() { keeps_tokens_ = true; }
  // The lines of text so far that belonged to no game.
  int64_t skipped_lines() const { return skipped_lines_; }
  // Where tokens are kept: what the last call of `Next` passed over, as it was. With the `source`
  // of each game, these make up the section.
  std::string_view skipped_text() const { return skipped_text_; }

  // The section's text must outlive its games.
  void Open(const PgnSection& section);
  // Null when the section has no more.
  const PgnGame* Next();

  // The line of the file that holds `where`, a place in the current game.
  int64_t LineOf(const char* where);

 private:
  bool ReadGame();
  // Moves on through the section to what is `where` in the text being read, and gives what it
  // passed.
  std::string_view TakeSourceTo(const char* where);
  void ReadTags();
  bool SkipToBareGame();
  const char* GameAfterTitle(std::string_view line) const;
  void ReadMovetext();
  void ReadPlainMoves();
  void ReadComment();
  void ReadAfterResult();
  void Keep(PgnGame::Token::Kind kind, const char* begin, const char* end);
  // False if the word ends the game.
  bool ReadWord();
  bool ReadNumberOrResult(std::string_view word);
  bool IsMove(std::string_view word) const;
  bool FollowsBlankLine(const char* where) const;
  void Report(const char* where, std::string message);

  Language language_;
  int max_depth_;
  size_t max_plies_;
  bool keeps_tokens_ = false;
  int64_t skipped_lines_ = 0;
  PgnSection section_;
  std::string folded_;         // The movetext, where it needed its typography folded.
  std::string_view movetext_;  // All that follows the tags.
  const char* cursor_ = nullptr;
  const char* limit_ = nullptr;
  const char* line_end_ = nullptr;  // Of the line that `SkipToBareGame` last looked at.
  bool first_ = false;
  PgnGame game_;
  std::string_view skipped_text_;
  std::string_view source_left_;  // Of the section.
  std::string_view folded_left_;  // Of `folded_`, in step with that.

  int depth_ = 0;
  const char* variation_start_ = nullptr;
  const char* dangling_number_ = nullptr;

  const char* counted_to_ = nullptr;  // Where `LineOf` left off in the movetext.
  int64_t counted_line_ = 0;
};

}  // namespace arbiter

#endif  // CORE_NOTATION_PGN_READER_H_
