#include "core/rules/adjudication.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

void Extend(int64_t& run, bool goes_on) {
  run = goes_on ? std::min<int64_t>(run, std::numeric_limits<int32_t>::max()) + 1 : 0;
}

bool Resigns(const Adjudication& adjudication, const ScoreRuns& runs, Color mover,
             bool as_cutechess) {
  const int64_t moves = adjudication.resign_moves;
  if (moves == 0) return false;
  if (!adjudication.resign_two_sided) return runs.losing_moves[mover] >= moves;
  if (as_cutechess)
    return runs.losing_moves[mover] >= moves && runs.winning_moves[Opponent(mover)] >= moves;
  return runs.lopsided_plies >= 2 * moves && runs.losing_moves[mover] > 0;
}

}  // namespace

ScoreRuns CountScore(const Adjudication& adjudication, ScoreRuns runs,
                     std::optional<EngineScore> score, const Situation& after) {
  const Color mover = Opponent(after.side_to_move());
  const int64_t value = score ? score->value : 0;
  const bool level = score && !score->is_mate && std::abs(value) <= adjudication.draw_centipawns;
  const bool lopsided =
      score && (score->is_mate || std::abs(value) >= adjudication.resign_centipawns);
  if (after.halfmove_clock() == 0) runs.level_plies = 0;
  Extend(runs.level_plies, level);
  Extend(runs.lopsided_plies, lopsided);
  Extend(runs.losing_moves[mover], lopsided && value < 0);
  Extend(runs.winning_moves[mover], lopsided && value > 0);
  return runs;
}

std::optional<Outcome> Adjudicate(const Adjudication& adjudication, const ScoreRuns& runs,
                                  const Line& line, const Ruleset& rules) {
  const bool as_cutechess = rules.adjudicates_as_cutechess;
  const Color mover = Opponent(line.position().side_to_move());
  const auto outcome = [&](Result result, Wording wording) {
    return MakeOutcome(result, Termination::kAdjudicated, rules.Cite(articles::kAdjudication),
                       std::move(wording), line.plies());
  };
  const int moves_made = as_cutechess ? line.plies() / 2 : line.position().fullmove_number() - 1;
  const bool drawn = adjudication.draw_moves > 0 && moves_made >= adjudication.draw_from_move &&
                     runs.level_plies >= int64_t{2} * adjudication.draw_moves;
  // Where both rules hold, cutechess takes the draw and fastchess the win.
  if (Resigns(adjudication, runs, mover, as_cutechess) && !(drawn && as_cutechess)) {
    return outcome(WinFor(Opponent(mover)),
                   words::kAdjudicatedAsLost(Name(mover), adjudication.resign_centipawns));
  }
  if (drawn)
    return outcome(Result::kDraw, words::kAdjudicatedAsLevel(adjudication.draw_centipawns));
  const int64_t plies = int64_t{line.plies()} - (as_cutechess ? 0 : adjudication.book_plies);
  if (adjudication.max_moves > 0 && plies >= int64_t{2} * adjudication.max_moves)
    return outcome(Result::kDraw, words::kAdjudicatedByLength(adjudication.max_moves));
  return std::nullopt;
}

}  // namespace arbiter
