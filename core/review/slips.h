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
// Every kind of slip is tried, the smallest first: one character wrong, missing or extra, or
// squares named from the wrong side; moves swapped; a pair of moves left out. Where the move
// numbers show a gap, only filling it can fit. A change does not fit if it belies a mark of
// capture, check or mate, or the origin in "Nbd2".
SlipSearch SearchForSlips(const PgnGame& game, std::span<const PgnGame::Ply> plies,
                          const Situation& start, std::span<const Move> legal, Language language,
                          NodeCounter& nodes);

// Whether `text` marks the legal `move` as a capture, a check or a mate that it is not.
bool HasFalseMark(std::string_view text, const Situation& before, Move move);

}  // namespace arbiter

#endif  // CORE_REVIEW_SLIPS_H_
