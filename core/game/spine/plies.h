// Going forward and back in a game, and completing its moves.

#ifndef CORE_GAME_SPINE_PLIES_H_
#define CORE_GAME_SPINE_PLIES_H_

#include <span>
#include <string>

#include "core/game/spine/hearing.h"

namespace arbiter {

// Nothing is pending from an earlier turn.
void BeginTurn(GameState& state);

// The position once a pawn that awaits its piece is a queen, and the making of it (FIDE 7.5.2).
Situation WithPawnQueened(const GameState& state);
void QueenPawn(GameState& state);

// Puts the game back to just after `ply`, or sets up `position`, whose move number counts if it is
// `numbered`. The clocks keep their times, but for those of the periods.
void GoBackTo(GameState& state, int ply);
void SetUp(GameState& state, const Situation& position, bool numbered);
// Puts the legal `moves` in place of as many plies, those after `ply`. It corrects the record of
// moves that were made in time, so each keeps its clock time and its press.
void Rewrite(GameState& state, int ply, std::span<const Move> moves);
// Takes back the move of `breach` and all since. Touch-move binds its replacement.
void Reinstate(GameState& state, Irregularity breach);

// "e2-e5", for any ply played.
std::string SquaresOfPly(const GameState& state, int ply);

// Passes the turn, just before a move is recorded, and returns the mover's clock.
absl::Duration PassTurn(GameState& state);

// Records the press that `mover` owes, with all that it earns.
void RecordPress(GameState& state, Color mover, absl::Duration lag, bool earns_increment = true);

// Completes the move that `mover` has just made, without waiting to be told of the press.
void ImplyPress(GameState& state, Color mover);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_PLIES_H_
