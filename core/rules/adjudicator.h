// Rulings on a list of moves, with no clocks or procedure; core/game/game.h has those. Discard the
// result if the oracle ends up `cut_short`. Not thread-safe.

#ifndef CORE_RULES_ADJUDICATOR_H_
#define CORE_RULES_ADJUDICATOR_H_

#include <optional>
#include <vector>

#include "core/rules/board_endings.h"
#include "core/rules/forfeits.h"

namespace arbiter {

// Follows a game's moves and says how it stands. The first ending stands, whatever follows it.
class Adjudicator {
 public:
  // What is known of the game besides its moves.
  struct Facts {
    Flags flags;
    std::optional<Color> resigned;
    bool full_search = false;  // For a dead position at the end.
  };

  // `rules` and `oracle` must outlive this.
  Adjudicator(const Situation& start, const Ruleset& rules, MateOracle& oracle);

  // After all the moves, including any played after the end.
  const Situation& position() const { return line_.position(); }

  // `move` must be legal.
  void Play(Move move);

  // The first ending on the board, or else what `facts` lead to. It may search.
  Outcome Conclude(const Facts& facts);
  // The draws that the side to move could claim now.
  std::vector<DrawClaim> Claims() const { return ClaimableDraws(line_, rules_); }

 private:
  void Examine();
  Outcome Judge(const Facts& facts);

  const Ruleset& rules_;
  MateOracle& oracle_;
  Line line_;
  Outcome ending_;
};

}  // namespace arbiter

#endif  // CORE_RULES_ADJUDICATOR_H_
