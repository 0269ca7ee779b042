#include "core/game/touch.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/board/legal_moves.h"
#include "core/game/breaches.h"
#include "core/game/record.h"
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

std::vector<Move> MovesOwed(const Situation& position, const std::vector<Square>& touched) {
  std::vector<Move> owed;
  if (touched.empty()) return owed;
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const MoveList legal = LegalMoves(position);
  const auto select = [&](auto wanted) {
    std::ranges::copy_if(legal, std::back_inserter(owed), wanted);
    return !owed.empty();
  };
  const auto is_own = [&](Square square) { return board.pieces(mover).contains(square); };

  // 4.4.1 and 4.4.3: king, then rook.
  if (touched.size() >= 2 && touched[0] == board.king(mover) &&
      (board.pieces(mover, Role::kRook) & HomeRank(mover)).contains(touched[1])) {
    if (select([&](Move move) { return move.is_castling() && move.to() == touched[1]; }))
      return owed;
    select([&](Move move) { return move.from() == touched[0]; });
    return owed;
  }
  // 4.3.3: one of each colour.
  const auto own = std::ranges::find_if(touched, is_own);
  const auto enemy = std::ranges::find_if_not(touched, is_own);
  if (own != touched.end() && enemy != touched.end() &&
      select([&](Move move) { return move.from() == *own && move.victim() == *enemy; })) {
    return owed;
  }
  // 4.3.1 and 4.3.2. By 4.4.2, a rook touched before the king cannot be castled with.
  SquareSet earlier;
  for (const Square square : touched) {
    const auto moves_it = [&](Move move) {
      return move.from() == square && !(move.is_castling() && earlier.contains(move.to()));
    };
    if (is_own(square) ? select(moves_it)
                       : select([&](Move move) { return move.victim() == square; }))
      break;
    earlier |= square;
  }
  return owed;
}

void BindTo(GameState& state, Move move) { state.touched = {move.from(), move.victim()}; }

Ruling HearTouch(Hearing& hearing, const event::Touch& action) {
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

Ruling HearAdjustment(Hearing& hearing, const event::Adjust& action) {
  if (std::optional<Ruling> refusal =
          ObstacleToTouching(hearing, action.square, articles::kAdjusting))
    return *std::move(refusal);
  return hearing.Accept(RulingCode::kAdjusted, articles::kAdjusting, words::kAdjusted);
}

Ruling HearTouchMoveClaim(Hearing& hearing, const event::ClaimTouchMove& /*action*/) {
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
