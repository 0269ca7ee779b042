#include "core/game/moves.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/game/breaches.h"
#include "core/game/displacement.h"
#include "core/game/hands.h"
#include "core/game/moves_owed.h"
#include "core/game/penalties.h"
#include "core/game/plies.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::optional<Ruling> ObstacleToMoving(Hearing& hearing, const event::MakeMove& action,
                                       bool putting_right) {
  const GameState& state = hearing.state;
  const int next_ply = hearing.plies() + (putting_right ? 0 : 1);
  if (action.ply && *action.ply != next_ply) {
    hearing.facts.count = next_ply;
    return hearing.Refuse(RulingCode::kWrongPly, articles::kTurn,
                          words::kWrongPly(*action.ply, next_ply));
  }
  if (!hearing.has_the_move() && !putting_right) {
    if (CanBePutRight(state, IrregularMove(state))) return hearing.RefuseWhileReferred();
    if (state.unpressed == hearing.actor) {
      return hearing.Refuse(RulingCode::kPieceReleased, articles::kRelease, words::kPieceReleased);
    }
    Ruling ruling = hearing.Refuse(RulingCode::kNotYourTurn, articles::kTurn,
                                   words::kNotYourTurn(Name(state.position().side_to_move())));
    ruling.position = state.position();
    ruling.violation = Violated(Reason::kNotYourTurn, articles::kTurn.fide, {}, {}, ruling.wording);
    return ruling;
  }
  if (hearing.turn.phase == Phase::kReferred && !putting_right)
    return hearing.RefuseWhileReferred();
  if (state.stopped) return hearing.RefuseWhileStopped();
  if (!putting_right && !state.rules.unreplaced_pawn_is_illegal && AwaitsPiece(state)) {
    return hearing.Refuse(RulingCode::kPromotionOwed, articles::kChoiceOfPiece,
                          words::kReplacePawnFirst(Name(Opponent(hearing.player()))));
  }
  return std::nullopt;
}

// A reply completes an irregular move and ends the objection to it. If that move is legal in itself
// and ends the game, it now does: the result is true, and there is to be no reply.
bool WaiveByReplying(Hearing& hearing) {
  GameState& state = hearing.state;
  const Irregularity* breach = IrregularMove(state);
  if (breach == nullptr || breach->kind == Irregularity::Kind::kIllegalMove) return false;
  QueenPawn(state);
  if (state.position().IsIllegal() ||
      BoardEnding(hearing.line(), state.rules, hearing.oracle) == Termination::kNone)
    return false;
  state.irregularities.clear();
  return true;
}

// The ruling on an attempt that leaves no mark on the board.
Ruling RefuseAttempt(Hearing& hearing, Ruling ruling, std::string_view text) {
  const GameState& state = hearing.state;
  if (ruling.violation && ruling.violation->reason == Reason::kAmbiguous &&
      !TakesAnyText(state.rules))
    return ruling;
  if (state.rules.over_the_board()) {
    ruling.wording += words::kNameTheOrigin;
  } else if (state.rules.illegal_moves_to_lose.For(state.category) > 0 ||
             state.rules.illegal_move_penalty.For(state.category) > kNoTime) {
    ruling.wording += PenalizeIllegalMove(hearing, hearing.player(), Printable(text.substr(0, 16)));
  }
  return ruling;
}

Ruling PlayIllegalMove(Hearing& hearing, Ruling ruling, const Displacement& done) {
  GameState& state = hearing.state;
  BeginTouching(state);
  AddTouch(state, done.from);
  const bool chooses =
      done.kind == Irregularity::Kind::kUnreplacedPawn && !state.rules.unreplaced_pawn_is_illegal;
  // A pawn released on the last rank has its square, though not yet its piece (FIDE 4.7).
  if (chooses || state.position().board().pieces(Opponent(hearing.player())).contains(done.to))
    AddTouch(state, done.to);
  OpenBreach(hearing, done.kind);
  const absl::Duration reading = PassTurn(state);
  state.history.PlayIllegal(done.from, done.to, done.after, reading);
  ruling.decision = Decision::kIrregular;
  if (chooses) {
    ruling.code = RulingCode::kPromotionOwed;
    ruling.article = state.rules.Cite(articles::kChoiceOfPiece);
  }
  ruling.wording += chooses ? words::kSendMoveWithPiece : words::kMayBePutRight;
  return ruling;
}

}  // namespace

Ruling PlayMove(Hearing& hearing, Move move, absl::Duration lag, bool two_hands) {
  GameState& state = hearing.state;
  const Color mover = state.position().side_to_move();
  Ruling ruling = hearing.Accept(RulingCode::kMovePlayed, articles::kRelease,
                                 words::kPlays(Name(mover), ToSan(state.position(), move)));
  ruling.position = state.position();
  ruling.move = move;
  const auto mark = [&](Irregularity::Kind kind, RulingCode code, const Article& article,
                        const Wording& fault) {
    OpenBreach(hearing, kind);
    ruling.decision = Decision::kIrregular;
    ruling.code = code;
    ruling.article = state.rules.Cite(article);
    ruling.wording += fault;
  };

  BeginTouching(state);
  const std::vector<Move> owed = MovesOwed(state.position(), state.touched);
  if (two_hands && state.rules.over_the_board())
    mark(Irregularity::Kind::kTwoHands, RulingCode::kTwoHands, articles::kTwoHands,
         words::kTwoHands);
  if (!owed.empty() && std::ranges::find(owed, move) == owed.end()) {
    mark(Irregularity::Kind::kTouchMove, RulingCode::kTouchMoveBroken, articles::kTouchMove,
         words::kBreaksTouchMove);
  }
  const absl::Duration reading = PassTurn(state);
  state.history.Play(move, reading);
  if (!state.rules.over_the_board()) RecordPress(state, mover, lag);
  return ruling;
}

Ruling HearMove(Hearing& hearing, const event::MakeMove& action) {
  GameState& state = hearing.state;
  const bool putting_right = hearing.turn.may_put_right == hearing.player();
  if (std::optional<Ruling> refusal = ObstacleToMoving(hearing, action, putting_right))
    return *std::move(refusal);

  // The move is judged on the board as it will then stand; if it is refused, nothing has happened.
  const Situation board =
      putting_right ? state.history.PlaceAt(hearing.plies() - 1).position : WithPawnQueened(state);
  const std::optional<Attempt> read = ReadMove(board, action.text, action.language);
  if (!read) {
    hearing.facts.text = Printable(action.text);
    return RefuseAttempt(hearing,
                         hearing.Refuse(RulingCode::kUnreadableMove, articles::kIllegalMove,
                                        words::kNotAMove(Quoted(action.text))),
                         action.text);
  }
  const Attempt& attempt = *read;
  const std::optional<Move> move = Resolve(board, attempt);
  std::optional<Ruling> illegal;
  std::optional<Displacement> done;
  if (!move) {
    const Violation violation = Explain(board, attempt);
    illegal = Hearing::RefuseAsIllegal(board, violation);
    if (state.rules.over_the_board()) done = Reconstruct(*board.chess(), attempt, violation);
    if (!done) return RefuseAttempt(hearing, *std::move(illegal), action.text);
    if (!HasRoomForIrregularity(state)) return RefuseForWantOfRoom(hearing);
  }
  if (putting_right) {
    Reinstate(state, *IrregularMove(state));
  } else if (WaiveByReplying(hearing)) {
    return hearing.Refuse(RulingCode::kMoveStands, articles::kLateTouchClaim,
                          words::kNoReplyAfterWaiver);
  }
  Ruling ruling = move ? PlayMove(hearing, *move, action.lag, action.two_hands)
                       : PlayIllegalMove(hearing, *std::move(illegal), *done);
  state.history.AddComment(action.comment);
  if (action.remaining && state.clock) {
    if (move) ImplyPress(state, hearing.player());
    state.clock->SetRemaining(hearing.player(), *action.remaining);
    state.history.AmendLastReading(state.clock->remaining(hearing.player()));
  }
  return ruling;
}

}  // namespace arbiter
