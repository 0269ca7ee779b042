#include "core/game/state/breaches.h"

#include <algorithm>

#include "core/game/state/scorekeeping.h"

namespace arbiter {

const Irregularity* IrregularMove(const GameState& state) {
  // They are in order of ply.
  for (auto breach = state.irregularities.rbegin();
       breach != state.irregularities.rend() && breach->number() >= state.history.plies();
       ++breach) {
    if (breach->number() == state.history.plies() &&
        breach->kind != Irregularity::Kind::kTwoHands &&
        breach->kind != Irregularity::Kind::kPressWithoutMove)
      return &*breach;
  }
  return nullptr;
}

bool AwaitsPiece(const GameState& state) {
  const Irregularity* breach = IrregularMove(state);
  return breach != nullptr && breach->kind == Irregularity::Kind::kUnreplacedPawn &&
         state.position()
             .board()
             .pieces(Role::kPawn)
             .contains(state.history.line.moves().back().to());
}

bool IsCompleted(const GameState& state, const Irregularity& breach) {
  if (breach.kind == Irregularity::Kind::kPressWithoutMove || !state.clock) return true;
  const int since = state.history.plies() - breach.number();
  return !(since == 0 && state.unpressed) && !(since == 1 && state.late_press);
}

int ClaimWindow(const GameState& state) {
  const int usual = state.rules.illegal_move_stands_after.For(state.category);
  const int hurried = state.rules.time_pressure_illegal_move_stands_after;
  if (hurried == 0 ||
      !(InTimePressure(state, Color::kWhite) || InTimePressure(state, Color::kBlack)))
    return usual;
  return usual == 0 ? hurried : std::min(usual, hurried);
}

bool HasIrregularBoard(const GameState& state) {
  return IrregularMove(state) != nullptr ||
         (!state.history.jumps.empty() && state.position().IsIllegal());
}

const Irregularity* BreachToPutRight(const GameState& state) {
  if (!state.unpressed || state.irregularities.empty()) return nullptr;
  if (const Irregularity* irregular = IrregularMove(state)) return irregular;
  if (!state.touched.empty()) return nullptr;  // The opponent has gone on, and cannot claim it.
  const auto two_hands =
      std::ranges::find_if(state.irregularities, [&state](const Irregularity& breach) {
        return breach.kind == Irregularity::Kind::kTwoHands &&
               breach.number() == state.history.plies();
      });
  return two_hands == state.irregularities.end() ? nullptr : &*two_hands;
}

}  // namespace arbiter
