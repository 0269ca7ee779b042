#include "core/game/follower/signal.h"

#include <utility>

#include "core/game/follower/agreement.h"
#include "core/game/follower/gestures.h"

namespace arbiter {

bool IsStepOfSignal(Color mover, Move move, const Board& frame) {
  return IsKingToCentre(move) && frame.king(mover) == move.to();
}

bool LastPlyBeganSignal(const Following& following, const Board& frame, absl::Time time) {
  constexpr absl::Duration kTimeToSetAKing = absl::Seconds(3);
  const Account& lead = Lead(following);
  // Only a pause leaves the ply before it no longer movable.
  return lead.movable == 1 && following.final_plies > 0 &&
         time - following.landed_at <= kTimeToSetAKing &&
         following.frame.occupied().contains(lead.line.back().to()) &&
         IsStepOfSignal(Opponent(lead.position.side_to_move()), lead.line.back(), frame);
}

std::optional<Move> StrikeStepOfSignal(Following& following, const Board& frame,
                                       bool even_if_told) {
  Account lead = Lead(following);
  if (lead.line.empty()) return std::nullopt;
  const Move step = lead.line.back();
  const Color mover = Opponent(lead.position.side_to_move());
  const bool was_told = CommonPlies(lead.line, following.told) == lead.plies();
  if (!IsStepOfSignal(mover, step, frame) || (was_told && !even_if_told)) return std::nullopt;
  TakeLastPly(lead, following.anchor);
  lead.cost = 0;
  following.accounts = {std::move(lead)};
  return step;
}

}  // namespace arbiter
