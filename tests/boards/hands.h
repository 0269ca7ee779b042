// What an electronic board reports while two people play a game on it.

#ifndef TESTS_BOARDS_HANDS_H_
#define TESTS_BOARDS_HANDS_H_

#include <cstdint>
#include <vector>

#include "absl/time/time.h"
#include "core/board/position.h"
#include "core/notation/pgn_reader.h"

namespace arbiter {

struct PlayedGame {
  Position start;
  std::vector<Move> moves;
  PgnResult result = PgnResult::kUnknown;
};

// The chance of each oddity, for each ply. Whatever these are, a capture begins with either piece,
// castling with king or rook, a promotion takes two steps, and frames are repeated.
struct Habits {
  double slides = 0.4;    // The piece is pushed over the squares on its way.
  double fumbles = 0.05;  // A piece is adjusted, or some are knocked over and stood up again.
  double overlaps = 0;    // The reply begins before the move has landed.
  double undetected = 0;  // A piece is not seen for up to 8 plies, or until it is touched.
  double dropouts = 0;    // Nothing is reported for up to 4 plies.
  // These two can leave frames that fit another game as well.
  double early_replies = 0;    // Of overlaps: a piece of the reply lands before the move has.
  double unseen_landings = 0;  // Of undetected pieces: it is the one that is being moved.
};

struct Frame {
  Board placement;
  absl::Duration time;  // Since the start.
};

// A game with a result ends with the kings set in the centre. The same seed gives the same frames.
std::vector<Frame> PlayOnBoard(const PlayedGame& game, const Habits& habits, uint32_t seed);

}  // namespace arbiter

#endif  // TESTS_BOARDS_HANDS_H_
