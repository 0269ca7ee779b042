// What the hands of the player to move commit them to, and the breaches that they open.

#ifndef CORE_GAME_SPINE_HANDS_H_
#define CORE_GAME_SPINE_HANDS_H_

#include "core/game/spine/hearing.h"

namespace arbiter {

// The side to move lays a hand on a piece. That declines a draw, and waives touch-move (FIDE 4.8).
void BeginTouching(GameState& state);

void AddTouch(GameState& state, Square square);

// Binds the side to move to one move, such as one that it declared (FIDE 9.5.3).
void BindTo(GameState& state, Move move);

// Opens a breach in the next ply, bound by what has been touched.
void OpenBreach(GameState& state, Color offender, Irregularity::Kind kind);

bool HasRoomForIrregularity(const GameState& state);

Ruling RefuseForWantOfRoom(const Hearing& hearing);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_HANDS_H_
