// A player's own words, from the API to core. Nothing in them is trusted, and nothing is an error.

#ifndef SERVICE_API_PLAYER_CODEC_H_
#define SERVICE_API_PLAYER_CODEC_H_

#include <optional>

#include "absl/status/statusor.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/event.h"
#include "core/game/state/state.h"
#include "service/api/call.h"

namespace arbiter {

// Of the events in one call, how many are heard, and how many get a ruling at all.
inline constexpr int kMostPlayerEvents = 256;
inline constexpr int kMostPlayerRulings = 10'000;

// What the backend vouches for.
struct Sender {
  Color player = Color::kWhite;
  absl::Time time;  // It may be earlier than the game allows only if it is the call's `received`.
};
absl::StatusOr<Sender> DecodeSender(const v1::FromPlayer& message, const GameState& state,
                                    std::optional<absl::Time> received);

// What cannot be heard becomes an event with a flaw.
Event DecodePlayerEvent(const v1::Event& message, Sender sender, const GameState& state,
                        const Limits& limits);

// Stands in for the events of a call after the first `heard`.
Event OneEventTooMany(Sender sender, int heard);

}  // namespace arbiter

#endif  // SERVICE_API_PLAYER_CODEC_H_
