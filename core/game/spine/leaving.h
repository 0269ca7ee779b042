// Players who leave an online game.

#ifndef CORE_GAME_SPINE_LEAVING_H_
#define CORE_GAME_SPINE_LEAVING_H_

#include <optional>

#include "absl/time/time.h"
#include "core/game/spine/hearing.h"

namespace arbiter {

// The player was there, or had gone, at `time`.
void NoteSeen(GameState& state, Color player, absl::Time time);
void NoteGone(GameState& state, Color player, absl::Time time);
// Play resumes, and whoever is gone has the whole wait from now.
void RestartWaits(GameState& state);

inline bool AnyoneIsGone(const GameState& state) {
  return state.presence[Color::kWhite].gone_since || state.presence[Color::kBlack].gone_since;
}

// How long the player may be gone, if there is a limit.
std::optional<absl::Duration> ReconnectTime(const GameState& state, Color player);
// When the player will have been gone for that long, with no word to the contrary still on its way.
std::optional<absl::Time> ForfeitTime(const GameState& state, Color player);

struct Forfeiture {
  Color player;
  absl::Time time;
};
// The first that needs no claim.
std::optional<Forfeiture> NextForfeiture(const GameState& state);

// Whether a player who leaves now aborts the game, and does not lose it.
bool LeavingAborts(const GameState& state);
// Ends the game that `player` has left for good.
Ruling EndByLeaving(Hearing& hearing, Color player);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_LEAVING_H_
