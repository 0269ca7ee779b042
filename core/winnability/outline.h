// A position in outline. Kings, pawns and cramped pieces stand on exact squares. Each other piece
// is "loose": somewhere in a region, or gone. An outline stands for every position that fits it.

#ifndef CORE_WINNABILITY_OUTLINE_H_
#define CORE_WINNABILITY_OUTLINE_H_

#include <array>
#include <span>

#include "core/winnability/sketch.h"

namespace arbiter {

struct LoosePiece {
  // Whether it could attack, or move to, `target`, if only `blockers` are in the way.
  bool Reaches(Square target, SquareSet blockers) const {
    return !(Attacks(piece, target, blockers) & region).empty();
  }

  SquareSet region;
  Piece piece;
  // The first square of its side of the pawns. Pieces that differ in this are never confused.
  uint8_t quarter = 0;
};

class Outline {
 public:
  static constexpr size_t kMostLoose = 16;  // Any further pieces stay exact.

  // Every piece is exact.
  explicit Outline(const Position& position)
      : exact{position.board(), position.side_to_move(), position.en_passant()} {}

  std::span<const LoosePiece> loose() const { return {loose_.data(), count_}; }
  SquareSet Regions(Color color) const;
  // The exact pieces of `attacker` that attack `target` wherever the loose ones are.
  SquareSet SureAttackers(Square target, Color attacker) const;
  SquareSet SureCheckers(Color color) const {
    return SureAttackers(exact.board.king(color), Opponent(color));
  }

  // The loose piece at `index` is gone.
  Outline Without(size_t index) const;

  // These three pass the turn, and do not test for check.
  Outline AfterExactMove(Move move) const;
  // The loose piece at `index` goes to `target`, where it is exact.
  Outline AfterLanding(size_t index, Square target) const;
  // Some loose piece of the mover's goes to an empty square.
  Outline AfterWandering() const;

  // Forgets detail, so that few outlines arise: pieces with room become loose, and regions spread.
  // A check is left exact, as the replies to it are few.
  void Blur();

  // Outlines that are alike differ only in their regions.
  bool IsLike(const Outline& other) const;
  // Widens the regions to cover those of `other`, which is alike. False if they already do.
  bool Cover(const Outline& other);

  Sketch exact;

 private:
  void Vacate(SquareSet squares);
  void Spread(Color color);
  bool Loosen();
  void Arrange();

  std::array<LoosePiece, kMostLoose> loose_;
  uint8_t count_ = 0;
  SquareSet arranged_for_;  // The pawns when the quarters were worked out.
};

}  // namespace arbiter

#endif  // CORE_WINNABILITY_OUTLINE_H_
