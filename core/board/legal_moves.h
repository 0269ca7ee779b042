// Legal moves (FIDE 3), generated from check and pin masks. They go by the board alone: a draw by
// count or repetition leaves them as they are. Nothing here allocates.

#ifndef CORE_BOARD_LEGAL_MOVES_H_
#define CORE_BOARD_LEGAL_MOVES_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/board/move.h"
#include "core/board/position.h"

namespace arbiter {

// Up to all the moves of one position, held in place.
class MoveList {
 public:
  MoveList() {}  // NOLINT(modernize-use-equals-default): must not zero the array.

  void push_back(Move move) {
    ARBITER_DCHECK(size_ < static_cast<int>(moves_.size()));
    moves_[size_++] = move;
  }
  // Keeps the order of the rest.
  template <typename Test>
  void erase_if(Test test) {
    size_ = static_cast<int>(std::remove_if(moves_.begin(), moves_.begin() + size_, test) -
                             moves_.begin());
  }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](int i) const { return moves_[i]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  int size_ = 0;
  // Any material is admitted. With n pieces there are at most 27n moves, and at most 16 onto each
  // of the other 64 - n squares; that is 648 at worst, and promotions add no more than 66.
  std::array<Move, 720> moves_;
};

// In an order that is the same on every run, but may change between releases.
MoveList LegalMoves(const Position& position);
int CountLegalMoves(const Position& position);
// The lesser of that and `most`, which is found sooner.
int CountLegalMovesUpTo(const Position& position, int most);
bool HasLegalMove(const Position& position);

// Whether `move`, which may be any bit pattern, is among the legal moves.
bool IsLegal(const Position& position, Move move);

inline bool IsCheckmate(const Position& position) {
  return position.InCheck() && !HasLegalMove(position);
}

// The enemy pieces that would attack the mover's king after a plain move or capture.
inline SquareSet CheckersAfter(const Position& position, Square from, Square to) {
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const Square king = board.king(mover) == from ? to : board.king(mover);
  const SquareSet occupied = (board.occupied() - from) | to;
  const SquareSet theirs = board.pieces(Opponent(mover)) - to;
  SquareSet checkers = board.ContactAttackers(king, Opponent(mover)) - to;
  // There is seldom a slider on the king's lines, so this beats the large attack tables.
  for (const Square slider : theirs&((Diagonals(king) & board.diagonal_sliders()) |
                                     (Straights(king) & board.straight_sliders()))) {
    checkers |= Between(king, slider) & occupied ? SquareSet() : SquareSet(slider);
  }
  return checkers;
}

// The squares that must be empty, but for its own king and rook, to play `castling`.
inline SquareSet CastlingPath(Move castling) {
  return (Between(castling.from(), castling.king_target()) | castling.king_target() |
          Between(castling.to(), castling.rook_target()) | castling.rook_target()) -
         castling.from() - castling.to();
}

// The number of move sequences of `depth` plies, the standard test of a move generator.
uint64_t Perft(const Position& position, int depth);

}  // namespace arbiter

#endif  // CORE_BOARD_LEGAL_MOVES_H_
