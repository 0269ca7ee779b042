#include "core/winnability/outline_search.h"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "core/winnability/outline.h"
#include "core/winnability/outline_mate.h"
#include "core/winnability/structure.h"
#include "core/winnability/table_memory.h"

namespace arbiter {
namespace {

constexpr int kNodesPerOutlineStep = 4;
constexpr size_t kMostOutlines = 100'000;

// Each function that takes a step returns false if that might be a mate, or the steps have run out.
class Explorer {
 public:
  Explorer(Color winner, int most_steps, NodeCounter& nodes)
      : winner_(winner), steps_left_(most_steps), nodes_(nodes) {}

  bool Exhausts(const Position& position) {
    Keep(Outline(position), /*is_quiet=*/false);
    while (!open_.empty()) {
      const Known& known = *open_.back();
      open_.pop_back();
      known.is_open = false;
      pawns_ = known.outline.exact.board.pieces(Role::kPawn);
      const Outline outline = known.outline;  // A step may widen the one that is kept.
      if (seen_.size() > kMostOutlines || !MoveLoosePieces(outline) || !MoveExactPieces(outline))
        return false;
    }
    return true;
  }

  bool ran_out() const { return steps_left_ < 0 || nodes_.exhausted(); }

 private:
  // Widening an outline changes neither its hash nor what it is like.
  struct Known {
    friend bool operator==(const Known& a, const Known& b) { return a.outline.IsLike(b.outline); }

    mutable Outline outline;
    mutable bool is_open = false;
  };
  struct KnownHash {
    size_t operator()(const Known& known) const {
      uint64_t hash = known.outline.exact.Hash();
      for (const LoosePiece& each : known.outline.loose())
        hash = hash * 31 + Letter(each.piece) + each.quarter;
      return hash;
    }
  };

  bool MoveExactPieces(const Outline& outline) {
    const Color enemy = Opponent(outline.exact.side_to_move);
    for (const Move move : outline.exact.Moves(outline.Regions(enemy))) {
      const bool takes_loose_piece =
          move.role() == Role::kPawn && move.from().file() != move.to().file() &&
          !move.is_en_passant() && !outline.exact.board.occupied().contains(move.to());
      if (!takes_loose_piece && !Play(outline, move)) return false;
      // A pawn needs something to take, so here the cases split on which piece that was.
      for (size_t i = 0; takes_loose_piece && i < outline.loose().size(); ++i) {
        const LoosePiece& victim = outline.loose()[i];
        if (victim.piece.color == enemy && victim.region.contains(move.to()) &&
            !Play(outline.Without(i), move))
          return false;
      }
    }
    return true;
  }

  bool Play(const Outline& outline, Move move) {
    const Color mover = outline.exact.side_to_move;
    const Outline next = outline.AfterExactMove(move);
    return next.SureCheckers(mover) || Step(next, mover == winner_ && MayUncoverCheck(next, move));
  }

  bool MoveLoosePieces(const Outline& outline) {
    const Board& board = outline.exact.board;
    const Color mover = outline.exact.side_to_move;
    const SquareSet checkers = outline.SureCheckers(mover);
    // Captures of exact pieces, and the blocking of a sure check, are followed square by square.
    SquareSet landings = board.pieces(Opponent(mover)) - board.pieces(Role::kKing);
    if (checkers) landings = checkers | Between(checkers.first(), board.king(mover));
    bool wanders = false;
    for (size_t i = 0; i < outline.loose().size(); ++i) {
      const LoosePiece& each = outline.loose()[i];
      if (each.piece.color != mover) continue;
      wanders |= !(Steps(each.piece, each.region) - board.occupied()).empty();
      for (const Square target : landings) {
        if (!each.Reaches(target, board.occupied())) continue;
        const Outline next = outline.AfterLanding(i, target);
        if (!next.SureCheckers(mover) && !Step(next, /*loose_check=*/true)) return false;
      }
    }
    return checkers || !wanders || Step(outline.AfterWandering(), /*loose_check=*/true);
  }

  // The loser was not in check before, so a loose piece can give one only through a square just
  // left.
  bool MayUncoverCheck(const Outline& after, Move move) const {
    const Square king = after.exact.board.king(Opponent(winner_));
    const SquareSet occupied = after.exact.board.occupied();
    const SquareSet vacated = SquareSet(move.from()) | move.victim();
    return std::ranges::any_of(after.loose(), [&](const LoosePiece& each) {
      return each.piece.color == winner_ &&
             (Attacks(each.piece, king, occupied) - Attacks(each.piece, king, occupied | vacated)) &
                 each.region;
    });
  }

  bool Step(const Outline& next, bool loose_check) {
    if (--steps_left_ < 0 || !nodes_.Spend(kNodesPerOutlineStep)) return false;
    if (next.exact.side_to_move != winner_ && MightBeMate(next, loose_check)) return false;
    if (next.exact.board.pieces(winner_).several() || next.Regions(winner_))
      Keep(next, next.exact.board.pieces(Role::kPawn) == pawns_);
    return true;
  }

  // Steps that change the pawns are followed first, so that a proof which is going to fail fails
  // soon.
  void Keep(Outline outline, bool is_quiet) {
    outline.Blur();
    const auto [known, is_new] = seen_.insert({outline});
    if ((is_new || known->outline.Cover(outline)) && !std::exchange(known->is_open, true))
      open_.insert(is_quiet ? open_.begin() : open_.end(), &*known);
  }

  const Color winner_;
  int steps_left_;
  SquareSet pawns_;  // Of the outline being expanded.
  NodeCounter& nodes_;
  TableMemory memory_;
  std::pmr::unordered_set<Known, KnownHash> seen_{&memory_};
  std::deque<const Known*> open_;
};

}  // namespace

OutlineResult SearchOutlines(const Position& position, Color winner, int most_steps,
                             NodeCounter& nodes) {
  if (position.castling_rooks()) return OutlineResult::kFutile;
  Explorer explorer(winner, most_steps, nodes);
  if (explorer.Exhausts(position)) return OutlineResult::kNoMate;
  return explorer.ran_out() ? OutlineResult::kOutOfSteps : OutlineResult::kFutile;
}

}  // namespace arbiter
