#include "core/game/over_the_board/touch.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/game/state/moves_owed.h"
#include "core/notation/move_writer.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::optional<Ruling> ObstacleToTouching(Hearing& hearing, Square square, const Article& article) {
  hearing.facts.square = square;
  if (!hearing.has_the_move())
    return hearing.Refuse(RulingCode::kNotYourTurn, article, words::kTouchOutOfTurn);
  if (!hearing.position().board().occupied().contains(square))
    return hearing.Refuse(RulingCode::kEmptySquare, article, words::kEmptySquare(square.name()));
  return std::nullopt;
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::Touch& action) {
  if (std::optional<Ruling> refusal =
          ObstacleToTouching(hearing, action.square, articles::kTouchMove))
    return *std::move(refusal);
  GameState& state = hearing.state;
  const bool was_irregular = IrregularMove(state) != nullptr;
  BeginTouching(state);
  AddTouch(state, action.square);
  const bool waived = was_irregular && IrregularMove(state) == nullptr;
  const Wording waiver = SaidIf(waived, words::kTouchClaimWaived);

  const std::vector<Move> owed = MovesOwed(state.position(), state.touched);
  if (owed.empty())
    return hearing.Accept(RulingCode::kTouchObligesNothing,
                          waived ? articles::kLateTouchClaim : articles::kNoDuty,
                          waiver + words::kTouchObligesNothing);
  std::string choices;
  for (const Move move : owed)
    absl::StrAppend(&choices, choices.empty() ? "" : ", ", ToSan(state.position(), move));
  return hearing.Accept(
      RulingCode::kTouchObliges,
      owed.size() == 1 && owed[0].is_castling() ? articles::kTouchCastling : articles::kTouchMove,
      waiver + (owed.size() > 1 ? words::kMustPlayOneOf : words::kMustPlay)(Name(hearing.player()),
                                                                            choices));
}

Ruling Hear(Hearing& hearing, const event::Adjust& action) {
  if (std::optional<Ruling> refusal =
          ObstacleToTouching(hearing, action.square, articles::kAdjusting))
    return *std::move(refusal);
  return hearing.Accept(RulingCode::kAdjusted, articles::kAdjusting, words::kAdjusted);
}

Ruling Hear(Hearing& hearing, const event::ClaimTouchMove& /*action*/) {
  const Irregularity* breach = IrregularMove(hearing.state);
  if (breach == nullptr || breach->kind != Irregularity::Kind::kTouchMove ||
      breach->offender == hearing.actor) {
    return hearing.Refuse(RulingCode::kNothingToClaim, articles::kLateTouchClaim,
                          words::kNoTouchMoveToClaim);
  }
  const Color offender = breach->offender;
  hearing.facts.player = offender;
  Reinstate(hearing.state, *breach);
  return hearing.Accept(RulingCode::kTouchMoveUpheld, articles::kTouchMove,
                        words::kTouchMoveUpheld(Name(offender)));
}

}  // namespace arbiter
