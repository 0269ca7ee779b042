#include "core/game/premoves.h"

#include "core/base/text.h"
#include "core/game/moves.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"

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
    return hearing.Accept(RulingCode::kPremoveCancelled, articles::kCustom, Name(player),
                          " has no premove now.");
  }
  const std::string text = NeedsNoLanguage(action.text)
                               ? action.text
                               : action.language.ToEnglish(FoldTypography(action.text));
  if (!hearing.has_the_move()) {
    state.premove = {player, text};
    return hearing.Accept(RulingCode::kPremoveSet, articles::kCustom, Name(player),
                          " has set a premove.");
  }
  // It crossed the opponent's move on the way, so the time since is spent.
  if (state.stopped) return hearing.RefuseWhileStopped();
  if (const std::optional<Move> move = LegalMoveNamed(state.position(), text))
    return PlayMove(hearing, *move);
  return hearing.Refuse(RulingCode::kPremoveDropped, articles::kCustom, Name(player),
                        "'s premove is not legal, and is dropped.");
}

bool PlayPremove(Hearing& hearing, Ruling& ruling) {
  GameState& state = hearing.state;
  const Color mover = state.position().side_to_move();
  if (state.premove->player != mover) return false;
  const std::optional<Move> move = LegalMoveNamed(state.position(), state.premove->text);
  state.premove.reset();
  if (!move || !ruling.move || ruling.reply) return false;
  absl::StrAppend(&ruling.message, " ", Name(mover), " has premoved ",
                  ToSan(state.position(), *move), ".");
  ruling.reply = move;
  PlayMove(hearing, *move);
  return true;
}

}  // namespace arbiter
