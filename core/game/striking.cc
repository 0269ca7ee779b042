// Going on from an earlier state of a game, so that the entries since are struck.

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "core/game/game.h"
#include "core/game/spine/penalties.h"

namespace arbiter {
namespace {

// How many of the plies of `earlier` can have been changed only by an event that leaves an
// incident.
int64_t PliesSafeFromPlay(const GameState& earlier, const GameState& later) {
  const int64_t plies = earlier.history.plies();
  // A takeback leaves no incident, and undoes two plies in two events.
  if (!earlier.rules.over_the_board())
    return earlier.board_memory ? 0 : plies - (later.sequence - earlier.sequence) - 2;
  // Nor does touch-move, an illegal move put right, or a piece that a board shows moving on.
  int64_t safe = plies - std::max(earlier.revisable_plies, 1);
  if (earlier.board_memory) safe = std::min<int64_t>(safe, earlier.board_memory->anchor.ply);
  for (const Irregularity& breach : earlier.irregularities)
    safe = std::min<int64_t>(safe, breach.ply);
  return safe;
}

// How many of them no event on the way to `later` can have changed.
int64_t PliesThatMustAgree(const GameState& earlier, const GameState& later) {
  const int64_t safe = PliesSafeFromPlay(earlier, later);
  const auto first_new = std::ranges::mismatch(earlier.incidents, later.incidents).in2;
  return first_new == later.incidents.end() ? safe : std::min<int64_t>(safe, first_new->ply);
}

bool IsSameGame(const GameState& earlier, const GameState& later) {
  if (earlier.rules != later.rules || earlier.category != later.category) return false;
  // A restart after a wrong set-up begins a new history.
  if (earlier.rules.wrong_setup == WrongSetup::kRestart && later.start_time >= earlier.time)
    return true;
  const std::vector<Move>& moves = earlier.history.line.moves();
  return earlier.start_time == later.start_time && earlier.history.start == later.history.start &&
         std::ranges::mismatch(moves, later.history.line.moves()).in1 - moves.begin() >=
             PliesThatMustAgree(earlier, later);
}

}  // namespace

absl::Status Game::Supersede(const GameState& newest) {
  if (newest.sequence <= state_.sequence) {
    return absl::InvalidArgumentError(
        absl::StrCat("it must be newer than the game that takes its place, but its sequence is ",
                     newest.sequence, " and the other's is ", state_.sequence));
  }
  if (!IsSameGame(state_, newest))
    return absl::InvalidArgumentError(
        "it is of another game: the rules, the start or the moves differ");
  const int64_t struck = newest.sequence - state_.sequence;
  state_.sequence = newest.sequence + 1;
  MateOracle unused;
  Hearing hearing{state_, unused};
  Remember(hearing, {.kind = Incident::Kind::kEntriesStruck,
                     .count = static_cast<int32_t>(
                         std::min<int64_t>(struck, std::numeric_limits<int32_t>::max()))});
  return absl::OkStatus();
}

}  // namespace arbiter
