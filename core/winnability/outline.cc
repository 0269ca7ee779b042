#include "core/winnability/outline.h"

#include <algorithm>
#include <tuple>

#include "core/winnability/structure.h"

namespace arbiter {
namespace {

// A piece that can get to more squares than this, giving no check, is not worth following.
constexpr int kCramped = 4;

}  // namespace

SquareSet Outline::Regions(Color color) const {
  SquareSet regions;
  for (const LoosePiece& each : loose())
    regions |= each.piece.color == color ? each.region : SquareSet();
  return regions;
}

SquareSet Outline::SureAttackers(Square target, Color attacker) const {
  SquareSet blockers = exact.board.occupied();
  for (const LoosePiece& each : loose()) blockers |= each.region;
  return exact.board.AttackersOf(target, attacker, blockers);
}

Outline Outline::AfterExactMove(Move move) const {
  Outline next = *this;
  next.exact = exact.After(move);
  next.Vacate(Between(move.from(), move.to()) | move.to());
  return next;
}

Outline Outline::AfterLanding(size_t index, Square target) const {
  Outline next = *this;
  next.exact = {exact.board, Opponent(exact.side_to_move)};
  next.exact.board.Put(loose_[index].piece, target);
  next.loose_[index].region = {};
  next.Vacate(target);
  return next;
}

Outline Outline::Without(size_t index) const {
  Outline rest = *this;
  rest.loose_[index].region = {};
  rest.Vacate({});
  return rest;
}

Outline Outline::AfterWandering() const {
  Outline next = *this;
  next.exact = {exact.board, Opponent(exact.side_to_move)};
  next.Spread(exact.side_to_move);
  return next;
}

// No loose piece is on `squares`. One that could be nowhere else has been taken.
void Outline::Vacate(SquareSet squares) {
  uint8_t kept = 0;
  for (LoosePiece each : loose()) {
    each.region -= squares;
    if (each.region) loose_[kept++] = each;
  }
  count_ = kept;
}

void Outline::Spread(Color color) {
  for (LoosePiece& each : std::span(loose_.data(), count_)) {
    if (each.piece.color == color)
      each.region = RegionOf(each.piece, each.region, exact.board.occupied());
  }
}

bool Outline::Loosen() {
  Board& board = exact.board;
  const uint8_t before = count_;
  for (const Square square : Officers(board)) {
    const Piece piece = *board.PieceAt(square);
    const Square king = board.king(Opponent(piece.color));
    const SquareSet checks = Steps(piece, king);
    const bool uncovers_check =
        !(board.AttackersOf(king, piece.color, board.occupied() - square) - square).empty();
    if (uncovers_check || count_ == loose_.size() ||
        RegionOf(piece, square, board.occupied() | checks).size() <= kCramped)
      continue;
    loose_[count_++] = {square, piece};
    board.Clear(square);
  }
  return count_ != before;
}

void Outline::Arrange() {
  arranged_for_ = exact.board.pieces(Role::kPawn);
  const std::span all(loose_.data(), count_);
  for (LoosePiece& each : all)
    each.quarter =
        static_cast<uint8_t>(RegionOf(each.piece, each.region, arranged_for_).first().index());
  std::ranges::sort(all, {}, [](const LoosePiece& each) {
    return std::tuple(each.piece.color, each.piece.role, each.quarter, each.region.bits());
  });
}

void Outline::Blur() {
  if (SureCheckers(exact.side_to_move)) return;
  bool loosened = false;
  while (Loosen()) loosened = true;
  for (const Color color : kColors) Spread(color);
  if (loosened || arranged_for_ != exact.board.pieces(Role::kPawn)) Arrange();
}

bool Outline::IsLike(const Outline& other) const {
  return exact == other.exact &&
         std::ranges::equal(loose(), other.loose(), [](const LoosePiece& a, const LoosePiece& b) {
           return a.piece == b.piece && a.quarter == b.quarter;
         });
}

bool Outline::Cover(const Outline& other) {
  SquareSet gained;
  for (size_t i = 0; i < count_; ++i) {
    gained |= other.loose_[i].region - loose_[i].region;
    loose_[i].region |= other.loose_[i].region;
  }
  return !gained.empty();
}

}  // namespace arbiter
