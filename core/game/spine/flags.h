// Flag falls (FIDE 6.8, 6.9).

#ifndef CORE_GAME_SPINE_FLAGS_H_
#define CORE_GAME_SPINE_FLAGS_H_

#include "core/game/spine/hearing.h"
#include "core/rules/forfeits.h"

namespace arbiter {

Flags FlagsOf(const Clock& clock, bool order_unknown);

// Rules on the flags as they stand; at least one is down.
Ruling CallFlags(Hearing& hearing, bool order_unknown);
// The same for the flags that somebody saw on the real clock, which prevails.
Ruling CallSeenFlags(Hearing& hearing, ByColor<bool> down, std::optional<Color> first);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_FLAGS_H_
