// Claiming and penalising illegal moves (FIDE 7.5, A.5.2).

#ifndef CORE_GAME_ILLEGAL_MOVES_H_
#define CORE_GAME_ILLEGAL_MOVES_H_

#include <string>

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearIllegalMoveClaim(Hearing& hearing, const event::ClaimIllegalMove& action);
Ruling HearRetraction(Hearing& hearing, const event::RetractMove& action);

// Puts right an open breach other than touch-move, with its penalty if it was completed.
Ruling UpholdIllegalMove(Hearing& hearing, const Irregularity& breach);

// Counts an illegal move, named by `move`, and returns the sentences that tell its cost.
Wording PenalizeIllegalMove(Hearing& hearing, Color offender, std::string move);

// The article that sets the penalty at this game's speed.
const Article& IllegalMoveArticle(const GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_ILLEGAL_MOVES_H_
