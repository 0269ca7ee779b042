#ifndef CORE_BOARD_BOARD_H_
#define CORE_BOARD_BOARD_H_

#include <array>
#include <optional>

#include "core/board/attacks.h"
#include "core/board/piece.h"
#include "core/board/square.h"

namespace arbiter {

// Where the pieces stand. Any arrangement is allowed; `Position` adds the rules.
class Board {
 public:
  constexpr Board() = default;
  // The role sets must be disjoint, and `white` within their union.
  constexpr Board(const std::array<SquareSet, 6>& by_role, SquareSet white) : by_role_(by_role) {
    SquareSet all;
    for (const SquareSet squares : by_role) all |= squares;
    by_color_ = {{white, all - white}};
  }

  SquareSet occupied() const { return by_color_.values[0] | by_color_.values[1]; }
  SquareSet pieces(Color color) const { return by_color_[color]; }
  SquareSet pieces(Role role) const { return by_role_[static_cast<int>(role)]; }
  SquareSet pieces(Color color, Role role) const { return pieces(color) & pieces(role); }
  SquareSet diagonal_sliders() const { return pieces(Role::kBishop) | pieces(Role::kQueen); }
  SquareSet straight_sliders() const { return pieces(Role::kRook) | pieces(Role::kQueen); }
  // `color` must have a king.
  Square king(Color color) const { return pieces(color, Role::kKing).first(); }

  // `square` must be occupied.
  Role RoleAt(Square square) const {
    int role = 0;
    for (int i = 1; i < 6; ++i) role += by_role_[i].contains(square) ? i : 0;
    return static_cast<Role>(role);
  }
  std::optional<Piece> PieceAt(Square square) const {
    if (!occupied().contains(square)) return std::nullopt;
    return Piece{pieces(Color::kWhite).contains(square) ? Color::kWhite : Color::kBlack,
                 RoleAt(square)};
  }

  // The pieces of `attacker` that attack `target` if exactly `blockers` stand in the way. A pinned
  // piece still attacks (FIDE 3.1.3).
  SquareSet AttackersOf(Square target, Color attacker, SquareSet blockers) const {
    return ContactAttackers(target, attacker) |
           (pieces(attacker) & ((BishopAttacks(target, blockers) & diagonal_sliders()) |
                                (RookAttacks(target, blockers) & straight_sliders())));
  }
  // Those of them that nothing can block: pawns, knights and the king.
  SquareSet ContactAttackers(Square target, Color attacker) const {
    return pieces(attacker) & ((PawnAttacks(Opponent(attacker), target) & pieces(Role::kPawn)) |
                               (KnightAttacks(target) & pieces(Role::kKnight)) |
                               (KingAttacks(target) & pieces(Role::kKing)));
  }

  // The enemy pieces attacking the king of `color`.
  SquareSet CheckersOf(Color color) const {
    return AttackersOf(king(color), Opponent(color), occupied());
  }

  // Adds `piece` on each empty square of `squares` and lifts it from each other one, where it must
  // be standing.
  void Toggle(Piece piece, SquareSet squares) {
    by_role_[static_cast<int>(piece.role)] ^= squares;
    by_color_[piece.color] ^= squares;
  }
  void Clear(SquareSet squares) {
    for (SquareSet& set : by_role_) set -= squares;
    for (SquareSet& set : by_color_.values) set -= squares;
  }
  // Moves what stands on `from`, taking whatever stood on `to`. All the sets get the same steps, so
  // that the compiler can do two at a time.
  [[gnu::always_inline]] void Carry(SquareSet from, SquareSet to) {
    const auto carry = [from, to](SquareSet& set) {
      set = (set - from - to) | (set & from ? to : SquareSet());
    };
    for (SquareSet& set : by_role_) carry(set);
    for (SquareSet& set : by_color_.values) carry(set);
  }
  // The same for a known piece. It takes far fewer steps, but a copy made just after it stalls.
  [[gnu::always_inline]] void Shift(Piece piece, SquareSet from, SquareSet to) {
    const SquareSet taken = by_color_[Opponent(piece.color)] & to;
    by_color_[Opponent(piece.color)] ^= taken;
    for (int role = 0; role < 5; ++role) by_role_[role] -= taken;
    Toggle(piece, from | to);
  }
  void Put(Piece piece, Square square) {
    Clear(square);
    Toggle(piece, square);
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  std::array<SquareSet, 6> by_role_{};
  ByColor<SquareSet> by_color_;
};

}  // namespace arbiter

#endif  // CORE_BOARD_BOARD_H_
