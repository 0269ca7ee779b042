#include "core/game/spine/door.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/first_moves.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/move_notation.h"
#include "core/game/spine/offers.h"
#include "core/game/spine/passing_time.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/readings.h"
#include "core/game/spine/settle.h"
#include "core/game/state/breaches.h"
#include "core/game/state/displacement.h"
#include "core/game/state/moves_owed.h"
#include "core/game/state/plans.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Ruling RefuseAfterRelease(const Hearing& hearing) {
  return hearing.Refuse(RulingCode::kPieceReleased, articles::kRelease, words::kPieceReleased);
}

std::optional<Ruling> ObstacleToMoving(Hearing& hearing, const Proposal& proposal,
                                       bool putting_right) {
  const GameState& state = hearing.state;
  const int next_ply = hearing.plies() + (putting_right ? 0 : 1);
  if (proposal.ply && *proposal.ply != next_ply) {
    hearing.facts.count = next_ply;
    return hearing.Refuse(RulingCode::kWrongPly, articles::kTurn,
                          words::kWrongPly(*proposal.ply, next_ply));
  }
  if (proposal.player != state.position().side_to_move() && !putting_right) {
    if (CanBePutRight(state, IrregularMove(state))) return hearing.RefuseWhileReferred();
    if (state.unpressed == proposal.player) return RefuseAfterRelease(hearing);
    Ruling ruling =
        hearing.Refuse(RulingCode::kNotYourTurn,
                       state.position() == Position() ? articles::kFirstMove : articles::kTurn,
                       words::kNotYourTurn(Name(state.position().side_to_move())));
    ruling.position = state.position();
    ruling.violation = Violated(Reason::kNotYourTurn, articles::kTurn.fide, {}, {}, ruling.wording);
    return ruling;
  }
  if (hearing.turn.phase == Phase::kReferred && !putting_right)
    return hearing.RefuseWhileReferred();
  if (state.stopped && !proposal.claims_draw) return hearing.RefuseWhileStopped();
  if (!putting_right && !state.rules.unreplaced_pawn_is_illegal && AwaitsPiece(state)) {
    return hearing.Refuse(RulingCode::kPromotionOwed, articles::kChoiceOfPiece,
                          words::kReplacePawnFirst(Name(Opponent(proposal.player))));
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
  hearing.move_stands = true;
  return true;
}

// Takes back the move that this one puts right, or lets the one that it answers stand. False if
// that ends the game.
bool MakeWay(Hearing& hearing, const Proposal& proposal) {
  if (hearing.turn.may_put_right != proposal.player) return !WaiveByReplying(hearing);
  Reinstate(hearing.state, *BreachToPutRight(hearing.state));
  return true;
}

Ruling RefuseReply(const Hearing& hearing) {
  return hearing.Refuse(RulingCode::kMoveStands, articles::kLateTouchClaim,
                        words::kNoReplyAfterWaiver);
}

// The ruling on an attempt that leaves no mark on the board.
Ruling RefuseAttempt(Hearing& hearing, Ruling&& ruling, const Proposal& proposal) {
  const GameState& state = hearing.state;
  if (proposal.premoved)
    return hearing.Refuse(RulingCode::kPremoveDropped, articles::kCustom,
                          words::kPremoveDropped(Name(proposal.player)));
  if (ruling.violation && ruling.violation->reason == Reason::kAmbiguous &&
      !TakesAnyText(state.rules))
    return std::move(ruling);
  if (state.rules.over_the_board()) {
    ruling.wording += words::kNameTheOrigin;
  } else if (state.rules.illegal_moves_to_lose.For(state.category) > 0 ||
             state.rules.illegal_move_penalty.For(state.category) > kNoTime) {
    ruling.wording += PenalizeIllegalMove(hearing, proposal.player, ForTheRecord(proposal.text));
  }
  return std::move(ruling);
}

Ruling RefuseText(Hearing& hearing, const Proposal& proposal, Wording why) {
  hearing.facts.text = Printable(proposal.text);
  return RefuseAttempt(
      hearing, hearing.Refuse(RulingCode::kUnreadableMove, articles::kIllegalMove, std::move(why)),
      proposal);
}

// What a reading that comes with a move says, before the turn is handed over.
Wording ReadClock(GameState& state, const Proposal& proposal) {
  if (!proposal.reading || !state.clock) return {};
  return ReadPeriods(*state.clock, proposal.player, *proposal.reading);
}

// What comes with a move that is now on the board. Returns any doubt about its reading.
Wording NoteDetails(GameState& state, const Proposal& proposal, bool legal) {
  state.history.AddComment(proposal.comment);
  const bool has_reading = proposal.reading && state.clock;
  if (legal && (proposal.completed || has_reading)) ImplyPress(state, proposal.player);
  if (!has_reading) return {};
  state.clock->SetRemaining(proposal.player, *proposal.reading);
  state.history.AmendLastReading(state.clock->remaining(proposal.player));
  return legal ? DoubtAboutPeriod(*state.clock, proposal.player, *proposal.reading) : Wording();
}

// Hands the turn to the opponent, with any reply that waited for `san`. Returns the mover's clock.
absl::Duration HandOver(Hearing& hearing, std::string_view san) {
  if (hearing.state.takeback_offer == Opponent(hearing.position().side_to_move()))
    DropTakebackRequest(hearing);
  hearing.due.reset();
  if (HasPlan(hearing.state)) hearing.due = Answering(*PlanOf(hearing.state), san);
  return PassTurn(hearing.state);
}

// Of the move just made. One that only lets an offer claim a draw has not ended the game itself.
bool EarnsIncrement(const Hearing& hearing) {
  return hearing.rules().last_move_earns_increment ||
         BoardEnding(hearing.line(), hearing.rules(), hearing.oracle) == Termination::kNone;
}

// The ruling, if `done` takes a king that the last move left in check, and that is a claim.
std::optional<Ruling> ClaimByTakingKing(Hearing& hearing, Color player, const Displacement& done) {
  const GameState& state = hearing.state;
  const Irregularity* open = IrregularMove(state);
  const Board& board = state.position().board();
  if (!state.rules.taking_king_claims_in_blitz || !IsBlitzOrFaster(state.category) ||
      open == nullptr || open->offender == player ||
      open->kind != Irregularity::Kind::kIllegalMove || done.to != board.king(open->offender) ||
      !board.CheckersOf(open->offender).contains(done.from))
    return std::nullopt;
  if (!IsCompleted(state, *open))
    return hearing.Refuse(RulingCode::kMoveNotCompleted, articles::kIllegalMoveInBlitz,
                          words::kNotYetCompleted);
  Ruling ruling = UpholdIllegalMove(hearing, Irregularity(*open));
  ruling.wording = words::kTakingKingClaims + ruling.wording;
  return ruling;
}

Ruling JudgeIllegalMove(Hearing& hearing, const Proposal& proposal, const Situation& board,
                        const Attempt& attempt) {
  GameState& state = hearing.state;
  Ruling ruling = hearing.RefuseAsIllegal(board, Explain(board, attempt));
  const std::optional<Displacement> displaced =
      state.rules.over_the_board() ? Reconstruct(*board.chess(), attempt, *ruling.violation)
                                   : std::nullopt;
  if (!displaced) return RefuseAttempt(hearing, std::move(ruling), proposal);
  if (std::optional<Ruling> claim = ClaimByTakingKing(hearing, proposal.player, *displaced))
    return *std::move(claim);
  if (!HasRoomForIrregularity(state)) return RefuseForWantOfRoom(hearing);
  if (!MakeWay(hearing, proposal)) return RefuseReply(hearing);
  const Displacement& done = *displaced;
  BeginTouching(state);
  AddTouch(state, done.from);
  const bool chooses =
      done.kind == Irregularity::Kind::kUnreplacedPawn && !state.rules.unreplaced_pawn_is_illegal;
  // A pawn released on the last rank has its square, though not yet its piece (FIDE 4.7).
  if (chooses ||
      state.position().board().pieces(Opponent(state.position().side_to_move())).contains(done.to))
    AddTouch(state, done.to);
  OpenBreach(state, state.position().side_to_move(), done.kind);
  ruling.wording += ReadClock(state, proposal);
  const absl::Duration reading = HandOver(hearing, "");
  state.history.PlayIllegal(done.from, done.to, done.after, reading);
  NoteDetails(state, proposal, /*legal=*/false);
  ruling.decision = Decision::kIrregular;
  if (chooses) {
    ruling.code = RulingCode::kPromotionOwed;
    ruling.article = state.rules.Cite(articles::kChoiceOfPiece);
  }
  ruling.wording += chooses ? words::kSendMoveWithPiece : words::kMayBePutRight;
  return ruling;
}

Ruling PlayLegalMove(Hearing& hearing, Move move, const Proposal& proposal) {
  GameState& state = hearing.state;
  const bool over_the_board = state.rules.over_the_board();
  const bool two_hands = proposal.two_hands && over_the_board && state.rules.two_hands_is_illegal;
  std::string san = ToSan(state.position(), move);
  Ruling ruling = hearing.Accept(RulingCode::kMovePlayed, articles::kRelease,
                                 words::kPlays(Name(proposal.player), san));
  ruling.san = std::move(san);
  ruling.position = state.position();
  ruling.move = move;
  BeginTouching(state);
  const bool breaks_touch_move = BreaksTouchMove(state.position(), state.touched, move);
  if (two_hands) OpenBreach(state, proposal.player, Irregularity::Kind::kTwoHands);
  if (breaks_touch_move) OpenBreach(state, proposal.player, Irregularity::Kind::kTouchMove);
  if (proposal.reading) ruling.wording += ReadClock(state, proposal);
  const ScoreRuns runs = state.score_runs;
  const absl::Duration reading = HandOver(hearing, ruling.san);
  state.history.Play(move, reading);
  if (const std::optional<Adjudication>& adjudication = state.terms.adjudication)
    state.score_runs = CountScore(*adjudication, runs, proposal.score, state.position());
  if (!over_the_board) RecordPress(state, proposal.player, proposal.lag, EarnsIncrement(hearing));
  ruling.wording += NoteDetails(state, proposal, /*legal=*/true);
  hearing.move_stands = true;

  const auto mark = [&](RulingCode code, const Article& article) {
    ruling.decision = Decision::kIrregular;
    ruling.code = code;
    ruling.article = state.rules.Cite(article);
  };
  if (two_hands) {
    ruling.wording += words::kTwoHands;
    // FIDE 5.1.1 does not ask for one hand.
    if (EndingOnTheBoard(hearing) == Termination::kNone)
      mark(RulingCode::kTwoHands, articles::kTwoHands);
  }
  if (breaks_touch_move) {
    ruling.wording += words::kBreaksTouchMove;
    mark(RulingCode::kTouchMoveBroken, articles::kTouchMove);
  }
  return ruling;
}

// False if that brings down a flag which ends the game.
bool PayCost(Hearing& hearing, const Proposal& proposal) {
  std::optional<Clock>& clock = hearing.state.clock;
  if (proposal.cost == kNoTime || !clock || !clock->running()) return true;
  clock->Spend(proposal.cost);
  clock->JudgeArrival(proposal.player, kNoTime);
  Settle(hearing, /*board_changed=*/false);
  return !hearing.state.outcome.over();
}

bool IsNext(const Hearing& hearing, const Proposal& proposal) {
  return proposal.player == hearing.position().side_to_move() &&
         (!proposal.ply || *proposal.ply == hearing.plies() + 1);
}

// Whether the move is late, but the opponent's wait to come back ran out before its deadline did.
// Word of their return may still be on its way, so a timer must decide between the two.
bool IsLateAfterForfeit(const Hearing& hearing, const Proposal& proposal) {
  const GameState& state = hearing.state;
  const std::optional<Forfeiture> next = NextForfeiture(state);
  if (!next) return false;
  std::optional<absl::Time> deadline = FirstMoveDeadline(state);
  if (!deadline && state.clock && state.clock->running()) {
    Clock clock = *state.clock;
    clock.AdvanceTo(hearing.time).IgnoreError();
    clock.JudgeArrival(proposal.player, proposal.lag);
    deadline = clock.state().sides[proposal.player].flag_fell;
  }
  return deadline && deadline <= hearing.time && deadline > next->time - state.terms.reorder_window;
}

// In a finished game: remembers the first move to come after its player's flag, and says so.
Wording RememberLateMove(Hearing& hearing, const Proposal& proposal) {
  const GameState& state = hearing.state;
  if (!IsAwaited(hearing, proposal) || state.outcome.termination != Termination::kTimeout ||
      !state.clock->flagged(proposal.player))
    return {};
  const absl::Time fell = *state.clock->state().sides[proposal.player].flag_fell;
  if (hearing.received < fell) return {};  // It was in time, but stored after the ending.
  const Incident late{
      .kind = Incident::Kind::kLateMove,
      .player = proposal.player,
      .text = ForTheRecord(proposal.text),
      .late_by = hearing.received - fell + absl::Nanoseconds(state.rules.zero_is_in_time ? 1 : 0),
      .lag = std::max(proposal.lag, kNoTime)};
  hearing.facts.text = late.text;
  hearing.facts.late_by = late.late_by;
  hearing.facts.lag = late.lag;
  if (state.incidents.empty() || state.incidents.back().kind != Incident::Kind::kLateMove)
    Remember(hearing, late);
  return WordsFor(late);
}

Ruling JudgeAsTimed(Hearing& hearing, const Proposal& proposal) {
  GameState& state = hearing.state;
  if (std::optional<Ruling> refusal = JudgeArrival(hearing, proposal)) return *std::move(refusal);
  const bool may_put_right = hearing.turn.may_put_right == proposal.player;
  const bool only_hands = may_put_right && IrregularMove(state) == nullptr;
  const bool putting_right = may_put_right && !(only_hands && proposal.two_hands);
  if (std::optional<Ruling> refusal = ObstacleToMoving(hearing, proposal, putting_right))
    return *std::move(refusal);

  if (const int most = state.rules.most_plies; most > 0 && hearing.plies() > most) {
    EndOffTheBoard(hearing, Result::kDraw, Termination::kAdjudicated, articles::kCustom,
                   words::kTooManyPlies(most));
    return hearing.RefuseAfterTheEnd();
  }

  // The move is judged on the board as it will then stand; if it is refused, nothing has happened.
  const Situation board =
      putting_right ? state.history.PlaceAt(hearing.plies() - 1).position : WithPawnQueened(state);
  const std::optional<Attempt> attempt = ReadMove(board, proposal.text, proposal.language);
  if (!attempt) return RefuseText(hearing, proposal, words::kNotAMove(Quoted(proposal.text)));
  const std::optional<Move> move = Resolve(board, *attempt);
  if (move && !IsWrittenIn(proposal.notation, proposal.text, board, *move)) {
    return RefuseText(hearing, proposal,
                      words::kWrongNotation(Quoted(proposal.text), ToUci(*move, board.variant())));
  }
  // Where only the hands were at fault, the move itself is made, and may only be made again.
  if (only_hands && move != hearing.line().moves().back()) return RefuseAfterRelease(hearing);
  if (!move) return JudgeIllegalMove(hearing, proposal, board, *attempt);
  if (!MakeWay(hearing, proposal)) return RefuseReply(hearing);
  if (!PayCost(hearing, proposal)) return hearing.RefuseAfterTheEnd();
  return PlayLegalMove(hearing, *move, proposal);
}

}  // namespace

bool IsAwaited(const Hearing& hearing, const Proposal& proposal) {
  return hearing.state.clock && IsNext(hearing, proposal);
}

std::optional<Ruling> JudgeArrival(Hearing& hearing, const Proposal& proposal) {
  GameState& state = hearing.state;
  if (hearing.received < state.caught_up_to && IsNext(hearing, proposal)) TurnBack(hearing);
  if (hearing.time > state.time && !state.outcome.over() && IsNext(hearing, proposal)) {
    if (IsLateAfterForfeit(hearing, proposal)) return hearing.RefuseAsOverdue();
    PassTime(state, hearing.time);
    Settle(hearing, /*board_changed=*/false);
  }
  if (IsAwaited(hearing, proposal) && state.clock->running() && !hearing.flags_wait &&
      !state.rules.over_the_board()) {
    state.clock->JudgeArrival(proposal.player, proposal.lag);
    if (state.clock->flagged(proposal.player)) Settle(hearing, /*board_changed=*/false);
  }
  if (!state.outcome.over()) return std::nullopt;
  return hearing.RefuseAfterTheEnd(RememberLateMove(hearing, proposal));
}

Ruling JudgeMove(Hearing& hearing, const Proposal& proposal) {
  GameState& state = hearing.state;
  const absl::Duration overtaken_by = std::exchange(hearing.overtaken_by, kNoTime);
  if (overtaken_by == kNoTime || state.rules.over_the_board() || !IsAwaited(hearing, proposal) ||
      !state.clock->running())
    return JudgeAsTimed(hearing, proposal);
  const absl::Duration forgiven = std::min(overtaken_by, state.clock->state().turn_elapsed);
  state.clock->Unspend(forgiven);
  Ruling ruling = JudgeAsTimed(hearing, proposal);
  // Or a player could gain time by sending moves that are refused.
  if (!ruling.move && !state.outcome.over()) state.clock->Spend(forgiven);
  return ruling;
}

}  // namespace arbiter
