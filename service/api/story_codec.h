// A game's moves, incidents and board, from core to the API.

#ifndef SERVICE_API_STORY_CODEC_H_
#define SERVICE_API_STORY_CODEC_H_

#include "arbiter/v1/game.pb.h"
#include "core/game/state/state.h"
#include "core/review/review.h"

namespace arbiter {

// Fills in `last_move` and `incidents`, and those of `moves` and `board` that are asked for.
void EncodeStory(const GameState& state, const v1::Include& include, v1::Game* out);

void EncodeMoves(const Review& review, google::protobuf::RepeatedPtrField<v1::PlayedMove>* out);

}  // namespace arbiter

#endif  // SERVICE_API_STORY_CODEC_H_
