#include "core/game/resumption.h"

#include <algorithm>
#include <optional>

#include "core/game/spine/penalties.h"
#include "core/game/spine/periods.h"

namespace arbiter {
namespace {

// The latest period that a clock which adds at zero has added, as far as the game's times show.
std::optional<int> PeriodShownBy(const History& history, const Resumption& game, Clock clock) {
  if (!clock.control().add_period_at_zero) return std::nullopt;
  const auto read = [&clock](Color color, int moves, std::optional<absl::Duration> reading) {
    clock.SetMoves(color, moves);
    if (reading.value_or(kNoTime) == kNoTime) return;
    clock.FollowReading(color, *reading);
    clock.SetRemaining(color, *reading);
  };
  ByColor<int32_t> moves = history.earlier_moves;
  Color mover = history.start.side_to_move();
  for (const Resumption::Ply& ply : game.plies) {
    read(mover, ++moves[mover], ply.reading);
    mover = Opponent(mover);
  }
  for (const Color color : kColors) read(color, moves[color], game.remaining[color]);
  return clock.state().sides[Color::kWhite].credited_period;
}

// `remaining` includes the periods up to `paid`, or by default those that `moves` have earned.
void SetSide(Clock& clock, Color color, int moves, absl::Duration remaining,
             std::optional<int> paid) {
  const Periods& periods = clock.control().periods[color];
  const int earned = PlaceAfter(periods, moves).ordinal;
  const int included =
      std::min(paid.value_or(earned), PlaceAfter(periods, Resumption::kLatestMove).ordinal);
  if (included < earned && !clock.control().add_period_at_zero)
    remaining += TimeOfPeriods(periods, included, earned);
  clock.Rewind(color, moves, clock.remaining(color));
  clock.MarkCredited(color, included);
  clock.SetRemaining(color, remaining);
}

}  // namespace

void BringIn(Hearing& hearing, const Resumption& game) {
  GameState& state = hearing.state;
  History& history = state.history;
  history.earlier_moves = game.earlier_moves.value_or(MovesBefore(history.start));
  for (const Resumption::Ply& ply : game.plies) {
    history.Play(ply.move, state.clock ? ply.reading.value_or(kNoReading) : kNoTime);
    history.AddComment(ply.comment);
  }
  if (!state.clock) return;
  Clock& clock = *state.clock;
  const std::optional<int> shown_period = PeriodShownBy(history, game, clock);
  clock.GiveTurnTo(state.position().side_to_move());
  for (const Color color : kColors) {
    if (game.berserk[color]) clock.ForgoIncrement(color);
    const std::optional<int> paid = game.periods_paid ? (*game.periods_paid)[color] : shown_period;
    SetSide(clock, color, history.moves_counted(color),
            game.remaining[color].value_or(clock.remaining(color)), paid);
    Remember(hearing,
             {.kind = Incident::Kind::kResumed, .clock = color, .amount = clock.remaining(color)});
  }
  NoteEarlyPeriods(state);
}

}  // namespace arbiter
