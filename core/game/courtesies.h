// The customs of online play: takebacks, gifts of time, aborting.

#ifndef CORE_GAME_COURTESIES_H_
#define CORE_GAME_COURTESIES_H_

#include "core/game/hearing.h"

namespace arbiter {

Ruling HearTakebackRequest(Hearing& hearing, const event::OfferTakeback& action);
Ruling HearTakebackAcceptance(Hearing& hearing, const event::AcceptTakeback& action);
Ruling HearTakebackRefusal(Hearing& hearing, const event::DeclineTakeback& action);
Ruling HearGift(Hearing& hearing, const event::GiveTime& action);
Ruling HearAbort(Hearing& hearing, const event::Abort& action);

}  // namespace arbiter

#endif  // CORE_GAME_COURTESIES_H_
