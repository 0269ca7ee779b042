#include "core/variants/distances.h"

#include <algorithm>

namespace arbiter {
namespace {

SquareSet AttackedBy(const Board& board, Color color, SquareSet occupied) {
  SquareSet attacked;
  for (const Square from : board.pieces(color))
    attacked |= Attacks({color, board.RoleAt(from)}, from, occupied);
  return attacked;
}

}  // namespace

int StepsBetween(SquareSet from, SquareSet to) {
  int steps = 0;
  for (; steps < 8 && !(from & to); ++steps) from |= KingSteps(from);
  return steps;
}

int StepsToPromote(const Board& board, Color color) {
  int fewest = 0;
  for (const Square pawn : board.pieces(color, Role::kPawn)) {
    const Square goal(pawn.file(), RelativeRank(color, 7));
    const int steps = Distance(pawn, goal) +
                      2 * ((Between(pawn, goal) | goal) & board.pieces(Opponent(color))).size();
    fewest = fewest == 0 ? steps : std::min(fewest, steps);
  }
  return fewest;
}

int DistanceToMate(const Board& board, Color winner) {
  const Color loser = Opponent(winner);
  const Square king = board.king(loser);
  const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
  const SquareSet officers = own - board.pieces(Role::kPawn);
  const SquareSet attacked = AttackedBy(board, winner, board.occupied() - king);
  const SquareSet flights = KingAttacks(king) - attacked - board.pieces(loser);
  int distance = 4 * flights.size() + 3 * StepsBetween(king, kEdges) + StepsBetween(king, kCorners);
  if (board.pieces(winner, Role::kKing))
    distance += Distance(king, board.king(winner)) / (own.size() > 3 ? 2 : 1);
  distance += std::max(StepsBetween(king, officers), 2);
  if (!(officers & board.straight_sliders())) distance += 12 + 4 * StepsToPromote(board, winner);
  distance += 6 * std::max(3 - own.size(), 0);
  // With few pieces the loser must wall in its own king.
  if (own.size() <= 2) {
    const SquareSet helpers = board.pieces(loser) - king - KingAttacks(king);
    if (flights && helpers) distance += StepsBetween(flights, helpers - board.pieces(Role::kQueen));
  }
  // What could take or block the piece that checks.
  return distance + 3 * board.pieces(loser, Role::kQueen).size() +
         (KingAttacks(king) & board.pieces(loser) & board.straight_sliders()).size();
}

}  // namespace arbiter
