// Moves sent before their turn. No ruling names one until it is played.

#include <string>

#include "core/base/text.h"
#include "core/game/spine/door.h"
#include "core/game/spine/hearing.h"
#include "core/notation/move_reader.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Ruling Hear(Hearing& hearing, const event::Premove& action) {
  GameState& state = hearing.state;
  const Color player = hearing.player();
  if (action.text.empty()) {
    if (state.premove && state.premove->player == player) state.premove.reset();
    return hearing.Accept(RulingCode::kPremoveCancelled, articles::kCustom,
                          words::kPremoveCancelled(Name(player)));
  }
  const std::string text = NeedsNoLanguage(action.text)
                               ? action.text
                               : action.language.ToEnglish(FoldTypography(action.text));
  // It crossed the opponent's move on the way, so it is a move, and the time since is spent.
  if (hearing.has_the_move())
    return JudgeMove(hearing, {.player = player, .text = text, .premoved = true});
  state.premove = {player, text};
  return hearing.Accept(RulingCode::kPremoveSet, articles::kCustom,
                        words::kPremoveSet(Name(player)));
}

Ruling HearLate(Hearing& hearing, const event::Premove& action) {
  const bool is_move =
      hearing.has_the_move() && !action.text.empty() && !hearing.rules().over_the_board();
  return is_move ? Hear(hearing, action) : hearing.RefuseAfterTheEnd();
}

}  // namespace arbiter
