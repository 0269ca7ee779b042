// A game's moves, incidents and board, from core to the API.

#ifndef SERVICE_API_STORY_CODEC_H_
#define SERVICE_API_STORY_CODEC_H_

#include "arbiter/v1/game.pb.h"
#include "arbiter/v1/review.pb.h"
#include "core/game/state/state.h"
#include "core/review/review.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// Writes a `Game`'s `last_move` and `incidents`, and those of `moves` and `board` that are asked
// for.
void WriteStory(const GameState& state, const v1::Include& include, WireWriter& out);

void EncodeMoves(const Review& review, v1::ReviewGamesResponse* response);

}  // namespace arbiter

#endif  // SERVICE_API_STORY_CODEC_H_
