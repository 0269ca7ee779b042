#include "core/winnability/sweep.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "core/winnability/estimate.h"
#include "core/winnability/material.h"
#include "core/winnability/sketch.h"
#include "core/winnability/structure.h"
#include "core/winnability/table_memory.h"

namespace arbiter {
namespace {

constexpr int kNodesPerSweepStep = 3;
constexpr size_t kMostArrivals = 250'000;  // Each may bring a place; this bounds the memory.
constexpr int kMostProbes = 100;
constexpr int kProbePositions = 300;

SquareSet AttackedBy(Color color, const Board& board) {
  SquareSet attacked = PawnSteps(color, board.pieces(color, Role::kPawn));
  for (const Square from : board.pieces(color) - board.pieces(Role::kPawn))
    attacked |= Attacks({color, board.RoleAt(from)}, from, board.occupied());
  return attacked;
}

class Sweeper {
 public:
  Sweeper(const Position& root, Color winner, Color roamer, NodeCounter& nodes)
      : root_(root), winner_(winner), roamer_(roamer), nodes_(nodes) {}

  SweepResult Run(int most_steps) && {
    const Square king = root_.board().king(roamer_);
    Sketch start{root_.board(), root_.side_to_move(), root_.en_passant()};
    start.board.Clear(king);
    Reach(start, king, nullptr, Move::FromBits(0));
    while (Place* place = TakeNext()) {
      Expand(*place);
      if (!mate_line_.empty()) return {Search::Result::kMate, std::move(mate_line_)};
      if (nodes_.exhausted() || steps_ > most_steps || arrivals_.size() > kMostArrivals) return {};
    }
    return {Search::Result::kNoMate};
  }

 private:
  // The squares that the king can have, with everything else as in one sketch.
  struct Squares {
    SquareSet reached, unexpanded;
    int last_arrival = -1;
  };
  using Place = std::pair<const Sketch, Squares>;
  // How some of them were first reached. Of a move of the swept king only the role is kept.
  struct Arrival {
    SquareSet squares;
    const Place* from;
    int earlier;  // At the same place.
    Move move;
  };
  struct SketchHash {
    size_t operator()(const Sketch& sketch) const { return sketch.Hash(); }
  };

  // Pawns only go forward, so taking the least advanced first lets each place gather all its
  // squares before it is expanded. A new piece multiplies the places, so those wait until last.
  size_t Rank(const Board& board) const {
    int rank = 6 * (root_.board().pieces(Role::kPawn).size() - board.pieces(Role::kPawn).size());
    for (const Color color : kColors) {
      for (const Square pawn : board.pieces(color, Role::kPawn))
        rank += RelativeRank(color, pawn.rank()) - 1;
    }
    const auto officers = [](const Board& of) { return Officers(of).size(); };
    if (officers(board) > officers(root_.board())) rank += 100;
    return std::clamp<int>(rank, 0, static_cast<int>(queue_.size()) - 1);
  }

  Place* TakeNext() {
    while (lowest_ < queue_.size() && queue_[lowest_].empty()) ++lowest_;
    if (lowest_ == queue_.size()) return nullptr;
    Place* place = queue_[lowest_].back();
    queue_[lowest_].pop_back();
    return place;
  }

  void Reach(const Sketch& sketch, SquareSet squares, const Place* from, Move move) {
    if (!squares || LacksMatingMaterial(sketch.board, winner_)) return;
    Place& place = *places_.try_emplace(sketch).first;
    Squares& known = place.second;
    const SquareSet fresh = squares - known.reached;
    if (!fresh) return;
    arrivals_.push_back({fresh, from, known.last_arrival, move});
    known.last_arrival = static_cast<int>(arrivals_.size()) - 1;
    if (!known.unexpanded) {
      const size_t rank = Rank(sketch.board);
      queue_[rank].push_back(&place);
      lowest_ = std::min(lowest_, rank);
    }
    known.reached |= fresh;
    known.unexpanded |= fresh;
    if (move.promotion() == Role::kQueen && sketch.side_to_move != winner_)
      Probe(place, fresh.first());
  }

  void Expand(Place& place) {
    const Sketch& sketch = place.first;
    const SquareSet squares = std::exchange(place.second.unexpanded, {});
    const MoveList moves = sketch.Moves();
    steps_ += moves.size() + 1;
    if (!nodes_.Spend(kNodesPerSweepStep * (moves.size() + 1))) return;
    SquareSet can_move = sketch.side_to_move == roamer_ ? MoveKing(place, squares) : SquareSet();
    for (const Move move : moves) {
      const Sketch next = sketch.After(move);
      const SquareSet legal =
          (squares - Between(move.from(), move.to()) - move.to()) & WhereLegal(next);
      can_move |= legal;
      Reach(next, legal, &place, move);
    }
    for (const Square king : sketch.side_to_move == winner_ ? SquareSet() : squares - can_move) {
      if (mate_line_.empty() && PositionAt(sketch, king).InCheck())
        mate_line_ = LineTo(place, king);
    }
  }

  // Where the swept king must stand for the move that led to `sketch` to leave its side out of
  // check.
  SquareSet WhereLegal(const Sketch& sketch) const {
    const Color other = Opponent(roamer_);
    if (sketch.side_to_move == other) return ~AttackedBy(other, sketch.board);
    const Square king = sketch.board.king(other);
    SquareSet squares = ~KingAttacks(king);
    for (const Square checker : sketch.board.CheckersOf(other)) squares &= Between(checker, king);
    return squares;
  }

  // Returns those of `squares` that the king has a move from.
  SquareSet MoveKing(const Place& place, SquareSet squares) {
    const Board& board = place.first.board;
    const Color other = Opponent(roamer_);
    const Move step = Move::Normal(Role::kKing, Square(0), Square(0));
    const SquareSet targets = KingSteps(squares) - board.pieces(roamer_) - AttackedBy(other, board);
    Reach({board, other}, targets - board.occupied(), &place, step);
    for (const Square victim : targets& board.occupied()) {
      Sketch next{board, other};
      next.board.Clear(victim);
      Reach(next, victim, &place, step);
    }
    return KingSteps(targets);
  }

  // A new queen for the winner usually mates soon, which a short ordinary search finds quicker.
  void Probe(const Place& place, Square king) {
    if (!mate_line_.empty() || ++probes_ > kMostProbes) return;
    const Position position = PositionAt(place.first, king);
    Search search(position, winner_, nodes_);
    const auto estimate = [this](const Board& board) { return GeneralEstimate(board, winner_); };
    const bool is_mate = IsCheckmate(position);
    if (!is_mate && search.Run(estimate, kProbePositions) != Search::Result::kMate) return;
    mate_line_ = LineTo(place, king);
    mate_line_.insert(mate_line_.end(), search.mate_line().begin(), search.mate_line().end());
  }

  // Only where no capture en passant could be open: after a promotion, or with no legal move.
  Position PositionAt(const Sketch& sketch, Square king) const {
    Setup setup{
        .board = sketch.board, .side_to_move = sketch.side_to_move, .variant = root_.variant()};
    setup.board.Toggle({roamer_, Role::kKing}, king);
    return Position::CreateUnchecked(setup);
  }

  // Each step back takes the earliest arrival that fits, which came before the one that it led to.
  std::vector<Move> LineTo(const Place& end, Square king) const {
    std::vector<Move> line;
    for (const Arrival* arrival = &EarliestAt(end, king); arrival->from != nullptr;) {
      const Place& from = *arrival->from;
      const bool king_moved = arrival->move.is_drop();
      const SquareSet before = king_moved ? KingAttacks(king) : SquareSet(king);
      const Arrival& earlier = EarliestAt(from, before);
      const Square origin = (earlier.squares & before).first();
      line.push_back(king_moved ? Move::Normal(Role::kKing, origin, king) : arrival->move);
      king = origin;
      arrival = &earlier;
    }
    std::ranges::reverse(line);
    return line;
  }

  const Arrival& EarliestAt(const Place& place, SquareSet squares) const {
    int earliest = -1;
    for (int i = place.second.last_arrival; i >= 0; i = arrivals_[i].earlier) {
      if (arrivals_[i].squares & squares) earliest = i;
    }
    return arrivals_[earliest];
  }

  const Position& root_;
  const Color winner_, roamer_;
  NodeCounter& nodes_;
  TableMemory memory_;
  std::pmr::unordered_map<Sketch, Squares, SketchHash> places_{&memory_};
  std::vector<Arrival> arrivals_;
  std::array<std::vector<Place*>, 256> queue_;
  size_t lowest_ = 0;
  int steps_ = 0, probes_ = 0;
  std::vector<Move> mate_line_;
};

}  // namespace

SweepResult Sweep(const Position& position, Color winner, Color roamer, int most_steps,
                  NodeCounter& nodes) {
  if (position.castling_rooks()) return {};
  return Sweeper(position, winner, roamer, nodes).Run(most_steps);
}

}  // namespace arbiter
