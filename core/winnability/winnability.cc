#include "core/winnability/winnability.h"

#include <algorithm>
#include <utility>

#include "core/board/legal_moves.h"
#include "core/winnability/estimate.h"
#include "core/winnability/mating_plan.h"
#include "core/winnability/outline_search.h"
#include "core/winnability/playout.h"
#include "core/winnability/search.h"
#include "core/winnability/structure.h"
#include "core/winnability/sweep.h"

namespace arbiter {
namespace {

constexpr int kPlayouts = 8;

// Tries one way after another, cheap ones first. Each `Try` returns true when there is no more to
// do, because the question is settled or the budget is spent.
class Solver {
 public:
  Solver(const Position& position, Color winner, NodeCounter& nodes)
      : position_(position), winner_(winner), nodes_(nodes), search_(position, winner, nodes) {}

  Winnability Solve() && {
    if (!TryPlayouts(0, kPlayouts) && !TryBlockade() && !TryPlans(Plans(kCorners), 0, 2, 1500))
      Widen();
    answer_.nodes = nodes_.used();
    answer_.interrupted = nodes_.interrupted();
    return std::move(answer_);
  }

 private:
  // Ever more plans, each with ever more room, and between them ever longer tries at a proof. Where
  // the position looks open those come late, as it is nearly always winnable.
  void Widen() {
    const bool is_race = LooksLikeRace(position_.board());
    if (TryGeneral(3000) || (RammedPawns(position_.board()) && TryOutline(500)) ||
        (is_race && TrySweep(300'000)))
      return;
    const std::vector<MatingPlan> plans = Plans(SquareSet::All());
    size_t count = 8;
    for (int room = 2000, round = 0; room < Search::kMostPositions;
         room *= 6, count += 12, ++round) {
      if (TryPlans(plans, 0, count, room) || TryPlayouts(room, room / 100) || TryGeneral(room * 15))
        return;
      if (round == 0 && LooksShut(position_.board()) && TryOutline(250'000)) return;
      if (round == 2 && (TrySweep(2'000'000) || TryOutline(2'000'000))) return;
    }
    TryPlans(plans, count - 12, plans.size(), 50'000);
  }

  bool TryPlayouts(int first_seed, int count) {
    for (int seed = first_seed; seed < first_seed + count; ++seed) {
      if (std::optional<std::vector<Move>> line = PlayOut(position_, winner_, seed, nodes_))
        return FoundMate(*std::move(line));
    }
    return nodes_.exhausted();
  }

  bool TryBlockade() {
    answer_.blockade = FindBlockade(position_, winner_);
    return answer_.blockade.proves_unwinnable() && Disproved(Stage::kBlockade);
  }

  bool TryOutline(int most_steps) {
    if (!Officers(position_.board()) || outline_is_futile_) return nodes_.exhausted();
    search_.Release();
    const OutlineResult result = SearchOutlines(position_, winner_, most_steps, nodes_);
    outline_is_futile_ = result == OutlineResult::kFutile;
    return result == OutlineResult::kNoMate ? Disproved(Stage::kClosure) : nodes_.exhausted();
  }

  bool TrySweep(int most_steps) {
    search_.Release();
    const Board& board = position_.board();
    const Color roamer = KingRoom(board, Color::kWhite) > KingRoom(board, Color::kBlack)
                             ? Color::kWhite
                             : Color::kBlack;
    SweepResult sweep = Sweep(position_, winner_, roamer, most_steps, nodes_);
    if (sweep.result == Search::Result::kGaveUp) return nodes_.exhausted();
    return sweep.result == Search::Result::kMate ? FoundMate(std::move(sweep.mate_line))
                                                 : Disproved(Stage::kClosure);
  }

  // Plans that leave only the true walls standing, and plans that leave every rammed pawn too.
  std::vector<MatingPlan> Plans(SquareSet king_squares) {
    const SquareSet walls = answer_.blockade.walls;
    const SquareSet standing = walls | RammedPawns(position_.board());
    king_squares &= answer_.blockade.mate_squares;
    std::vector<MatingPlan> plans =
        FindMatingPlans(position_, winner_, king_squares, standing, nodes_);
    if (standing != walls) {
      std::vector<MatingPlan> open =
          FindMatingPlans(position_, winner_, king_squares, walls, nodes_);
      for (size_t i = 0; i < open.size(); ++i) {
        plans.insert(plans.begin() + static_cast<std::ptrdiff_t>(std::min(2 * i + 1, plans.size())),
                     std::move(open[i]));
      }
    }
    return plans;
  }

  bool TryPlans(const std::vector<MatingPlan>& plans, size_t begin, size_t end, int room) {
    for (size_t i = begin; i < std::min(end, plans.size()); ++i) {
      if (TrySearch(PlanEstimate(position_.board(), plans[i]), room)) return true;
    }
    return nodes_.exhausted();
  }

  bool TryGeneral(int room) {
    return TrySearch([this](const Board& board) { return GeneralEstimate(board, winner_); }, room);
  }

  bool TrySearch(absl::FunctionRef<int(const Board&)> estimate, int room) {
    const Search::Result result = search_.Run(estimate, room);
    if (result == Search::Result::kGaveUp) return nodes_.exhausted();
    if (result == Search::Result::kMate) return FoundMate(search_.mate_line());
    return Disproved(Stage::kClosure);
  }

  bool FoundMate(std::vector<Move> line) {
    answer_ = {
        .verdict = Verdict::kWinnable, .stage = Stage::kSearch, .mate_line = std::move(line)};
    return true;
  }

  bool Disproved(Stage stage) {
    answer_.verdict = Verdict::kUnwinnable;
    answer_.stage = stage;
    return true;
  }

  const Position& position_;
  Color winner_;
  NodeCounter& nodes_;
  Search search_;
  Winnability answer_;
  bool outline_is_futile_ = false;
};

}  // namespace

Winnability QuickWinnability(const Position& position, Color winner, int64_t node_budget) {
  int64_t nodes = 0;
  const std::optional<Stage> stage = QuickUnwinnable(position, winner, nodes, node_budget);
  nodes = std::min(nodes, node_budget);
  if (!stage) return {.nodes = nodes};
  return {.verdict = Verdict::kUnwinnable,
          .stage = *stage,
          .blockade = *stage == Stage::kBlockade ? FindBlockade(position, winner) : Blockade(),
          .nodes = nodes};
}

Winnability AnalyzeWinnability(const Position& position, Color winner, int64_t node_budget,
                               absl::FunctionRef<bool()> should_stop) {
  if (position.side_to_move() != winner && IsCheckmate(position))
    return {.verdict = Verdict::kWinnable, .stage = Stage::kSearch};
  Winnability quick = QuickWinnability(position, winner, node_budget);
  if (quick.verdict == Verdict::kUnwinnable) return quick;
  NodeCounter nodes(node_budget, should_stop);
  if (!nodes.Spend(static_cast<int>(quick.nodes)))
    return {.nodes = node_budget, .interrupted = nodes.interrupted()};
  return Solver(position, winner, nodes).Solve();
}

int64_t SearchMemory(int64_t nodes) {
  constexpr int kBytesForEachPosition = 68;  // Its node, and its slots in a table that is doubling.
  return std::min<int64_t>(nodes, Search::kMostPositions) * kBytesForEachPosition;
}

}  // namespace arbiter
