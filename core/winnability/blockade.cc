#include "core/winnability/blockade.h"

#include <array>
#include <span>

#include "core/board/legal_moves.h"
#include "core/winnability/structure.h"

namespace arbiter {
namespace {

// All that one piece could ever do. Every field only grows, and may claim too much.
struct Prospects {
  Piece piece;
  Square origin;
  SquareSet reach;     // Where it could stand as what it is now.
  SquareSet promoted;  // Where it could stand after promoting.
  SquareSet attacks;
  bool capturable = false;
  bool leaves_file = false;  // A pawn that could capture or promote.

  SquareSet anywhere() const { return reach | promoted; }
  bool is_wall() const { return !capturable && !anywhere().several(); }
};

SquareSet PromotedSteps(SquareSet from) { return KingSteps(from) | KnightSteps(from); }

// The least fixed point: start from "nothing moves" and release pieces until nothing changes.
class Analysis {
 public:
  explicit Analysis(const Position& position) : position_(position) {
    const Board& board = position.board();
    for (const Square square : board.occupied()) {
      pieces_[count_++] = {.piece = *board.PieceAt(square), .origin = square, .reach = square};
    }
    if (const std::optional<Square> passed = position.en_passant()) {
      Prospects& victim = At(*passed - Forward(position.side_to_move()));
      victim.reach |= *passed;
      victim.capturable = true;
    }
    do {
      Summarize();
    } while (Release());
  }

  Blockade Judge(Color winner) const;

 private:
  std::span<Prospects> pieces() { return {pieces_.data(), count_}; }
  std::span<const Prospects> pieces() const { return {pieces_.data(), count_}; }
  Prospects& At(Square square) {
    return pieces_[(position_.board().occupied() & SquareSet(SquareSet(square).bits() - 1)).size()];
  }

  void Summarize();
  bool Release();
  void ReleaseCastling();
  void AdvancePawn(Prospects& pawn);
  SquareSet BeyondFileLimit(const Prospects& pawn);

  const Position& position_;
  std::array<Prospects, 64> pieces_;
  size_t count_ = 0;

  SquareSet walls_;
  ByColor<SquareSet> guarded_;   // Attacked for ever by that side's walls.
  ByColor<SquareSet> targets_;   // Where that side could have something to capture.
  ByColor<SquareSet> captures_;  // Where that side could capture.
  SquareSet file_bound_;         // Pawns that stay on their file for ever, never captured.
};

void Analysis::Summarize() {
  walls_ = file_bound_ = {};
  guarded_ = targets_ = captures_ = {};
  for (const Prospects& p : pieces()) {
    if (p.piece.role != Role::kKing) targets_[p.piece.color] |= p.anywhere();
    if (p.piece.role == Role::kPawn && !p.capturable && !p.leaves_file) file_bound_ |= p.origin;
    if (p.is_wall()) {
      walls_ |= p.origin;
      guarded_[p.piece.color] |= Steps(p.piece, p.origin);
    }
  }
  for (const Prospects& p : pieces()) {
    const Color color = p.piece.color;
    captures_[color] |=
        p.piece.role == Role::kKing ? p.attacks - guarded_[Opponent(color)] : p.attacks;
  }
}

// The squares of its file that a pawn cannot get to, for a pawn ahead that never leaves the file.
SquareSet Analysis::BeyondFileLimit(const Prospects& pawn) {
  const Color color = pawn.piece.color;
  const SquareSet file = SquareSet::File(pawn.origin.file());
  const auto onward = [color, file](SquareSet from) {
    return Flood(from, ~file, [color](SquareSet s) { return s.shifted(Forward(color)); });
  };
  SquareSet barred;
  for (const Square square : (onward(pawn.origin) - pawn.origin) & file_bound_) {
    const Prospects& ahead = At(square);
    const Square furthest = color == Color::kWhite ? ahead.reach.last() : ahead.reach.first();
    barred |= onward(ahead.piece.color == color ? furthest : square);
  }
  return barred;
}

void Analysis::AdvancePawn(Prospects& pawn) {
  const Color color = pawn.piece.color;
  const SquareSet victims = targets_[Opponent(color)];
  if (PawnSteps(color, pawn.reach) & victims) pawn.leaves_file = true;
  const SquareSet barred = walls_ | (pawn.leaves_file ? SquareSet() : BeyondFileLimit(pawn));
  pawn.reach = Flood(pawn.reach, {}, [&](SquareSet from) {
    return (from.shifted(Forward(color)) - barred) |
           (pawn.leaves_file ? PawnSteps(color, from) & victims : SquareSet());
  });
  pawn.promoted =
      Flood(pawn.promoted | (pawn.reach & HomeRank(Opponent(color))), walls_, PromotedSteps);
  if (pawn.promoted) pawn.leaves_file = true;
  pawn.attacks = PawnSteps(color, pawn.reach) | PromotedSteps(pawn.promoted);
}

// Castling lets king and rook pass each other, which single steps do not cover.
void Analysis::ReleaseCastling() {
  for (const Square rook : position_.castling_rooks()) {
    const Square king = position_.board().king(At(rook).piece.color);
    const Move castling = Move::Castling(king, rook);
    if (CastlingPath(castling) & walls_) continue;
    At(king).reach |= castling.king_target();
    At(rook).reach |= castling.rook_target();
  }
}

bool Analysis::Release() {
  // The fields only grow, so they have changed exactly when their total size has.
  const auto measure = [this] {
    int total = 0;
    for (const Prospects& p : pieces()) {
      total += p.reach.size() + p.promoted.size() + p.attacks.size() + (p.capturable ? 1 : 0) +
               (p.leaves_file ? 1 : 0);
    }
    return total;
  };
  const int before = measure();
  ReleaseCastling();
  for (Prospects& p : pieces()) {
    const Color enemy = Opponent(p.piece.color);
    if (p.piece.role == Role::kPawn) {
      AdvancePawn(p);
    } else {
      const SquareSet barred = p.piece.role == Role::kKing ? walls_ | guarded_[enemy] : walls_;
      p.reach = Flood(p.reach, barred, [&p](SquareSet from) { return Steps(p.piece, from); });
      p.attacks = Steps(p.piece, p.reach);
    }
    if (p.piece.role != Role::kKing && p.anywhere() & captures_[enemy]) p.capturable = true;
  }
  return measure() != before;
}

Blockade Analysis::Judge(Color winner) const {
  Blockade blockade{.walls = walls_, .mate_squares = {}};
  SquareSet checks;
  SquareSet winning_king;
  std::array<SquareSet, 64> fillers;
  size_t filler_count = 0;
  for (const Prospects& p : pieces()) {
    if (p.piece.role == Role::kKing) {
      (p.piece.color == winner ? winning_king : blockade.king_region) = p.reach;
    } else if (p.piece.color == winner) {
      checks |= p.attacks;
    } else if (!p.is_wall()) {
      fillers[filler_count++] = p.anywhere();
    }
  }
  const SquareSet own_walls = walls_ & position_.board().pieces(Opponent(winner));
  const std::span<const SquareSet> movable(fillers.data(), filler_count);
  for (const Square king : blockade.king_region& checks) {
    const SquareSet flights = KingAttacks(king) - checks - own_walls;
    bool mate = CanFill(flights, movable);
    for (const Square helper : (winning_king & KingSteps(flights)) - KingAttacks(king) - king) {
      mate = mate || CanFill(flights - KingAttacks(helper), movable);
    }
    if (mate) blockade.mate_squares |= king;
  }
  return blockade;
}

}  // namespace

Blockade FindBlockade(const Position& position, Color winner) {
  return Analysis(position).Judge(winner);
}

}  // namespace arbiter
