// Squares and sets of squares. Files and ranks count from 0.

#ifndef CORE_BOARD_SQUARE_H_
#define CORE_BOARD_SQUARE_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/check.h"
#include "core/board/color.h"

namespace arbiter {

class Square {
 public:
  constexpr Square() = default;
  // a1 is 0, b1 is 1, h8 is 63.
  constexpr explicit Square(int index) : index_(static_cast<uint8_t>(index)) {
    ARBITER_DCHECK(index >= 0 && index < 64);
  }
  constexpr Square(int file, int rank) : Square(rank * 8 + file) {}

  // Reads "e4" or "E4".
  static constexpr std::optional<Square> Parse(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const int file = (text[0] | 0x20) - 'a';
    const int rank = text[1] - '1';
    if (file < 0 || file > 7 || rank < 0 || rank > 7) return std::nullopt;
    return Square(file, rank);
  }

  constexpr int index() const { return index_; }
  constexpr int file() const { return index_ & 7; }
  constexpr int rank() const { return index_ >> 3; }
  constexpr char file_letter() const { return static_cast<char>('a' + file()); }
  constexpr char rank_digit() const { return static_cast<char>('1' + rank()); }
  std::string name() const { return {file_letter(), rank_digit()}; }

  constexpr Square operator+(int offset) const { return Square(index_ + offset); }
  constexpr Square operator-(int offset) const { return Square(index_ - offset); }
  friend constexpr bool operator==(Square, Square) = default;

 private:
  uint8_t index_ = 0;
};

// King moves from one square to the other on an empty board.
constexpr int Distance(Square a, Square b) {
  const int files = a.file() - b.file();
  const int ranks = a.rank() - b.rank();
  return std::max(std::max(files, -files), std::max(ranks, -ranks));
}

// The index offset of one step by a pawn of `color`.
constexpr int Forward(Color color) { return color == Color::kWhite ? 8 : -8; }

// `rank` as `color` counts it, from its own side of the board.
constexpr int RelativeRank(Color color, int rank) {
  return color == Color::kWhite ? rank : 7 - rank;
}

// A bitboard. Iterates from a1 to h8.
class SquareSet {
 public:
  constexpr SquareSet() = default;
  constexpr explicit SquareSet(uint64_t bits) : bits_(bits) {}
  // NOLINTNEXTLINE(google-explicit-constructor): a square is a set of one.
  constexpr SquareSet(Square square) : bits_(uint64_t{1} << square.index()) {}

  static constexpr SquareSet All() { return SquareSet(~uint64_t{0}); }
  static constexpr SquareSet File(int file) { return SquareSet(0x0101010101010101ULL << file); }
  static constexpr SquareSet Rank(int rank) { return SquareSet(0xFFULL << (8 * rank)); }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Square square) const { return (bits_ >> square.index() & 1) != 0; }
  // The set must not be empty.
  constexpr Square first() const { return Square(__builtin_ctzll(bits_)); }
  constexpr Square last() const { return Square(63 - __builtin_clzll(bits_)); }

  // Every square moved by an index offset. Wraps around the sides; see `east` and `west`.
  constexpr SquareSet shifted(int offset) const {
    return SquareSet(offset > 0 ? bits_ << offset : bits_ >> -offset);
  }
  constexpr SquareSet east() const { return (*this - File(7)).shifted(1); }
  constexpr SquareSet west() const { return (*this - File(0)).shifted(-1); }

  friend constexpr SquareSet operator|(SquareSet a, SquareSet b) {
    return SquareSet(a.bits_ | b.bits_);
  }
  friend constexpr SquareSet operator&(SquareSet a, SquareSet b) {
    return SquareSet(a.bits_ & b.bits_);
  }
  friend constexpr SquareSet operator^(SquareSet a, SquareSet b) {
    return SquareSet(a.bits_ ^ b.bits_);
  }
  friend constexpr SquareSet operator-(SquareSet a, SquareSet b) {
    return SquareSet(a.bits_ & ~b.bits_);
  }
  constexpr SquareSet operator~() const { return SquareSet(~bits_); }
  constexpr SquareSet& operator|=(SquareSet other) { return *this = *this | other; }
  constexpr SquareSet& operator&=(SquareSet other) { return *this = *this & other; }
  constexpr SquareSet& operator^=(SquareSet other) { return *this = *this ^ other; }
  constexpr SquareSet& operator-=(SquareSet other) { return *this = *this - other; }
  friend constexpr bool operator==(SquareSet, SquareSet) = default;

  // A set is its own iterator.
  constexpr SquareSet begin() const { return *this; }
  static constexpr SquareSet end() { return {}; }
  constexpr Square operator*() const { return first(); }
  constexpr SquareSet& operator++() {
    bits_ &= bits_ - 1;
    return *this;
  }

 private:
  uint64_t bits_ = 0;
};

inline constexpr SquareSet kDarkSquares(0xAA55AA55AA55AA55ULL);
inline constexpr SquareSet kBackRanks = SquareSet::Rank(0) | SquareSet::Rank(7);
inline constexpr SquareSet kEdges = kBackRanks | SquareSet::File(0) | SquareSet::File(7);
inline constexpr SquareSet kCorners = kBackRanks & (SquareSet::File(0) | SquareSet::File(7));
inline constexpr SquareSet kCentre =
    (SquareSet::File(3) | SquareSet::File(4)) & (SquareSet::Rank(3) | SquareSet::Rank(4));

constexpr SquareSet HomeRank(Color color) { return SquareSet::Rank(RelativeRank(color, 0)); }

}  // namespace arbiter

#endif  // CORE_BOARD_SQUARE_H_
