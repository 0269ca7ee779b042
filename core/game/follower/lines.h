// The search for the moves that lead from a position to a frame.

#ifndef CORE_GAME_FOLLOWER_LINES_H_
#define CORE_GAME_FOLLOWER_LINES_H_

#include <vector>

#include "core/board/legal_moves.h"
#include "core/game/follower/account.h"
#include "core/rules/mate_oracle.h"

namespace arbiter {

// The work that one frame may take, all of which is charged to the call. A step is about half a
// search node: one position compared with the frame.
class Effort {
 public:
  explicit Effort(MateOracle& oracle) : oracle_(oracle) {}
  Effort(const Effort&) = delete;
  Effort& operator=(const Effort&) = delete;
  ~Effort() { Charge(); }

  void Spend(int steps) {
    uncharged_ += steps;
    if (uncharged_ >= kStepsBetweenCharges) Charge();
  }
  // For looking at each legal move there, twice over.
  void SpendOnMovesOf(const Position& position) { Spend(2 * CountLegalMoves(position)); }
  bool exhausted() const { return charged_ >= kMostSteps || oracle_.cut_short(); }

 private:
  static constexpr int kStepsInANode = 2;
  static constexpr int kStepsBetweenCharges = 512;
  static constexpr int kMostSteps = 400'000;

  void Charge();

  MateOracle& oracle_;
  int charged_ = 0;
  int uncharged_ = 0;
};

// No search is longer.
inline constexpr int kLongestGap = 8;

// The fewest plies that could put the strays of `frame` on their squares, turns aside.
int FewestPlies(const Position& position, const Board& frame);

// What a line must be like.
struct Wanted {
  int plies = 0;
  int most_missing = 0;
  int most_strays = 0;
};

// Every series of legal moves after which `frame` is as close to the board as wanted. Some are left
// out if `effort` runs out.
std::vector<Plies> LinesTo(const Position& position, const Board& frame, const Wanted& wanted,
                           Effort& effort);

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_LINES_H_
