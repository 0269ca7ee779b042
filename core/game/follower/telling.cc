#include "core/game/follower/telling.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "core/game/follower/decoder.h"
#include "core/game/follower/gestures.h"
#include "core/game/spine/door.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/settle.h"
#include "core/notation/move_writer.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A ply that was never made gives up its increment.
void StrikeLastPly(GameState& state) {
  GoBackTo(state, state.history.plies() - 1);
  if (!state.clock || !state.clock->running()) return;
  const Color mover = state.position().side_to_move();
  const absl::Duration increment = state.clock->place(mover).period->increment;
  if (state.clock->remaining(mover) > increment && !state.clock->state().sides[mover].berserk)
    state.clock->AddTime(mover, -increment);
}

// Puts `moves`, which may be fewer, in place of the plies after `base`, which leads to `from`.
Ruling Amend(Hearing& hearing, int base, const Position& from, std::span<const Move> moves) {
  GameState& state = hearing.state;
  const int undone = hearing.plies() - base;
  hearing.oracle.Charge(hearing.plies() / 2);
  // Opening a token does not replay its moves, so those of a forged one may lead elsewhere.
  if (const History::Place place = state.history.PlaceAt(base);
      place.ply != base || place.position != from)
    return hearing.Refuse(RulingCode::kPieceReleased, articles::kRelease, words::kPieceReleased);
  const bool same_hand = moves.empty() || MovesSamePiece(hearing.line().moves()[base], moves[0]);
  const bool noteworthy = (!same_hand || state.time - state.shown_at > kTimeToMakeAMove) &&
                          !state.history.assumed.Has(base + 1);
  const Incident withdrawn{.kind = Incident::Kind::kMoveWithdrawn,
                           .player = from.side_to_move(),
                           .text = SquaresOfPly(state, base + 1)};
  while (hearing.plies() > base + std::ssize(moves)) StrikeLastPly(state);
  Rewrite(state, base, moves);
  if (noteworthy) Remember(hearing, withdrawn);
  hearing.move_stands = !moves.empty();
  hearing.facts.count = undone;
  const Wording plies = undone == 1   ? words::kLastMove
                        : undone == 2 ? words::kLastTwoMoves
                                      : words::kLastMoves(undone);
  return hearing.Accept(RulingCode::kMoveAmended, articles::kRelease,
                        (moves.empty() ? words::kDidNotStand : words::kWentOtherwise)(plies));
}

Ruling PlayNext(Hearing& hearing, Move move) {
  const Color mover = hearing.position().side_to_move();
  hearing.facts.player = mover;
  return JudgeMove(
      hearing,
      {.player = mover, .text = ToUci(move, hearing.position().variant()), .completed = true});
}

void NameMove(Ruling& ruling, const Position& position, Move move) {
  if (!ruling.move) {
    ruling.position = position;
    ruling.move = move;
  } else if (!ruling.reply) {
    ruling.reply = move;
  } else {
    ruling.further_replies.push_back(move);
  }
}

}  // namespace

Ruling Tell(Hearing& hearing, Following& following, const Plies& line) {
  GameState& state = hearing.state;
  const int told = static_cast<int>(following.told.size());
  const int common = CommonPlies(line, following.told);
  if (!state.touched.empty())
    std::tie(following.touched, following.touched_at) = std::pair(state.touched, hearing.plies());
  // A move that touch-move bound is not just rewritten, but judged again.
  const bool was_bound = common < told && !following.touched.empty() &&
                         following.touched_at == following.final_plies + common;
  const int replaced = was_bound ? common : std::min<int>(told, std::ssize(line));
  const int confirmed = hearing.plies() - state.revisable_plies;
  Position position = PositionAfter(following.anchor, line, common);
  std::optional<Ruling> ruling;
  if (common < told) {
    ruling = Amend(hearing, following.final_plies + common, position,
                   std::span(line).subspan(common, replaced - common));
    if (ruling->decision == Decision::kRefused) return *std::move(ruling);
    if (was_bound) state.touched = following.touched;
  }
  for (int i = common; i < replaced; position.Play(line[i++])) {
    ruling->wording += words::kPlays(Name(position.side_to_move()), ToSan(position, line[i]));
    NameMove(*ruling, position, line[i]);
  }
  for (int i = replaced; i < std::ssize(line); position.Play(line[i++])) {
    if (ruling) Settle(hearing, /*board_changed=*/true);
    if (ruling && state.outcome.over()) break;
    Ruling step = PlayNext(hearing, line[i]);
    if (step.decision == Decision::kRefused && !ruling) return step;
    if (!ruling) {
      ruling = std::move(step);
      continue;
    }
    if (step.decision == Decision::kRefused) break;
    ruling->wording += step.wording;
    if (step.decision == Decision::kIrregular)
      std::tie(ruling->decision, ruling->code, ruling->article) =
          std::tie(step.decision, step.code, step.article);
    NameMove(*ruling, position, line[i]);
  }
  if (state.outcome.over()) ruling->wording += state.outcome.words();
  state.shown_at = state.time;
  state.revisable_plies =
      std::clamp(hearing.plies() - std::min(confirmed, following.final_plies), 0, 2);
  return *std::move(ruling);
}

}  // namespace arbiter
