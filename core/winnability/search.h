// A best-first search that remembers every position exactly. It drops only positions proved
// hopeless, so running out of positions proves that there is no mate.

#ifndef CORE_WINNABILITY_SEARCH_H_
#define CORE_WINNABILITY_SEARCH_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/board/position.h"
#include "core/winnability/node_counter.h"

namespace arbiter {

class Search {
 public:
  // The most positions a run can hold. At 64 bytes each, this bounds a search's memory.
  static constexpr int kMostPositions = 1 << 20;

  // An estimate that ends the run.
  static constexpr int kGiveUp = -1;

  enum class Result : uint8_t { kMate, kNoMate, kGaveUp };

  Search(const Position& root, Color winner, NodeCounter& counter)
      : root_(root), winner_(winner), counter_(counter) {}

  // Starts afresh from the root, which must not be mate already, and gives up on reaching
  // `most_positions`. Positions with a low `estimate` are tried first.
  Result Run(absl::FunctionRef<int(const Board&)> estimate, int most_positions);

  // Frees the memory that is otherwise kept for the next run.
  void Release() {
    nodes_ = std::vector<Node>();
    table_ = std::vector<int32_t>();
  }

  // After `kMate`.
  const std::vector<Move>& mate_line() const { return mate_line_; }

 private:
  static constexpr int kPriorities = 512;
  static constexpr int32_t kNone = -1;

  // A position without its move counters.
  struct Key {
    friend bool operator==(const Key&, const Key&) = default;

    std::array<uint64_t, 4> planes;  // White's pieces, and three bits of role for each square.
    uint16_t castling;               // The two back ranks.
    uint8_t en_passant;              // 0 for none.
    Color side_to_move;
  };

  int positions() const { return static_cast<int>(nodes_.size()); }
  static Key Pack(const Position& position);
  Position Unpack(const Key& key) const;

  // The slot of `table_` that holds `key`, or the empty one where it belongs.
  int32_t& Slot(const Key& key);
  // False if the position was known.
  bool Add(const Position& position, int32_t parent, Move move);
  void Enqueue(int priority);
  int32_t Dequeue();
  bool IsHopeless(const Position& position, int32_t index);
  void RecordLine(int32_t parent, Move mate);

  struct Node {
    Key key;
    int32_t parent;
    int32_t next_in_queue;
    Move move;
    bool recheck_blockade;
  };

  const Position& root_;
  Color winner_;
  NodeCounter& counter_;
  std::vector<Node> nodes_;
  std::vector<int32_t> table_;
  std::array<int32_t, kPriorities> queue_{};  // A stack for each priority.
  int lowest_ = 0;
  std::vector<Move> mate_line_;
};

}  // namespace arbiter

#endif  // CORE_WINNABILITY_SEARCH_H_
