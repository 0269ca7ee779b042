// Audits and mends recorded games, from the sections of a `PgnSplitter`. Nothing fails: whatever is
// wrong with a game, even its size, is a finding, and the next game is read.

#ifndef CORE_REVIEW_REVIEW_H_
#define CORE_REVIEW_REVIEW_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/board/violation.h"
#include "core/notation/pgn_reader.h"
#include "core/review/budget.h"
#include "core/rules/mate_oracle.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"

namespace arbiter {

struct Finding {
  enum class Kind : uint8_t {
    kIllegalMove = 1,
    kAmbiguousMove,
    kMovesAfterEnd,
    kWrongResult,
    kResultMismatch,
    kImpossibleClock,
    kSyntax,
    kBadPosition,
    kUnsupportedVariant,
    kOverLimit,
    kFalseClaim,
    kResultSignal,
    kUnreadableTag,
    kEncoding,
    kMoveNumber,
  };
  enum class Severity : uint8_t {
    kError,    // It cannot be right.
    kWarning,  // It may be harmless, or it has been mended.
  };

  Kind kind;
  int ply;  // The move concerned, counting from 1; 0 for none.
  int64_t line;
  std::string message;
  Severity severity = Severity::kError;
  std::vector<std::string>
      candidates;      // With `repair`: the changes that fit, if there are several.
  int mended_ply = 0;  // The first that mending changed, which may lie well before `ply`.
};

struct Review {
  // A ply of the main line, mended if it was.
  struct Ply {
    Situation before;
    Move move;
    std::optional<absl::Duration> remaining;  // As recorded.
    std::string comment;
  };

  // A written move of the main line that cannot be played.
  struct BadMove {
    Situation before;
    std::string text;
    std::optional<Square> target;
    std::optional<Violation> violation;  // Unset if the text is no move.
  };

  const PgnGame* game = nullptr;
  int64_t line = 0;
  int plies = 0;                      // Legal ones, up to the first that is not.
  std::optional<Situation> position;  // After those; unset if the game could not be set up.
  std::optional<Result> recorded;     // `kOngoing` for "*".
  Outcome outcome;                    // What the result should be.
  std::vector<Finding> findings;
  std::vector<std::string> notes;  // What was skipped or assumed.
  // With `repair`: the game in export format, or as it was if it has an error that was not mended
  // or if that format would lose any of it. It is UTF-8, unless there is a finding on its encoding.
  // Empty if it is too large to have been read.
  std::string pgn;
  bool repaired = false;
  std::vector<Ply> moves;  // With `keep_moves`.
  std::optional<BadMove>
      bad_move;  // With `keep_moves`: the one after those, if they stop at a fault.
};

struct ReviewOptions {
  Ruleset rules;
  Language language;
  bool check_clocks = false;
  int max_plies = 20'000;
  int max_variation_depth = PgnReader::kDefaultMaxDepth;
  // Each game gets an oracle of its own.
  MateOracle::Options search = {.quick_only = true};
  bool repair = false;
  bool check_variations = false;
  std::string time_control;          // Stands in for each game's tags, and implies `check_clocks`.
  int64_t repair_nodes = 5'000'000;  // The moves that the search for a slip may try, in each game.
  bool keep_moves = false;
  bool rules_are_default = false;  // Nobody chose them, so a finding may point to better ones.
  // For the games together: all their searches, and those for slips alone. See `ReviewBudget`.
  int64_t shared_nodes = std::numeric_limits<int64_t>::max();
  int64_t shared_repair_nodes = std::numeric_limits<int64_t>::max();
};

// Not thread-safe; use one for each thread.
class Reviewer {
 public:
  explicit Reviewer(const ReviewOptions& options)
      : options_(options),
        budget_(options.shared_nodes, options.shared_repair_nodes),
        reader_(options.language, options.max_variation_depth, options.max_plies) {
    if (options.repair || options.check_variations) reader_.KeepTokens();
  }

  // The section's text must outlive the reviews of its games.
  void Open(const PgnSection& section);
  // The review of the section's next game, if it has one. Its `game` lasts until the next call.
  std::optional<Review> Next();
  // With `repair`: the text of no game that the last call of `Next` passed over, ready to be
  // written between the games. Empty if there was none.
  std::string OtherText() const;
  // The lines of text so far that belonged to no game.
  int64_t skipped_lines() const { return reader_.skipped_lines(); }

 private:
  Review Examine(const PgnGame& game, const Ruleset& rules, bool mends);
  void PointToWritersRules(Review& review);

  ReviewOptions options_;
  ReviewBudget budget_;
  PgnReader reader_;
  bool too_large_ = false;
};

}  // namespace arbiter

#endif  // CORE_REVIEW_REVIEW_H_
