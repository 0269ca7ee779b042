// Games played onto a simulated board, and what the referee made of them.

#ifndef TESTS_BOARDS_TRIAL_H_
#define TESTS_BOARDS_TRIAL_H_

#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.h"
#include "tests/boards/hands.h"

namespace arbiter {

// The main lines in the text of a PGN file.
std::vector<PlayedGame> GamesIn(std::string_view pgn);
// The same for a file of the public data. There are none if it is missing.
std::vector<PlayedGame> PublicGames(std::string_view path);

// FIDE's rules, but with few endings that players overlook and play on from.
Game StartAtBoard(const Position& start);

inline Event EventOf(const Frame& frame, bool assume) {
  return {.time = absl::UnixEpoch() + frame.time,
          .action = event::SeeBoard{.placement = frame.placement, .assume = assume}};
}

struct Trial {
  bool exact = false;    // The record is the game.
  bool marked = false;   // It reaches the last position, and each wrong ply is marked assumed.
  bool says_so = false;  // The last ruling, or the signal's, says that plies are in doubt.
  bool has_wrong_ply = false;  // That is not marked.
};
Trial Follow(const PlayedGame& game, const std::vector<Frame>& frames, bool assume);

// Counts of games.
struct Rates {
  int games = 0;
  int exact = 0;
  int marked = 0;
  int says_so = 0;           // Of those that are not `marked`.
  int wrong_in_silence = 0;  // A wrong ply, and nothing said.
  int short_in_silence = 0;  // Plies left out, and nothing said.
};
Rates FollowAll(const std::vector<PlayedGame>& games, const Habits& habits, bool assume,
                uint32_t seed);

}  // namespace arbiter

#endif  // TESTS_BOARDS_TRIAL_H_
