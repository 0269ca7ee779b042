#include "core/variants/chances.h"

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/winnability/describe.h"
#include "core/winnability/node_counter.h"
#include "core/winnability/table_memory.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// The same on every machine, as it also steers the search. The move counters are left out.
uint64_t HashOf(const Situation& at) {
  uint64_t hash = static_cast<uint64_t>(at.side_to_move());
  const auto mix = [&hash](uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29;
  };
  mix(at.board().pieces(Color::kWhite).bits());
  for (const Role role : kRoles) mix(at.board().pieces(role).bits());
  for (const Color color : kColors) {
    uint64_t word = at.extras().checks_given[color];
    for (const uint8_t count : at.extras().pockets[color]) word = word << 8 | count;
    mix(word);
  }
  return hash;
}

// A best-first search that remembers every position exactly, and drops only those proved hopeless.
// So running out of positions proves that there is no win.
class WinSearch {
 public:
  // A position takes twice the memory of one in the search for chess, so it is charged twice and
  // there are half as many.
  static constexpr int kMostPositions = 1 << 19;
  static constexpr int kNodesForAPosition = 2;

  WinSearch(const Situation& root, Color winner, NodeCounter& counter)
      : root_(root), rules_(root.rules()), winner_(winner), counter_(counter) {
    queue_.fill(kNone);
  }

  // Call it once. The root must be neither decided nor hopeless. Each `round` breaks ties in its
  // own way, and later ones stray further.
  Verdict Run(int round, int most_positions) {
    Add(root_, kNone, kNoMove, round);
    for (int32_t index = Dequeue(); index != kNone; index = Dequeue()) {
      const Situation at = nodes_[index].at;
      for (const Move move : LegalMoves(at)) {
        if (!counter_.Spend(kNodesForAPosition) || std::ssize(nodes_) >= most_positions)
          return Verdict::kUndetermined;
        const Situation next = at.After(move);
        if (WinnerOnBoard(next) == winner_) {
          RecordLine(index, move);
          return Verdict::kWinnable;
        }
        if (!next.Ending() && rules_.Hopeless(next, winner_) == nullptr)
          Add(next, index, move, round);
      }
    }
    return Verdict::kUnwinnable;
  }

  std::vector<Move> TakeLine() { return std::move(line_); }

 private:
  static constexpr int32_t kNone = -1;
  static constexpr int kPriorities = 512;

  struct Node {
    Situation at;
    int32_t parent;
    int32_t next_in_queue;
    Move move;
    uint16_t depth;
  };

  int32_t& Slot(const Situation& at, uint64_t hash) {
    for (size_t i = hash;; ++i) {
      int32_t& slot = table_[i & (table_.size() - 1)];
      if (slot == kNone || nodes_[slot].at.Repeats(at)) return slot;
    }
  }

  void Add(const Situation& at, int32_t parent, Move move, int round) {
    if (2 * nodes_.size() >= table_.size()) {
      table_.assign(2 * table_.size(), kNone);
      for (int32_t i = 0; i < std::ssize(nodes_); ++i) Slot(nodes_[i].at, HashOf(nodes_[i].at)) = i;
    }
    const uint64_t hash = HashOf(at);
    int32_t& slot = Slot(at, hash);
    if (slot != kNone) return;
    slot = static_cast<int32_t>(nodes_.size());
    const int depth = parent == kNone ? 0 : std::min(nodes_[parent].depth + 1, 9999);
    const auto noise = static_cast<int>(
        ((hash + round) * 0xD6E8FEB86659FD93ULL * (2 * round + 1) >> 40) % (1 + 3 * (round % 4)));
    const int priority =
        std::clamp(rules_.Distance(at, winner_) + noise + depth / 8, 0, kPriorities - 1);
    nodes_.push_back(
        {at, parent, std::exchange(queue_[priority], slot), move, static_cast<uint16_t>(depth)});
    lowest_ = std::min(lowest_, priority);
  }

  int32_t Dequeue() {
    while (lowest_ < kPriorities && queue_[lowest_] == kNone) ++lowest_;
    return lowest_ == kPriorities
               ? kNone
               : std::exchange(queue_[lowest_], nodes_[queue_[lowest_]].next_in_queue);
  }

  void RecordLine(int32_t index, Move last) {
    for (line_ = {last}; index > 0; index = nodes_[index].parent)
      line_.push_back(nodes_[index].move);
    std::ranges::reverse(line_);
  }

  const Situation& root_;
  const VariantRules& rules_;
  Color winner_;
  NodeCounter& counter_;
  TableMemory memory_;
  std::pmr::deque<Node> nodes_{&memory_};
  std::vector<int32_t> table_ = std::vector<int32_t>(64, kNone);
  std::array<int32_t, kPriorities> queue_{};  // A stack for each priority.
  int lowest_ = 0;
  std::vector<Move> line_;
};

// Runs a search for each size in turn, until one decides.
Winnability SearchInRounds(const Situation& at, Color winner, std::span<const int> sizes,
                           NodeCounter& counter) {
  if (WinnerOnBoard(at) == winner) return {Verdict::kWinnable, Stage::kSearch};
  if (!HasLegalMove(at)) return {Verdict::kUnwinnable, Stage::kNarrowTree};
  if (at.rules().Hopeless(at, winner) != nullptr) return {Verdict::kUnwinnable, Stage::kMaterial};
  Winnability answer;
  for (int round = 0; round < std::ssize(sizes) && answer.verdict == Verdict::kUndetermined &&
                      !counter.exhausted();
       ++round) {
    WinSearch search(at, winner, counter);
    answer.verdict = search.Run(round, sizes[round]);
    answer.mate_line = search.TakeLine();
  }
  if (answer.verdict != Verdict::kUndetermined)
    answer.stage = answer.verdict == Verdict::kWinnable ? Stage::kSearch : Stage::kClosure;
  answer.nodes = counter.used();
  answer.interrupted = counter.interrupted();
  return answer;
}

}  // namespace

Winnability AnalyzeChances(const Situation& at, Color winner, int64_t node_budget,
                           absl::FunctionRef<bool()> should_stop) {
  if (const Position* chess = at.chess())
    return AnalyzeWinnability(*chess, winner, node_budget, should_stop);
  constexpr int kSizes[] = {3'000,
                            6'000,
                            12'000,
                            12'000,
                            25'000,
                            25'000,
                            50'000,
                            50'000,
                            WinSearch::kMostPositions,
                            WinSearch::kMostPositions,
                            WinSearch::kMostPositions};
  NodeCounter counter(node_budget, should_stop);
  return SearchInRounds(at, winner, kSizes, counter);
}

Winnability QuickChances(const Situation& at, Color winner, int64_t node_budget) {
  if (const Position* chess = at.chess()) return QuickWinnability(*chess, winner, node_budget);
  // Kings behind locked pawns have few positions, all of which can be visited.
  constexpr int kSizes[] = {10'000};
  const SquareSet locked = LockedPawns(at.board());
  const bool is_closed = locked &&
                         at.board().occupied() == (locked | at.board().pieces(Role::kKing)) &&
                         at.extras().pockets == Extras().pockets;
  const auto never = [] { return false; };
  NodeCounter counter(node_budget, never);
  Winnability answer =
      SearchInRounds(at, winner, std::span(kSizes).first(is_closed ? 1 : 0), counter);
  return answer.verdict == Verdict::kUnwinnable ? answer : Winnability{.nodes = answer.nodes};
}

bool IsQuicklyHopeless(const Situation& at, Color winner, int64_t& nodes, int64_t limit) {
  if (const Position* chess = at.chess())
    return QuickUnwinnable(*chess, winner, nodes, limit).has_value();
  const Winnability quick = QuickChances(at, winner, kDefaultNodeBudget);
  nodes += quick.nodes + 1;
  return quick.verdict == Verdict::kUnwinnable;
}

Wording WordsForLack(const Situation& at, Color winner) {
  return at.is_variant() ? words::kLacksPiecesToWin(Name(winner))
                         : WordsFor({.stage = Stage::kMaterial}, *at.chess(), winner);
}

Wording WordsForChances(const Winnability& analysis, const Situation& at, Color winner) {
  if (const Position* chess = at.chess()) return WordsFor(analysis, *chess, winner);
  if (analysis.verdict == Verdict::kWinnable)
    return analysis.mate_line.empty() ? words::kHasWon(Name(winner))
                                      : words::kCanStill(Name(winner), words::kToWin);
  if (analysis.verdict == Verdict::kUndetermined)
    return words::kSearchFoundNothing(words::kToWin, Name(winner));
  const PhraseOf<0>* hopeless =
      analysis.stage == Stage::kMaterial ? at.rules().Hopeless(at, winner) : nullptr;
  const PhraseOf<0>& proof =
      analysis.stage == Stage::kClosure ? words::kEveryPositionIsCounted : words::kAlreadyOver;
  return words::kCanNever(Name(winner), words::kToWin, hopeless != nullptr ? *hopeless : proof);
}

std::string DescribeChances(const Winnability& analysis, const Situation& at, Color winner) {
  return WordsForChances(analysis, at, winner).English();
}

}  // namespace arbiter
