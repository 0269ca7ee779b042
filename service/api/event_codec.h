// Events, from the API to core.

#ifndef SERVICE_API_EVENT_CODEC_H_
#define SERVICE_API_EVENT_CODEC_H_

#include <optional>

#include "absl/status/statusor.h"
#include "arbiter/v1/event.pb.h"
#include "core/game/state/event.h"
#include "core/game/state/state.h"
#include "service/api/call.h"

namespace arbiter {

// Checks everything that `Game::Apply` would refuse as malformed, naming the field. `received` is
// for an event that has no time.
absl::StatusOr<Event> DecodeEvent(const v1::Event& message, const GameState& state,
                                  const Limits& limits,
                                  std::optional<absl::Time> received = std::nullopt);

// Times the event at `received`, or as near to it as the game still allows.
void TimeAsReceived(Event& event, absl::Time received, const GameState& state);

// Two of its parts. `message` is null for a time that was not given.
absl::StatusOr<Action> DecodeAction(const v1::Event& message, const GameState& state,
                                    const Limits& limits);
absl::StatusOr<absl::Time> DecodeEventTime(const google::protobuf::Timestamp* message,
                                           const GameState& state, std::string_view field);

// The field of the API's `Event` for the action with this index, and the other way round.
inline const google::protobuf::FieldDescriptor& FieldOfAction(size_t index) {
  return *v1::Event::descriptor()->oneof_decl(0)->field(static_cast<int>(index));
}
inline size_t IndexOfAction(v1::Event::ActionCase action) { return action - v1::Event::kTick; }

}  // namespace arbiter

#endif  // SERVICE_API_EVENT_CODEC_H_
