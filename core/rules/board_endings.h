// The endings and claims that the moves alone bring about.

#ifndef CORE_RULES_BOARD_ENDINGS_H_
#define CORE_RULES_BOARD_ENDINGS_H_

#include <optional>
#include <vector>

#include "core/rules/mate_oracle.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"
#include "core/variants/line.h"
#include "core/variants/variant_rules.h"

namespace arbiter {

// What ends the game at once in the line's last position, or `kNone`. Mate comes first.
Termination BoardEnding(const Line& line, const Ruleset& rules, MateOracle& oracle);

// Looking for a repetition takes the quiet moves back, and overrides can let those run to
// thousands.
inline void ChargeForRepetition(const Line& line, MateOracle& oracle, int looks = 1) {
  if (line.repeatable_plies() > 150) [[unlikely]]
    oracle.Charge(int64_t{looks} * line.repeatable_plies() / 16);
}

// False if neither repetition nor a count of moves can matter yet.
inline bool MayBeCounted(const Line& line) {
  return std::max(line.position().halfmove_clock(), line.repeatable_plies()) >= 8;
}

// The part of `BoardEnding` that goes by repetition and move counts.
inline Termination CountedEnding(const Line& line, const Ruleset& rules) {
  if (!MayBeCounted(line)) return Termination::kNone;
  const int halfmoves = line.position().quiet_plies();
  if (IsAutomatic(rules.threefold) && line.HasOccurred(3)) return Termination::kThreefoldRepetition;
  if (rules.fivefold && line.HasOccurred(5)) return Termination::kFivefoldRepetition;
  if (IsAutomatic(rules.fifty_moves) && halfmoves >= 100) return Termination::kFiftyMoves;
  if (rules.seventy_five_moves && halfmoves >= 150) return Termination::kSeventyFiveMoves;
  return Termination::kNone;
}

// The outcome for one of the terminations that `BoardEnding` and `ClaimableDraws` give.
Outcome BoardOutcome(Termination termination, const Line& line, const Ruleset& rules);

// Runs the full search for both sides: the outcome if that proves the position dead.
std::optional<Outcome> SearchForDeadPosition(const Line& line, const Ruleset& rules,
                                             MateOracle& oracle);

constexpr bool MayDeclare(DrawRule rule) {
  return rule == DrawRule::kClaimOrDeclare || rule == DrawRule::kAutomaticOrDeclare;
}

struct DrawClaim {
  Termination termination;
  std::optional<Move> move;  // The move to declare, unless the claim holds as the board stands.
};

// The draws that the player to move can claim.
std::vector<DrawClaim> ClaimableDraws(const Line& line, const Ruleset& rules);

}  // namespace arbiter

#endif  // CORE_RULES_BOARD_ENDINGS_H_
