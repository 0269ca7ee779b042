#include "core/game/spine/hands.h"

#include <algorithm>
#include <optional>

#include "core/wording/catalogue.h"

namespace arbiter {

void BeginTouching(GameState& state) {
  if (state.draw_offer != state.position().side_to_move()) state.draw_offer.reset();
  std::erase_if(state.irregularities, [](const Irregularity& breach) {
    return breach.kind == Irregularity::Kind::kTouchMove;
  });
}

void AddTouch(GameState& state, Square square) {
  state.revisable_plies = 0;
  if (std::ranges::find(state.touched, square) == state.touched.end())
    state.touched.push_back(square);
}

void BindTo(GameState& state, Move move) { state.touched = {move.from(), move.victim()}; }

void OpenBreach(GameState& state, Color offender, Irregularity::Kind kind) {
  std::vector<Irregularity>& open = state.irregularities;
  const int ply = state.history.plies();
  if (open.empty() || open.back().kind != kind || open.back().ply != ply)
    open.push_back({kind, offender, ply, state.touched});
}

bool HasRoomForIrregularity(const GameState& state) {
  return state.irregularities.size() + state.history.jumps.size() < kMostIrregularities;
}

Ruling RefuseForWantOfRoom(const Hearing& hearing) {
  return hearing.Refuse(RulingCode::kTooManyIrregularities, articles::kCorrection,
                        words::kTooManyIrregularities(kMostIrregularities));
}

}  // namespace arbiter
