// The board as a player sees it who is choosing a premove.

#ifndef CORE_GAME_PREMOVE_BOARD_H_
#define CORE_GAME_PREMOVE_BOARD_H_

#include <string_view>

#include "core/variants/situation.h"

namespace arbiter {

// The side that is not to move in a position, with any premoves made as if the opponent stood
// still.
class PremoveBoard {
 public:
  explicit PremoveBoard(const Situation& position);

  Color player() const { return player_; }
  const Board& board() const { return board_; }
  const Extras& extras() const { return extras_; }

  // Every square to which the player's piece could go after some move by the opponent, and some
  // more: nothing counts as being in the way. Castling is given as UCI gives it.
  SquareSet Targets(Square from) const;
  SquareSet DropTargets(Role role) const;

  // False, changing nothing, unless `text` names one such move.
  bool Make(std::string_view text);

 private:
  std::optional<Move> CastlingFor(const Attempt& attempt) const;
  Square CastlingTarget(Move castling) const;

  Situation position_;
  Color player_;
  Board board_;
  Extras extras_;
  SquareSet castling_rooks_;
};

}  // namespace arbiter

#endif  // CORE_GAME_PREMOVE_BOARD_H_
