#include "core/game/arrivals.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/game/penalties.h"

namespace arbiter {
namespace {

// The move in `event`, if it is the one that the clock waits for.
const event::MakeMove* AwaitedMove(const Hearing& hearing, const Event& event) {
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  const bool awaited = move != nullptr && hearing.state.clock && hearing.has_the_move() &&
                       (!move->ply || *move->ply == hearing.plies() + 1);
  return awaited ? move : nullptr;
}

}  // namespace

void NoteArrival(Hearing& hearing, const Event& event) {
  if (const auto* board = std::get_if<event::SeeBoard>(&event.action))
    hearing.flags_wait = board->remaining.values[0] || board->remaining.values[1];
  const event::MakeMove* move = AwaitedMove(hearing, event);
  if (move == nullptr) return;
  Clock& clock = *hearing.state.clock;
  hearing.flags_wait = move->remaining.has_value();
  if (!move->remaining && clock.running() && !hearing.rules().over_the_board())
    clock.JudgeArrival(hearing.player(), move->lag);
}

Wording RememberLateMove(Hearing& hearing, const Event& event) {
  const GameState& state = hearing.state;
  const event::MakeMove* move = AwaitedMove(hearing, event);
  if (move == nullptr || state.outcome.termination != Termination::kTimeout ||
      !state.clock->flagged(hearing.player()))
    return {};
  const Incident late{
      .kind = Incident::Kind::kLateMove,
      .player = hearing.actor,
      .text = Printable(move->text.substr(0, 16)),
      .late_by =
          std::max(state.time - *state.clock->state().sides[hearing.player()].flag_fell, kNoTime),
      .lag = std::max(move->lag, kNoTime)};
  hearing.facts.text = late.text;
  hearing.facts.late_by = late.late_by;
  hearing.facts.lag = late.lag;
  if (state.incidents.empty() || state.incidents.back().kind != Incident::Kind::kLateMove)
    Remember(hearing, late);
  return WordsFor(late);
}

}  // namespace arbiter
