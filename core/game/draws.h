// Draw offers and claims (FIDE 9.1 to 9.5).

#ifndef CORE_GAME_DRAWS_H_
#define CORE_GAME_DRAWS_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearDrawOffer(Hearing& hearing, const event::OfferDraw& action);
Ruling HearDrawAcceptance(Hearing& hearing, const event::AcceptDraw& action);
Ruling HearDrawRefusal(Hearing& hearing, const event::DeclineDraw& action);
Ruling HearDrawClaim(Hearing& hearing, const event::ClaimDraw& action);

}  // namespace arbiter

#endif  // CORE_GAME_DRAWS_H_
