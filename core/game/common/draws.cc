// Draw offers and claims (FIDE 9.1 to 9.5).

#include <utility>

#include "core/game/spine/door.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/hands.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/offers.h"
#include "core/game/spine/penalties.h"
#include "core/game/state/breaches.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

bool MayAgree(const GameState& state) {
  return state.history.moves_by_both() >= state.rules.moves_before_agreement;
}

bool MayPlayDeclaredMove(const Ruleset& rules) {
  return rules.wrong_claim_plays_move || MayDeclare(rules.threefold) ||
         MayDeclare(rules.fifty_moves);
}

Ruling TooEarlyToAgree(Hearing& hearing) {
  const int moves = hearing.rules().moves_before_agreement;
  hearing.facts.count = moves;
  return hearing.Refuse(RulingCode::kTooEarly,
                        moves == 1 ? articles::kAgreement : articles::kEarlyAgreement,
                        words::kTooEarlyToAgree(CountOfMoves(moves)));
}

Ruling NoDrawOffer(const Hearing& hearing) {
  return hearing.Refuse(
      RulingCode::kNoOffer, articles::kDrawOffer,
      (hearing.state.draw_offer ? words::kOfferCannotBeWithdrawn
                                : words::kNoDrawOffer)(Name(Opponent(hearing.player()))));
}

Ruling DrawByClaim(Hearing& hearing, Termination termination) {
  return End(hearing, BoardOutcome(termination, hearing.line(), hearing.rules()));
}

std::optional<Ruling> ObstacleToClaiming(const Hearing& hearing, bool declares) {
  const GameState& state = hearing.state;
  const bool before_press = state.rules.claim_before_press && state.unpressed == hearing.actor;
  if (!hearing.has_the_move() &&
      (declares || !(state.rules.either_player_claims || before_press))) {
    return hearing.Refuse(RulingCode::kNotYourTurn, articles::kThreefold,
                          declares ? words::kOnlyMoverDeclares : words::kOnlyMoverClaimsDraw);
  }
  if (hearing.has_the_move() && !state.touched.empty()) {
    return hearing.Refuse(RulingCode::kTooLate, articles::kClaimAfterTouch,
                          words::kClaimAfterTouch);
  }
  if (HasIrregularBoard(state)) {
    return hearing.RefuseWhileIrregular();
  }
  if (hearing.turn.phase == Phase::kReferred) return hearing.RefuseWhileReferred();
  return std::nullopt;
}

// FIDE 9.5.3: the declared move is made, as far as the rules and the clocks allow.
void HoldToDeclaration(Hearing& hearing, const Proposal& proposal, std::optional<Move> declared,
                       Ruling& ruling) {
  GameState& state = hearing.state;
  if (!declared) {
    if (!ruling.violation->origin || !state.rules.over_the_board()) return;
    AddTouch(state, *ruling.violation->origin);
    ruling.wording += words::kPieceIsBound;
  } else if (state.stopped) {
    if (!state.rules.over_the_board()) return;
    BindTo(state, *declared);
    ruling.wording += words::kDeclaredMoveOwed(ToSan(state.position(), *declared));
  } else {
    const Ruling played = JudgeMove(hearing, proposal);
    ruling.position = played.position;
    ruling.move = played.move;
    ruling.wording += words::kDeclaredMoveStands(played.wording);
  }
}

Ruling RejectDrawClaim(Hearing& hearing, const Proposal& proposal, std::optional<Move> declared,
                       std::optional<Violation> violation) {
  GameState& state = hearing.state;
  const Color claimant = hearing.player();
  const absl::Duration penalty = state.rules.wrong_claim_penalty.For(state.category);
  Ruling ruling = hearing.Refuse(RulingCode::kWrongClaim,
                                 penalty > kNoTime ? articles::kWrongClaim : articles::kThreefold,
                                 state.position().quiet_plies() < state.position().halfmove_clock()
                                     ? words::kWrongClaimWithoutCount
                                     : words::kWrongClaim);
  if (penalty > kNoTime) {
    hearing.facts.count = ++state.offences[claimant].wrong_claims;
    ruling.wording += ChangeTime(hearing, {.kind = Incident::Kind::kWrongClaim, .player = claimant},
                                 Opponent(claimant), penalty);
  }
  if (violation) {
    ruling.wording += words::kDeclaredMoveIllegal + violation->wording;
    ruling.position = state.position();
    ruling.violation = std::move(violation);
  }
  if ((declared || ruling.violation) && state.rules.wrong_claim_plays_move)
    HoldToDeclaration(hearing, proposal, declared, ruling);
  if (state.rules.wrong_claim_offers_draw && MayAgree(state) && !state.draw_offer &&
      !OfferedDrawLately(state, claimant) && !state.terms.Forbids<event::OfferDraw>()) {
    OpenDrawOffer(hearing, claimant);  // FIDE 9.1.2.3
    ruling.wording += words::kClaimIsAnOffer;
  }
  return ruling;
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::AcceptDraw& /*action*/) {
  if (!MayAgree(hearing.state)) return TooEarlyToAgree(hearing);
  if (hearing.state.draw_offer != Opponent(hearing.player())) return NoDrawOffer(hearing);
  return EndOffTheBoard(hearing, Result::kDraw, Termination::kAgreement, articles::kAgreement,
                        words::kDrawAgreed);
}

Ruling Hear(Hearing& hearing, const event::OfferDraw& /*action*/) {
  GameState& state = hearing.state;
  const Color player = hearing.player();
  if (state.draw_offer == Opponent(player))
    return state.terms.Forbids<event::AcceptDraw>() ? hearing.RefuseAsForbidden()
                                                    : Hear(hearing, event::AcceptDraw());
  if (!MayAgree(state)) return TooEarlyToAgree(hearing);
  const bool claims = state.rules.draw_offer_claims && !HasIrregularBoard(state);
  if (claims) ChargeForRepetition(hearing.line(), hearing.oracle);
  if (claims && OfferWouldClaim(hearing))
    return DrawByClaim(hearing, Termination::kThreefoldRepetition);
  if (OfferedDrawLately(state, player)) {
    const int plies = state.rules.plies_between_draw_offers;
    hearing.facts.count = plies;
    return hearing.Refuse(RulingCode::kTooEarly, articles::kCustom,
                          words::kOfferedTooRecently(Name(player), plies));
  }
  if (claims && LacksMaterial(state.position(), Opponent(player))) {
    return EndOffTheBoard(hearing, Result::kDraw, Termination::kInsufficientMaterial,
                          articles::kCustom,
                          words::kOfferAgainstTooFewPieces(Name(player), Name(Opponent(player)),
                                                           Goal(state.position())));
  }
  OpenDrawOffer(hearing, player);
  return hearing.Accept(
      RulingCode::kDrawOffered, articles::kDrawOffer,
      (state.rules.over_the_board() ? words::kDrawOfferedUntilTouch : words::kDrawOffered)(
          Name(player), Name(Opponent(player))));
}

Ruling Hear(Hearing& hearing, const event::DeclineDraw& /*action*/) {
  if (hearing.rules().declining_withdraws && hearing.state.draw_offer == hearing.player()) {
    CloseDrawOffer(hearing);
    return hearing.Accept(RulingCode::kOfferWithdrawn, articles::kCustom,
                          words::kDrawOfferWithdrawn(Name(hearing.player())));
  }
  if (hearing.state.draw_offer != Opponent(hearing.player())) return NoDrawOffer(hearing);
  CloseDrawOffer(hearing);
  return hearing.Accept(RulingCode::kDrawDeclined, articles::kDrawOffer,
                        words::kDrawDeclined(Name(hearing.player())));
}

Ruling Hear(Hearing& hearing, const event::ClaimDraw& action) {
  GameState& state = hearing.state;
  if (std::optional<Ruling> refusal = ObstacleToClaiming(hearing, !action.move.empty()))
    return *std::move(refusal);
  Proposal proposal{.player = hearing.player(), .text = action.move, .language = action.language};
  std::optional<Move> declared;
  std::optional<Violation> violation;
  if (!action.move.empty()) {
    if (std::optional<Ruling> late =
            MayPlayDeclaredMove(state.rules) ? JudgeArrival(hearing, proposal) : std::nullopt)
      return *std::move(late);
    const Attempt attempt = *ReadMove(state.position(), action.move, action.language);
    declared = Resolve(state.position(), attempt);
    if (!declared) violation = Explain(state.position(), attempt);
  }
  ChargeForRepetition(hearing.line(), hearing.oracle, /*looks=*/40);
  for (const DrawClaim& claim : ClaimableDraws(hearing.line(), state.rules)) {
    if (claim.move && claim.move != declared) continue;
    proposal.claims_draw = true;
    if (claim.move) JudgeMove(hearing, proposal);
    return DrawByClaim(hearing, claim.termination);
  }
  if (violation && violation->reason == Reason::kAmbiguous) {
    return hearing.RefuseAsIllegal(state.position(), *violation);
  }
  return RejectDrawClaim(hearing, proposal, declared, std::move(violation));
}

}  // namespace arbiter
