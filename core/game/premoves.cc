#include "core/game/premoves.h"

#include "core/base/text.h"
#include "core/game/moves.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::optional<Move> LegalMoveNamed(const Situation& position, std::string_view text) {
  const std::optional<Attempt> attempt = ReadMove(position, text);
  return attempt ? Resolve(position, *attempt) : std::nullopt;
}

}  // namespace

Ruling HearPremove(Hearing& hearing, const event::Premove& action) {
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
  if (!hearing.has_the_move()) {
    state.premove = {player, text};
    return hearing.Accept(RulingCode::kPremoveSet, articles::kCustom,
                          words::kPremoveSet(Name(player)));
  }
  // It crossed the opponent's move on the way, so the time since is spent.
  if (state.stopped) return hearing.RefuseWhileStopped();
  if (const std::optional<Move> move = LegalMoveNamed(state.position(), text))
    return PlayMove(hearing, *move);
  return hearing.Refuse(RulingCode::kPremoveDropped, articles::kCustom,
                        words::kPremoveDropped(Name(player)));
}

bool PlayPremove(Hearing& hearing, Ruling& ruling) {
  GameState& state = hearing.state;
  const Color mover = state.position().side_to_move();
  if (state.premove->player != mover) return false;
  const std::optional<Move> move = LegalMoveNamed(state.position(), state.premove->text);
  state.premove.reset();
  if (!move || !ruling.move || ruling.reply) return false;
  ruling.wording += words::kPremoved(Name(mover), ToSan(state.position(), *move));
  ruling.reply = move;
  PlayMove(hearing, *move);
  return true;
}

}  // namespace arbiter
