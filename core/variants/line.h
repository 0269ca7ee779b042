#ifndef CORE_VARIANTS_LINE_H_
#define CORE_VARIANTS_LINE_H_

#include <algorithm>
#include <utility>
#include <vector>

#include "core/variants/recollection.h"
#include "core/variants/situation.h"

namespace arbiter {

// The moves played and the position they led to. Repetition is found by taking the latest moves
// back and comparing boards, so it is exact and needs no hashes.
class Line {
 public:
  explicit Line(const Situation& start = {}) : position_(start) {}
  // `repeatable_plies` must not exceed the number of moves.
  Line(const Situation& position, std::vector<Move> moves, int repeatable_plies)
      : position_(position), moves_(std::move(moves)), repeatable_plies_(repeatable_plies) {}

  const Situation& position() const { return position_; }
  const std::vector<Move>& moves() const { return moves_; }
  int plies() const { return static_cast<int>(moves_.size()); }
  // The plies since the last capture, pawn move, or loss of a castling or en passant right.
  int repeatable_plies() const { return repeatable_plies_; }

  void Reserve(size_t plies) { moves_.reserve(plies); }

  // Plays the legal `move` on `position`, and returns what `repeatable_plies` then becomes.
  [[gnu::always_inline]] static int Advance(Situation& position, Move move, int repeatable_plies) {
    if (position.is_variant()) [[unlikely]]
      return AdvanceInVariant(position, move, repeatable_plies);
    const SquareSet rights = position.castling_rooks();
    const bool had_en_passant = position.en_passant().has_value();
    position.PlayInPlace(move);
    const bool same_rights = !had_en_passant && rights == position.castling_rooks();
    return same_rights ? std::min(repeatable_plies + 1, position.halfmove_clock()) : 0;
  }

  // `move` must be legal.
  [[gnu::always_inline]] void Play(Move move) {
    if (position_.is_variant()) [[unlikely]]
      earlier_.Add(position_);
    repeatable_plies_ = Advance(position_, move, repeatable_plies_);
    moves_.push_back(move);
  }

  // Keeps the first `plies` moves, after which things stood as given.
  void Truncate(int plies, const Situation& position, int repeatable_plies) {
    moves_.resize(plies);
    earlier_.Truncate(plies);
    position_ = position;
    repeatable_plies_ = repeatable_plies;
  }

  // Whether a line that was made from its moves needs `Recall`, with the position before each.
  bool needs_positions() const { return position_.is_variant(); }
  void Recall(std::vector<Situation> earlier) { earlier_ = Recollection(std::move(earlier)); }
  // In place of `Recall`, if the moves lead from `start` with no jump. It replays them only if a
  // repetition is in doubt, and so the line must not be shared between threads.
  void RecallLater(const Situation& start) {
    if (needs_positions()) earlier_ = Recollection::OfStartAlone(start);
  }
  // Records a move that was not legal; `Jump` then gives the position it left.
  void Note(Move move) { moves_.push_back(move); }
  void Jump(const Situation& position) {
    earlier_.Complete(moves_);
    position_ = position;
    repeatable_plies_ = 0;
  }

  // Whether the position has stood on the board `times` times, now included (FIDE 9.2.3).
  bool HasOccurred(int times) const {
    if (repeatable_plies_ < 4 * (times - 1)) return false;
    return position_.is_variant() ? earlier_.StoodBefore(past(), std::nullopt, times - 1)
                                  : StoodBefore(position_, 2, times - 1);
  }
  // The same for the position after the legal `move`.
  bool WouldHaveOccurred(Move move, int times) const;

 private:
  static int AdvanceInVariant(Situation& position, Move move, int repeatable_plies);
  Recollection::Past past() const { return {position_, moves_, repeatable_plies_}; }
  // In chess: whether `position` stood `times` times among `nearest`, `nearest` + 2, ... plies ago.
  bool StoodBefore(const Situation& position, int nearest, int times) const;

  Situation position_;
  std::vector<Move> moves_;
  int repeatable_plies_ = 0;
  Recollection earlier_;  // Only in a variant.
};

}  // namespace arbiter

#endif  // CORE_VARIANTS_LINE_H_
