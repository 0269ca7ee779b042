#include "core/game/view.h"

#include "core/board/legal_moves.h"
#include "core/game/draws.h"
#include "core/game/scorekeeping.h"
#include "core/game/touch.h"

namespace arbiter {

GameView ViewOf(const GameState& state) {
  const Position& position = state.position();
  GameView view{.ruleset = NamedRulesets()[state.rules.base].name,
                .turn = TurnOf(state),
                .in_check = position.InCheck(),
                .moves_owed = MovesOwed(position, state.touched)};
  if (view.turn.phase != Phase::kReferred) view.claimable_draws = AvailableClaims(state);
  for (const Square square : state.touched) {
    if (position.board().occupied().contains(square)) view.touched.push_back(square);
  }
  for (const Color color : {position.side_to_move(), Opponent(position.side_to_move())}) {
    view.players[color] = {MustKeepScore(state, color), state.clock && view.turn.owes_press(color)};
    if (view.players[color].awaiting_press) view.awaiting_press = color;
  }
  view.move_incomplete = view.awaiting_press && state.rules.completion == Completion::kOnPress;
  if (!state.clock) return view;
  view.flag_time = state.clock->FlagTime();
  if (const std::optional<Color> first = state.clock->FirstFlag()) {
    view.flagged.push_back(*first);
    if (state.clock->flagged(Opponent(*first))) view.flagged.push_back(Opponent(*first));
  }
  return view;
}

std::vector<Move> LegalMovesOf(const GameState& state) {
  if (state.outcome.over()) return {};
  const MoveList moves = LegalMoves(state.position());
  return {moves.begin(), moves.end()};
}

}  // namespace arbiter
