// Ending an engine's game early, by the engines' own scores or by its length, as runners do.

#ifndef CORE_RULES_ADJUDICATION_H_
#define CORE_RULES_ADJUDICATION_H_

#include <cstdint>
#include <optional>
#include <tuple>

#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"
#include "core/variants/line.h"

namespace arbiter {

// An engine's view of the move that it makes, from its own side.
struct EngineScore {
  int32_t value = 0;  // Centipawns, or the moves to mate.
  bool is_mate = false;
};

// Each of the three rules is off while its count of moves is zero.
struct Adjudication {
  friend bool operator==(const Adjudication&, const Adjudication&) = default;
  static auto Members(auto& self) {
    return std::tie(self.draw_from_move, self.draw_moves, self.draw_centipawns, self.resign_moves,
                    self.resign_centipawns, self.resign_two_sided, self.max_moves, self.book_plies);
  }

  int32_t draw_from_move = 0;
  int32_t draw_moves = 0;
  int32_t draw_centipawns = 0;
  int32_t resign_moves = 0;
  int32_t resign_centipawns = 0;
  bool resign_two_sided = false;
  int32_t max_moves = 0;
  int32_t book_plies = 0;  // At the start of the game; no engine chose them.
};

// How long the latest scores have been of each kind, without a break.
struct ScoreRuns {
  friend bool operator==(const ScoreRuns&, const ScoreRuns&) = default;
  static auto Members(auto& self) {
    return std::tie(self.level_plies, self.lopsided_plies, self.losing_moves, self.winning_moves);
  }

  int64_t level_plies = 0;
  int64_t lopsided_plies = 0;  // Whoever is ahead.
  ByColor<int64_t> losing_moves;
  ByColor<int64_t> winning_moves;
};

// The runs once the move that led to `after` is counted.
ScoreRuns CountScore(const Adjudication& adjudication, ScoreRuns runs,
                     std::optional<EngineScore> score, const Situation& after);

// The outcome, if the last move of `line` has brought an adjudication. `runs` include that move.
std::optional<Outcome> Adjudicate(const Adjudication& adjudication, const ScoreRuns& runs,
                                  const Line& line, const Ruleset& rules);

}  // namespace arbiter

#endif  // CORE_RULES_ADJUDICATION_H_
