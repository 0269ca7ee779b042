// Plays a game's main line, and deals with the move at which that fails.

#ifndef CORE_REVIEW_MAIN_LINE_H_
#define CORE_REVIEW_MAIN_LINE_H_

#include "core/review/rewrite.h"
#include "core/variants/line.h"

namespace arbiter {

struct Replay {
  MainLine main_line() const { return {start, line.moves(), changes.ply - 1, changes.added_plies}; }
  // After the first `plies` of `line`.
  Situation PositionAfter(int plies) const;

  Situation start;
  Line line;                    // The legal moves, mended if they could be.
  bool complete = true;         // It reaches the end of the game.
  bool counted_ending = false;  // Repetition or a move count ended the game at some ply.
  int signal_plies = 0;         // At the end; the game is judged without them.
  Changes changes;
};

// Sets the review's `plies` and `position`.
Replay PlayMainLine(Audit& audit, const Situation& start);

}  // namespace arbiter

#endif  // CORE_REVIEW_MAIN_LINE_H_
