// What an arbiter finds to have happened, having come after it.

#include <utility>

#include "core/base/text.h"
#include "core/game/over_the_board/touch.h"
#include "core/game/spine/flags.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/game/state/moves_owed.h"
#include "core/notation/move_reader.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A finding is about what Arbiter was not told, so what it was told is dealt with first.
std::optional<Ruling> ObstacleToFinding(const Hearing& hearing) {
  if (hearing.turn.phase == Phase::kReferred) return hearing.RefuseWhileReferred();
  if (IrregularMove(hearing.state) == nullptr) return std::nullopt;
  return hearing.RefuseWhileIrregular();
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::ReportTouch& action) {
  GameState& state = hearing.state;
  hearing.facts.player = action.offender;
  if (std::optional<Ruling> refusal = ObstacleToFinding(hearing)) return *std::move(refusal);
  const bool has_moved = state.position().side_to_move() != action.offender;
  const std::vector<Jump>& jumps = state.history.jumps;
  if (action.squares.empty() ||
      (has_moved && hearing.plies() == (jumps.empty() ? 0 : jumps.back().ply)))
    return hearing.Refuse(RulingCode::kNothingToClaim, articles::kTouchMove,
                          words::kNoMoveToBind(Name(action.offender)));
  if (has_moved && !state.touched.empty())
    return hearing.Refuse(RulingCode::kTooLate, articles::kLateTouchClaim,
                          words::kTouchFoundTooLate);
  const Situation board =
      has_moved ? state.history.PlaceAt(hearing.plies() - 1).position : state.position();
  for (const Square square : action.squares) {
    if (board.board().occupied().contains(square)) continue;
    hearing.facts.square = square;
    return hearing.Refuse(RulingCode::kEmptySquare, articles::kTouchMove,
                          words::kSquareWasEmpty(square.name()));
  }
  if (has_moved) {
    if (!BreaksTouchMove(board, action.squares, hearing.line().moves().back()))
      return hearing.Refuse(RulingCode::kNothingToClaim, articles::kTouchMove,
                            words::kTouchMoveKept);
    GoBackTo(state, hearing.plies() - 1);
  }
  hearing.actor = action.offender;
  Ruling ruling;
  for (const Square square : action.squares) ruling = Hear(hearing, event::Touch{square});
  if (has_moved) {
    ruling.code = RulingCode::kTouchMoveUpheld;
    ruling.wording = words::kMoveTakenBack + ruling.wording;
  }
  return ruling;
}

Ruling Hear(Hearing& hearing, const event::ReportIllegalMove& action) {
  GameState& state = hearing.state;
  hearing.facts.player = action.offender;
  if (std::optional<Ruling> refusal = ObstacleToFinding(hearing)) return *std::move(refusal);
  std::optional<Square> origin;
  // Otherwise the move has been replaced already, and only the penalty is owed.
  if (!action.text.empty() && state.position().side_to_move() == action.offender) {
    const Attempt attempt = *ReadMove(state.position(), action.text, action.language);
    const std::optional<Violation> violation =
        Resolve(state.position(), attempt) ? std::nullopt
                                           : std::optional(Explain(state.position(), attempt));
    if (!violation || violation->reason == Reason::kAmbiguous)
      return hearing.Refuse(RulingCode::kNothingToClaim, articles::kIllegalMove,
                            words::kMoveWasLegal(Quoted(action.text)));
    origin = violation->origin;
  }
  if (origin) {
    BeginTouching(state);
    AddTouch(state, *origin);
  }
  const Wording cost = PenalizeIllegalMove(hearing, action.offender, ForTheRecord(action.text));
  return hearing.Accept(RulingCode::kIllegalMoveUpheld, IllegalMoveArticle(state),
                        words::kCompletedIllegalMove(Name(action.offender)) +
                            SaidIf(origin && !state.outcome.over(), words::kReplacementIsBound) +
                            cost);
}

Ruling Hear(Hearing& hearing, const event::ReportFlag& action) {
  if (action.down == ByColor<bool>())
    return hearing.Refuse(RulingCode::kNoFlagDown, articles::kFlagCall, words::kNoFlagNamed);
  if (hearing.state.complaint) return hearing.RefuseWhileReferred();
  return CallSeenFlags(hearing, action.down, action.first);
}

}  // namespace arbiter
