// A game read from PGN, to be refereed from where it stands.

#ifndef CORE_REVIEW_GAME_IN_PROGRESS_H_
#define CORE_REVIEW_GAME_IN_PROGRESS_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/clock/time_control_text.h"
#include "core/game/game.h"

namespace arbiter {

struct GameInProgress {
  Situation start;
  Resumption resumption;  // With the clock times after the moves, but not yet those remaining.
  absl::StatusOr<TimeControlReading> time_control;
  std::optional<Color> draw_odds;
  std::map<std::string, std::string> tags;
  std::vector<std::string> notes;  // What was not taken over.
};

// Fails unless `pgn` holds exactly one game, of at most `max_plies` moves that are all legal.
absl::StatusOr<GameInProgress> ReadGameInProgress(std::string_view pgn, Language language,
                                                  int max_plies);

}  // namespace arbiter

#endif  // CORE_REVIEW_GAME_IN_PROGRESS_H_
