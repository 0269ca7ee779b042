// What draw offers and takeback requests leave behind, where a ruleset makes a player wait.

#ifndef CORE_GAME_SPINE_OFFERS_H_
#define CORE_GAME_SPINE_OFFERS_H_

#include "absl/time/time.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

void OpenDrawOffer(Hearing& hearing, Color player);
void CloseDrawOffer(Hearing& hearing);
// Whose offer was open when the player's flag fell.
std::optional<Color> OfferAtFlag(const GameState& state, Color player);
// Whether the player must still wait to offer again.
bool OfferedDrawLately(const GameState& state, Color player);
// Whether the position is a third occurrence that an offer would claim.
bool OfferWouldClaim(const Hearing& hearing);

// The open request comes to nothing.
void DropTakebackRequest(Hearing& hearing);
// How long the player must still wait to ask again.
absl::Duration WaitForTakeback(const Hearing& hearing, Color player);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_OFFERS_H_
