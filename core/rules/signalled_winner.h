// Electronic boards are told the result by setting both kings in the centre.

#ifndef CORE_RULES_SIGNALLED_WINNER_H_
#define CORE_RULES_SIGNALLED_WINNER_H_

#include <optional>

#include "core/board/square.h"

namespace arbiter {

// The kings stand on light squares if White won, on dark ones if Black did, and on one of each for
// a draw.
inline std::optional<Color> SignalledWinner(Square king, Square other_king) {
  const bool is_dark = kDarkSquares.contains(king);
  if (is_dark != kDarkSquares.contains(other_king)) return std::nullopt;
  return is_dark ? Color::kBlack : Color::kWhite;
}

}  // namespace arbiter

#endif  // CORE_RULES_SIGNALLED_WINNER_H_
