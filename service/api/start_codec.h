// How a game starts, afresh or in progress, from the API to core.

#ifndef SERVICE_API_START_CODEC_H_
#define SERVICE_API_START_CODEC_H_

#include "absl/status/statusor.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/game.h"
#include "service/api/call.h"

namespace arbiter {

// Adds notes, and the tags of a PGN, to `response`.
absl::StatusOr<GameOptions> DecodeGameOptions(const v1::StartGameRequest& request,
                                              const Limits& limits,
                                              v1::StartGameResponse* response);

}  // namespace arbiter

#endif  // SERVICE_API_START_CODEC_H_
