#include "service/api/page_codec.h"

#include "core/game/actions.h"
#include "service/api/event_codec.h"

namespace arbiter {
namespace {

void EncodeActions(const GameState& state, absl::Time time, MateOracle& oracle, v1::Game* out) {
  for (const Color color : kColors) {
    v1::Player* player = color == Color::kWhite ? out->mutable_white() : out->mutable_black();
    for (const size_t action : OpenActions(state, color, time, oracle))
      player->add_actions(FieldOfAction(action).name());
  }
}

}  // namespace

void EncodePage(const GameState& state, const v1::Include& include, absl::Time time,
                MateOracle& oracle, v1::Game* out) {
  if (include.actions()) EncodeActions(state, time, oracle, out);
}

}  // namespace arbiter
