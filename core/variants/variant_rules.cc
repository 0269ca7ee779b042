#include "core/variants/variant_rules.h"

#include "core/variants/distances.h"
#include "core/variants/pieces.h"

namespace arbiter {

void VariantRules::FindFaults(const Situation& at, std::vector<std::string>& faults) const {
  for (const Color color : kColors) RequireKings(at.board(), color, 1, 1, faults);
  RequireNoPawnsOn(at.board().pieces(Role::kPawn) & kBackRanks, faults);
  if (faults.empty()) RequireNoCheck(at.as_if_chess(), Opponent(at.side_to_move()), faults);
}

MoveList VariantRules::Moves(const Situation& at) const { return LegalMoves(at.as_if_chess()); }

void VariantRules::Play(Setup& setup, Extras& /*extras*/, Move move) const {
  MovePieces(setup, move);
}

int VariantRules::Distance(const Situation& at, Color winner) const {
  return DistanceToMate(at.board(), winner);
}

bool VariantRules::InCheck(const Situation& at) const { return at.as_if_chess().InCheck(); }

std::string_view VariantRules::WhyHopeless(const Situation& at, Color winner) const {
  const PhraseOf<0>* reason = Hopeless(at, winner);
  return reason == nullptr ? "" : reason->english;
}

}  // namespace arbiter
