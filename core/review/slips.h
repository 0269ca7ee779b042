// Most illegal moves in a typed game come from one slip, often many plies earlier. This looks for
// the small changes after which the whole rest of the game is legal.

#ifndef CORE_REVIEW_SLIPS_H_
#define CORE_REVIEW_SLIPS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/pgn_reader.h"
#include "core/variants/line.h"
#include "core/winnability/node_counter.h"

namespace arbiter {

struct Mending {
  std::string description;  // As in `12. "Nf3" should be Nc3`.
  int ply = 0;              // The first that it changes, counting from 1.
  int added_plies = 0;      // Before that one.
  std::vector<Move> moves;  // The whole game.
};

struct SlipSearch {
  static constexpr size_t kMostListed = 8;

  std::vector<Mending> fits;  // One more than `kMostListed` if there are more.
  bool finished = true;       // Otherwise the budget ran out, and there may be others.
};

// `legal` holds the moves before the first of `plies` that is not legal.
//
// Smaller slips come first, and a larger is tried only if none fits: one character wrong, missing
// or extra; moves swapped; a pair of moves left out. The last comes first where the move numbers
// show it. A change does not fit if it belies a mark of capture, check or mate.
SlipSearch SearchForSlips(const PgnGame& game, std::span<const PgnGame::Ply> plies,
                          const Situation& start, std::span<const Move> legal, Language language,
                          NodeCounter& nodes);

}  // namespace arbiter

#endif  // CORE_REVIEW_SLIPS_H_
