// The parts of a `Game` that only a page asks for.

#ifndef SERVICE_API_PAGE_CODEC_H_
#define SERVICE_API_PAGE_CODEC_H_

#include "absl/time/time.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/state.h"
#include "core/notation/language.h"

namespace arbiter {

// The board as `viewer`'s premoves leave it, with the squares that a further one may go to.
void EncodePremoveBoard(const GameState& state, v1::Color viewer, v1::BoardView* out);

// Writes all the SAN in `game` with the letters of `language`.
void Translate(Language language, v1::Game* game);

}  // namespace arbiter

#endif  // SERVICE_API_PAGE_CODEC_H_
