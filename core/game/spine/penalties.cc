#include "core/game/spine/penalties.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/game/spine/endings.h"
#include "core/game/spine/periods.h"
#include "core/game/spine/plies.h"
#include "core/game/state/breaches.h"
#include "core/rules/forfeits.h"
#include "core/wording/catalogue.h"

namespace arbiter {

void Remember(Hearing& hearing, Incident incident) {
  std::vector<Incident>& incidents = hearing.state.incidents;
  if (incidents.size() >= kMostIncidents) {
    const auto gift = std::ranges::find(incidents, Incident::Kind::kGift, &Incident::kind);
    incidents.erase(gift == incidents.end() ? incidents.begin() : gift);
  }
  incident.ply = hearing.plies();
  incident.time = hearing.time;
  if (incident.sets_clock()) incident.period = PeriodToRemember(hearing.state, *incident.clock);
  if (incident.player) hearing.facts.player = incident.player;
  incidents.push_back(std::move(incident));
}

Wording ChangeTime(Hearing& hearing, Incident incident, Color color, absl::Duration change) {
  std::optional<Clock>& clock = hearing.state.clock;
  Wording sentence;
  if (clock && change != kNoTime && !clock->flagged(color)) {
    const absl::Duration had = clock->balance(color);
    clock->AddTime(color, change);
    hearing.facts.clock = incident.clock = color;
    hearing.facts.time = incident.amount = clock->balance(color) - had;
    sentence = WordsForTimeChange(color, incident.amount);
  }
  Remember(hearing, std::move(incident));
  return sentence;
}

const Article& IllegalMoveArticle(const GameState& state) {
  return IsBlitzOrFaster(state.category) ? articles::kIllegalMoveInBlitz
                                         : articles::kIllegalMovePenalty;
}

Wording PenalizeIllegalMove(Hearing& hearing, Color offender, std::string move, bool earns_time) {
  GameState& state = hearing.state;
  const int count = ++state.offences[offender].illegal_moves;
  const int limit = state.rules.illegal_moves_to_lose.For(state.category);
  const bool loses = limit > 0 && count >= limit;
  hearing.facts.count = count;
  Wording award = ChangeTime(
      hearing, {.kind = Incident::Kind::kIllegalMove, .player = offender, .text = std::move(move)},
      Opponent(offender),
      loses || !earns_time ? kNoTime : state.rules.illegal_move_penalty.For(state.category));
  if (!loses) return earns_time ? award : words::kClaimedTooLateForTime(Name(Opponent(offender)));
  const Wording deed =
      limit == 1 ? words::kMadeAnIllegalMove : words::kReachedIllegalMoveLimit(limit);
  const auto judge = [&] {
    return LossByIllegalMove(hearing.line(), state.rules, offender, IsBlitzOrFaster(state.category),
                             deed, hearing.oracle);
  };
  return EndOffTheBoard(hearing, offender, judge).wording;
}

Ruling UpholdIllegalMove(Hearing& hearing, const Irregularity& breach) {
  using Kind = Irregularity::Kind;
  GameState& state = hearing.state;
  hearing.facts.player = breach.offender;
  if (!IsCompleted(state, breach)) {
    Reinstate(state, breach);
    return hearing.Accept(RulingCode::kMoveTakenBack, articles::kIllegalMove,
                          words::kTakenBackUncompleted);
  }
  const bool reinstates = breach.kind == Kind::kIllegalMove || breach.kind == Kind::kKingTaken;
  std::string move = breach.kind == Kind::kPressWithoutMove
                         ? std::string(words::kAPressWithoutMove.english)
                         : SquaresOfPly(state, breach.number());
  const int since = hearing.plies() - breach.number();
  const bool has_replied =
      since > 1 || (since == 1 && state.unpressed != Opponent(breach.offender));
  if (reinstates) Reinstate(state, breach);
  if (breach.kind == Kind::kUnreplacedPawn) QueenPawn(state);
  const Wording cost = PenalizeIllegalMove(hearing, breach.offender, std::move(move),
                                           state.rules.late_claim_earns_time || !has_replied);
  std::erase_if(state.irregularities, [&breach](const Irregularity& open) {
    return open.kind == breach.kind && open.ply == breach.ply;
  });
  return hearing.Accept(
      RulingCode::kIllegalMoveUpheld, IllegalMoveArticle(state),
      words::kIllegalMoveUpheld(Name(breach.offender)) +
          SaidIf(reinstates && !state.outcome.over(), words::kPositionReinstated) + cost);
}

std::string ForTheRecord(std::string_view move) { return Printable(move.substr(0, 16)); }

}  // namespace arbiter
