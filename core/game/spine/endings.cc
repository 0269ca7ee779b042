#include "core/game/spine/endings.h"

#include <utility>
#include <vector>

#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

bool MustWithdrawLastMove(Hearing& hearing, std::optional<Color> loser) {
  const GameState& state = hearing.state;
  const std::vector<Jump>& jumps = state.history.jumps;
  const Irregularity* breach = IrregularMove(state);
  if (breach == nullptr && jumps.empty()) return false;
  if (state.position().IsIllegal())
    return !jumps.empty() && (jumps.back().by_illegal_move || jumps.back().ply < hearing.plies());
  if (breach == nullptr) return false;
  if (breach->kind == Irregularity::Kind::kIllegalMove ||
      breach->kind == Irregularity::Kind::kKingTaken)
    return true;
  // The move is legal in itself. It stays, unless its maker would gain by it or it would end the
  // game.
  return (breach->kind == Irregularity::Kind::kTouchMove && breach->offender == loser) ||
         BoardEnding(hearing.line(), hearing.rules(), hearing.oracle) != Termination::kNone;
}

}  // namespace

Ruling End(Hearing& hearing, Outcome outcome, const Wording& remark) {
  GameState& state = hearing.state;
  CatchUp(hearing);
  state.outcome = std::move(outcome);
  state.sighting() = {};  // No board can change this ending.
  Ruling ruling = hearing.Announce();
  ruling.wording += remark;
  ruling.wording += ApplyDrawOdds(state.rules.draw_odds, state.outcome);
  return ruling;
}

Ruling EndOffTheBoard(Hearing& hearing, std::optional<Color> loser,
                      absl::FunctionRef<Outcome()> judge) {
  GameState& state = hearing.state;
  Wording withdrawn;
  while (hearing.plies() > 0 && MustWithdrawLastMove(hearing, loser)) {
    const Incident incident{.kind = Incident::Kind::kMoveWithdrawn,
                            .player = Opponent(state.position().side_to_move()),
                            .text = SquaresOfPly(state, hearing.plies())};
    GoBackTo(state, hearing.plies() - 1);
    Remember(hearing, incident);
    withdrawn += WordsFor(incident);
  }
  if (loser) hearing.facts.player = loser;
  return End(hearing, judge(), withdrawn);
}

Ruling EndOffTheBoard(Hearing& hearing, Result result, Termination termination,
                      const Article& article, const Wording& wording) {
  return EndOffTheBoard(hearing, std::nullopt, [&] {
    return MakeOutcome(result, termination, hearing.rules().Cite(article), wording,
                       hearing.plies());
  });
}

}  // namespace arbiter
