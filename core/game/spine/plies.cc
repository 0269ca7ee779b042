#include "core/game/spine/plies.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/periods.h"
#include "core/game/state/breaches.h"

namespace arbiter {
namespace {

// Drops what was pending for the position just left. `ply` is how the new last move stands.
void LeavePosition(GameState& state, const ThisPly& ply) {
  BeginTurn(state);
  state.this_ply() = ply;
  FollowPeriods(state);
  NoteEarlyPeriods(state);
}

// How the last move but one, by `maker`, stands once the reply to it is taken back.
ThisPly Unanswered(const ThisPly& now, Color maker) {
  ThisPly earlier{.unpressed = now.late_press ? std::optional(maker) : std::nullopt};
  earlier.press_implied[maker] = now.press_implied[maker];
  return earlier;
}

}  // namespace

void BeginTurn(GameState& state) {
  state.this_turn() = {.first_move_left = state.first_move_time};
  state.sighting() = {};
}

Situation WithPawnQueened(const GameState& state) {
  if (!AwaitsPiece(state)) return state.position();
  Setup setup = state.position().setup();
  setup.board.Put({Opponent(setup.side_to_move), Role::kQueen},
                  state.history.line.moves().back().to());
  return *Position::CreateIrregular(setup);
}

void QueenPawn(GameState& state) {
  if (!AwaitsPiece(state)) return;
  state.history.jumps.back().position = WithPawnQueened(state);
  state.history.line.Jump(state.history.jumps.back().position);
}

void GoBackTo(GameState& state, int ply) {
  const bool by_one_ply = ply + 1 == state.history.plies();
  state.history.RewindTo(ply);
  ply = state.history.plies();
  std::erase_if(state.irregularities, [ply](const Irregularity& breach) {
    return breach.ply > ply ||
           (breach.ply == ply && breach.kind != Irregularity::Kind::kPressWithoutMove);
  });
  for (Incident& incident : state.incidents) incident.ply = std::min(incident.ply, ply);
  LeavePosition(
      state, by_one_ply ? Unanswered(state, Opponent(state.position().side_to_move())) : ThisPly());
}

void SetUp(GameState& state, const Situation& position, bool numbered) {
  state.history.SetUp(position);
  if (numbered) state.history.Renumber();
  state.irregularities.clear();
  LeavePosition(state, {});
}

void Rewrite(GameState& state, int ply, std::span<const Move> moves) {
  state.history.Rewrite(ply, moves);
  BeginTurn(state);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): going back erases the original.
void Reinstate(GameState& state, Irregularity breach) {
  // A legal move that was released stays the move (FIDE 4.7).
  const std::optional<Move> released = breach.kind == Irregularity::Kind::kTwoHands
                                           ? std::optional(state.history.line.moves()[breach.ply])
                                           : std::nullopt;
  GoBackTo(state, breach.ply);
  state.touched = std::move(breach.touched);
  if (released) BindTo(state, *released);
}

std::string SquaresOfPly(const GameState& state, int ply) {
  const Move move = state.history.line.moves()[ply - 1];
  return absl::StrCat(move.from().name(), "-", move.to().name());
}

absl::Duration PassTurn(GameState& state) {
  const Color mover = state.position().side_to_move();
  const Color other = Opponent(mover);
  ThisPly next{.unpressed = mover, .late_press = state.clock && state.unpressed};
  next.press_implied[other] = state.press_implied[other];
  BeginTurn(state);
  state.this_ply() = next;
  if (state.clock && state.clock->control().add_period_at_zero) NoteEarlyPeriods(state);
  if (state.late_press) {
    FollowPeriods(state);
    state.history.AmendLastReading(state.clock->remaining(other));
  }
  return state.clock ? state.clock->remaining(mover) : kNoTime;
}

void RecordPress(GameState& state, Color mover, absl::Duration lag, bool earns_increment) {
  const bool late = mover == state.position().side_to_move();
  if (late) {
    state.late_press = false;
  } else {
    state.unpressed.reset();
  }
  if (!state.clock) return;
  Clock& clock = *state.clock;
  if (clock.running()) {
    const int move = state.history.moves_counted(mover);
    earns_increment ? clock.PayForMove(mover, move, lag)
                    : clock.PayWithoutIncrement(mover, move, lag);
  }
  FollowPeriods(state);
  if (clock.turn() == mover) clock.GiveTurnTo(Opponent(mover));
  state.history.AmendReading(state.history.plies() - (late ? 1 : 0), clock.remaining(mover));
}

void ImplyPress(GameState& state, Color mover) {
  if (state.unpressed != mover) return;
  RecordPress(state, mover, kNoTime);
  state.press_implied[mover] = true;
}

}  // namespace arbiter
