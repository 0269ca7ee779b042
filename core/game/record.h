// The changes to a game that several procedures make.

#ifndef CORE_GAME_RECORD_H_
#define CORE_GAME_RECORD_H_

#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "core/game/hearing.h"

namespace arbiter {

// Remembers `incident` as happening now.
void Remember(Hearing& hearing, Incident incident);

// Remembers `incident`, which changes the time of `color` by `change`. Returns a sentence that says
// so, or nothing if no time changed. Only a correction lifts a fallen flag.
Wording ChangeTime(Hearing& hearing, Incident incident, Color color, absl::Duration change);

// Opens a breach by the sender in the next ply, bound by what has been touched.
void OpenBreach(Hearing& hearing, Irregularity::Kind kind);
bool HasRoomForIrregularity(const GameState& state);
Ruling RefuseForWantOfRoom(const Hearing& hearing);

// The side to move lays a hand on a piece. That declines a draw, and waives touch-move (FIDE 4.8).
void BeginTouching(GameState& state);
void AddTouch(GameState& state, Square square);

// The position once a pawn that awaits its piece is a queen, and the making of it (FIDE 7.5.2).
Situation WithPawnQueened(const GameState& state);
void QueenPawn(GameState& state);

// Puts the game back to just after `ply`, or sets up `position`. The clocks keep their times,
// less that of a period which is no longer reached.
void GoBackTo(GameState& state, int ply);
void SetUp(GameState& state, const Situation& position);
// Takes back the move of `breach` and all since. Touch-move binds its replacement.
void Reinstate(GameState& state, Irregularity breach);

// "e2-e5", for any ply played.
std::string SquaresOfPly(const GameState& state, int ply);

// Ends the game by something other than the board. No result rests on an irregular move, so one is
// first taken off the board; then `judge` gives the outcome.
Ruling EndOffTheBoard(Hearing& hearing, std::optional<Color> loser,
                      absl::FunctionRef<Outcome()> judge);
// The same for an outcome that does not depend on the position.
Ruling EndOffTheBoard(Hearing& hearing, Result result, Termination termination,
                      const Article& article, const Wording& wording);

}  // namespace arbiter

#endif  // CORE_GAME_RECORD_H_
