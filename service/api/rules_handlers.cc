#include "core/base/status_macros.h"
#include "core/notation/fen.h"
#include "core/rules/adjudicator.h"
#include "core/variants/chances.h"
#include "service/api/board_codec.h"
#include "service/api/charges.h"
#include "service/api/handlers.h"
#include "service/api/rules_codec.h"

namespace arbiter {
namespace {

absl::StatusOr<Adjudicator::Facts> DecodeFacts(const v1::AdjudicateGameRequest& request) {
  Adjudicator::Facts facts{.full_search = request.full_search()};
  ARBITER_ASSIGN_OR_RETURN(facts.flags, DecodeFlags(request.flagged(), request.first_flagged()));
  facts.flags.last_period = !request.more_periods();
  ARBITER_ASSIGN_OR_RETURN(facts.resigned,
                           DecodeOptionalEnum<Color>(request.resigned(), "resigned"));
  if (facts.resigned && !request.flagged().empty())
    return FieldError("resigned", reasons::kInvalidValue,
                      "give either a resignation or flags, whichever came first");
  return facts;
}

}  // namespace

absl::Status Handle(const v1::AdjudicateGameRequest& request, v1::AdjudicateGameResponse* response,
                    Call& call) {
  ARBITER_ASSIGN_OR_RETURN(const Ruleset rules, DecodeRuleset(request.ruleset()));
  call.ruleset = rules.base;
  ARBITER_ASSIGN_OR_RETURN(const Adjudicator::Facts facts, DecodeFacts(request));
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForMovesOf(request.position())));
  ARBITER_ASSIGN_OR_RETURN(DecodedPosition decoded,
                           DecodeStart(request.position(), call.limits, response->mutable_notes()));
  ARBITER_RETURN_IF_ERROR(In("position.variant", CheckPlayable(rules, decoded.position)));
  return call.WithOracle(request.node_budget(), [&](MateOracle& oracle) {
    Adjudicator adjudicator(decoded.position, rules, oracle);
    ARBITER_RETURN_IF_ERROR(PlayMoves(request.position(), call.limits, decoded,
                                      [&adjudicator](Move move) { adjudicator.Play(move); }));
    const Outcome outcome = adjudicator.Conclude(facts);
    Encode(outcome, decoded.position, response->mutable_outcome());
    response->set_fen(ToFen(decoded.position));
    if (outcome.over()) {
      call.Record(Count::Kind::kTermination, Encode(outcome.termination), rules.base);
    } else {
      EncodeClaims(decoded.position, adjudicator.Claims(), response->mutable_claimable_draws());
    }
    return absl::OkStatus();
  });
}

absl::Status Handle(const v1::AnalyzeWinnabilityRequest& request,
                    v1::AnalyzeWinnabilityResponse* response, Call& call) {
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForMovesOf(request.position())));
  ARBITER_ASSIGN_OR_RETURN(
      const DecodedPosition decoded,
      DecodePosition(request.position(), call.limits, response->mutable_notes()));
  ARBITER_ASSIGN_OR_RETURN(const Color winner, DecodeEnum<Color>(request.winner(), "winner"));
  return call.WithOracle(request.node_budget(), [&](MateOracle& oracle) {
    const Winnability analysis = oracle.Analyze(decoded.position, winner);
    response->set_verdict(Encode(analysis.verdict));
    response->set_stage(Encode(analysis.stage));
    response->set_reason(DescribeChances(analysis, decoded.position, winner));
    response->set_nodes(analysis.nodes);
    EncodeLine(decoded.position, analysis.mate_line, response->mutable_mate_line());
    if (analysis.stage == Stage::kBlockade) {
      for (const Square square : analysis.blockade.walls) response->add_walls(square.name());
      for (const Square square : ~analysis.blockade.king_region)
        response->add_shut_off(square.name());
    }
    return absl::OkStatus();
  });
}

absl::Status Handle(const v1::ListRulesetsRequest& /*request*/, v1::ListRulesetsResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::kRuleset * std::ssize(NamedRulesets())));
  for (const NamedRuleset& named : NamedRulesets()) {
    Encode(named.rules, response->add_rulesets());
    (*response->mutable_descriptions())[named.name] = named.description;
  }
  return absl::OkStatus();
}

}  // namespace arbiter
