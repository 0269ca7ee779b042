#ifndef CORE_BOARD_MOVE_H_
#define CORE_BOARD_MOVE_H_

#include <cstdint>
#include <optional>

#include "core/board/piece.h"
#include "core/board/square.h"

namespace arbiter {

// A move resolved against a position, in 16 bits: origin (6), target (6) and kind (4). Castling
// is the king moving onto its own rook. State tokens store these bits, so the layout is fixed.
class Move {
 public:
  Move() = default;  // Uninitialised, so that move lists cost nothing to create.

  static constexpr Move Normal(Role role, Square from, Square to) {
    return {from, to, static_cast<int>(role)};
  }
  static constexpr Move Castling(Square king, Square rook) { return {king, rook, kCastling}; }
  static constexpr Move EnPassant(Square from, Square to) { return {from, to, kEnPassant}; }
  static constexpr Move Promotion(Square from, Square to, Role role) {
    return {from, to, kPromotion + static_cast<int>(role)};
  }
  // Crazyhouse: a piece from the hand, which is a plain move from its square to the same.
  static constexpr Move Drop(Role role, Square to) { return Normal(role, to, to); }
  static constexpr Move FromBits(uint16_t bits) {
    return {Square(bits & 63), Square(bits >> 6 & 63), bits >> 12};
  }

  constexpr uint16_t bits() const { return bits_; }
  constexpr Square from() const { return Square(bits_ & 63); }
  constexpr Square to() const { return Square(bits_ >> 6 & 63); }
  // The piece that moves.
  constexpr Role role() const {
    if (kind() < kCastling) return static_cast<Role>(kind());
    return is_castling() ? Role::kKing : Role::kPawn;
  }
  constexpr bool is_normal() const { return kind() < kCastling; }
  constexpr bool is_drop() const { return from() == to(); }
  constexpr bool is_castling() const { return kind() == kCastling; }
  constexpr bool is_en_passant() const { return kind() == kEnPassant; }
  constexpr std::optional<Role> promotion() const {
    if (kind() <= kPromotion) return std::nullopt;
    return static_cast<Role>(kind() - kPromotion);
  }

  // The square whose piece it would capture, were there one.
  constexpr Square victim() const {
    return is_en_passant() ? Square(to().file(), from().rank()) : to();
  }

  // For castling only.
  constexpr bool is_kingside() const { return to().file() > from().file(); }
  constexpr Square king_target() const { return {is_kingside() ? 6 : 2, from().rank()}; }
  constexpr Square rook_target() const { return {is_kingside() ? 5 : 3, from().rank()}; }

  // Whether the kind is one that chess has. Antichess promotes to a king as well.
  constexpr bool has_known_kind() const {
    return (kind() != kPromotion) & (kind() <= kPromotion + 4);
  }

  friend constexpr bool operator==(Move, Move) = default;

 private:
  // Kinds 0 to 5 are a plain move by that role; 9 to 13 promote to role 1 to 5.
  static constexpr int kCastling = 6;
  static constexpr int kEnPassant = 7;
  static constexpr int kPromotion = 8;

  constexpr Move(Square from, Square to, int kind)
      : bits_(static_cast<uint16_t>(from.index() | to.index() << 6 | kind << 12)) {}
  constexpr int kind() const { return bits_ >> 12; }

  uint16_t bits_;
};

}  // namespace arbiter

#endif  // CORE_BOARD_MOVE_H_
