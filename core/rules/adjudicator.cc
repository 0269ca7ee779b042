#include "core/rules/adjudicator.h"

#include <utility>

namespace arbiter {

Adjudicator::Adjudicator(const Situation& start, const Ruleset& rules, MateOracle& oracle)
    : rules_(rules), oracle_(oracle), line_(start) {
  Examine();
}

void Adjudicator::Play(Move move) {
  line_.Play(move);
  if (!ending_.over()) Examine();
}

void Adjudicator::Examine() {
  const Termination termination = BoardEnding(line_, rules_, oracle_);
  if (termination != Termination::kNone) ending_ = BoardOutcome(termination, line_, rules_);
}

Outcome Adjudicator::Conclude(const Facts& facts) {
  Outcome outcome = Judge(facts);
  ApplyDrawOdds(rules_.draw_odds, outcome);
  return outcome;
}

Outcome Adjudicator::Judge(const Facts& facts) {
  if (ending_.over()) return ending_;
  if (facts.full_search) {
    if (std::optional<Outcome> dead = SearchForDeadPosition(line_, rules_, oracle_))
      return *std::move(dead);
  }
  if (facts.resigned) return Resignation(line_, rules_, *facts.resigned, oracle_);
  return FlagFall(line_, rules_, facts.flags, oracle_);
}

}  // namespace arbiter
