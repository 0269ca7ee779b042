#include "core/winnability/quick.h"

#include <algorithm>
#include <limits>

#include "core/board/legal_moves.h"
#include "core/winnability/blockade.h"
#include "core/winnability/material.h"
#include "core/winnability/search.h"
#include "core/winnability/structure.h"

namespace arbiter {
namespace {

constexpr int kDeepest = 16;
constexpr int kMostNodes = 3000;
// A side with this many moves is taken to be free.
constexpr int kWide = 5;
// With this many, they cannot all be captures of the last piece that matters.
constexpr int kVeryWide = 12;

constexpr int kMostCagedNodes = 240'000;
constexpr int kMostCagedPositions = 40'000;

bool IsBlockaded(const Position& position, Color winner, int64_t& nodes) {
  if (!LooksBlocked(position.board(), winner) || !LooksSealed(position.board())) return false;
  nodes += kBlockadeNodes;
  return FindBlockade(position, winner).proves_unwinnable();
}

// Whether `color` has a piece, other than king and pawns, with an empty square to step to.
bool HasLoosePiece(const Board& board, Color color) {
  const SquareSet own = board.pieces(color);
  const SquareSet steps = DiagonalSteps(own & board.diagonal_sliders()) |
                          StraightSteps(own & board.straight_sliders()) |
                          KnightSteps(own & board.pieces(Role::kKnight));
  return !(steps - board.occupied()).empty();
}

// A side with a caged king soon runs out of moves, so few positions can arise. Visits them all,
// giving up as soon as the cage opens.
bool CageNeverOpens(const Position& position, Color winner, int64_t& nodes, int64_t limit) {
  for (const Color caged : kColors) {
    if (!LooksCaged(position.board(), caged) || IsCheckmate(position)) continue;
    const auto never = [] { return false; };
    const int64_t budget = std::min<int64_t>(kMostCagedNodes, limit - nodes);
    NodeCounter counter(budget, never);
    const auto estimate = [caged](const Board& board) {
      return LooksCaged(board, caged) ? 0 : Search::kGiveUp;
    };
    const Search::Result result =
        Search(position, winner, counter).Run(estimate, kMostCagedPositions);
    nodes += counter.exhausted() ? std::max<int64_t>(budget, 0) + 1 : counter.used();
    return result == Search::Result::kNoMate;
  }
  return false;
}

// Follows every line to its end, giving up at the first that does not end soon.
class NarrowTree {
 public:
  NarrowTree(Color winner, int64_t& nodes)
      : winner_(winner), nodes_(nodes), limit_(nodes + kMostNodes) {}

  // `free_plies` counts the plies in a row, leading here, on which the mover was free.
  bool EveryLineFails(const Position& position, int depth, int free_plies) {
    const bool in_check = position.InCheck();
    const int count = CountLegalMovesUpTo(position, kVeryWide);
    if (count == 0) return !in_check || position.side_to_move() == winner_;
    if (LacksMatingMaterial(position.board(), winner_)) return true;
    // A blockade is looked for again once a check or a capture has been dealt with.
    if (unsettled_ && !in_check && IsBlockaded(position, winner_, nodes_)) return true;
    free_plies = count >= kWide && !in_check ? free_plies + 1 : 0;
    if (count >= kVeryWide && HasLoosePiece(position.board(), Opponent(position.side_to_move())))
      return false;
    if (free_plies == 2 || depth == kDeepest || ++nodes_ > limit_) return false;
    for (const Move move : LegalMoves(position)) {
      unsettled_ = in_check || count == 1 || position.IsCapture(move);
      if (!EveryLineFails(position.After(move), depth + 1, free_plies)) return false;
    }
    return true;
  }

 private:
  Color winner_;
  int64_t& nodes_;
  int64_t limit_;
  bool unsettled_ = false;
};

}  // namespace

std::optional<Stage> QuickUnwinnable(const Position& position, Color winner, int64_t& nodes,
                                     int64_t limit) {
  if (LacksMatingMaterial(position.board(), winner)) {
    // Only a set-up position, with a double check no move could give, is mate with such material.
    const bool mated = position.side_to_move() != winner && IsCheckmate(position);
    return mated ? std::nullopt : std::optional(Stage::kMaterial);
  }
  if (IsBlockaded(position, winner, nodes)) return Stage::kBlockade;
  if (NarrowTree(winner, nodes).EveryLineFails(position, 0, 0)) return Stage::kNarrowTree;
  if (CageNeverOpens(position, winner, nodes, limit)) return Stage::kClosure;
  return std::nullopt;
}

std::optional<Stage> QuickUnwinnable(const Position& position, Color winner) {
  int64_t nodes = 0;
  return QuickUnwinnable(position, winner, nodes, std::numeric_limits<int64_t>::max());
}

}  // namespace arbiter
