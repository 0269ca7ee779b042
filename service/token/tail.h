// Format 2 is format 1 and then a tail of records: a tag, a length and that many bytes, in rising
// order of tag. A released record never changes. A later release adds tags, and a reader that meets
// one it does not know says that the token is newer.

#ifndef SERVICE_TOKEN_TAIL_H_
#define SERVICE_TOKEN_TAIL_H_

#include <cstdint>

#include "service/token/format_1.h"
#include "service/token/implied.h"

namespace arbiter {

enum class Tag : uint8_t { kRules = 1, kResult = 2, kTurn = 3, kComplaint = 4, kIncidents = 5 };
inline constexpr int kLastTag = 5;

// Whether `state` has something to say under `tag` that format 1 does not.
inline bool Needs(const GameState& state, Tag tag) {
  switch (tag) {
    case Tag::kRules:
      return Widened(Narrowed(state.rules)) != state.rules;
    case Tag::kResult:
      return Narrowed(state.outcome.result) != state.outcome.result;
    case Tag::kTurn:
      return state.complaint ||
             ImpliedTurn(state) != TurnDetails{state.late_press, state.stopped_for_referral};
    case Tag::kComplaint:
      return state.complaint.has_value();
    case Tag::kIncidents:
      return !state.incidents.empty();
  }
  return false;
}

template <typename Archive>
class TailRecord : Format1<Archive> {
 public:
  template <typename T>
  using Ref = typename Archive::template Ref<T>;
  using Format1<Archive>::Format1;

  void VisitRecord(Tag tag, Ref<GameState> state) {
    switch (tag) {
      case Tag::kRules:
        VisitRules(state.rules);
        break;
      case Tag::kResult:
        Visit(state.outcome.result);
        break;
      case Tag::kTurn:
        Visit(state.late_press);
        Visit(state.stopped_for_referral);
        break;
      case Tag::kComplaint:
        io_.Maybe(state.complaint, [this](auto& complaint) {
          this->Visit(complaint.player);
          this->Visit(complaint.fault);
        });
        break;
      case Tag::kIncidents:
        io_.List(state.incidents, [this](auto& incident) { this->VisitIncident(incident); });
        break;
    }
  }

 private:
  using Format1<Archive>::Visit;
  using Format1<Archive>::io_;

  void VisitRules(Ref<Ruleset> rules) {
    if constexpr (Archive::kReads) rules = Ruleset();
    Visit(rules);
    Visit(rules.wrong_claim_penalty.blitz);
    Visit(rules.illegal_move_penalty.blitz);
    Visit(rules.illegal_moves_to_lose.blitz);
    Visit(rules.illegal_move_stands_after.blitz);
    Visit(rules.wrong_setup_stands_after.blitz);
    Visit(rules.claim_before_press);
    Visit(rules.unreplaced_pawn_is_illegal);
    Visit(rules.time_pressure_illegal_move_stands_after);
    Visit(rules.first_period_limits_absence);
    Visit(rules.draw_offer_saves_flag);
    Visit(rules.draw_offer_claims);
    Visit(rules.least_time_without_base);
  }

  void VisitIncident(Ref<Incident> incident) {
    Visit(incident.kind);
    Visit(incident.ply);
    Visit(incident.time);
    Visit(incident.player);
    Visit(incident.clock);
    bool negative = incident.amount < kNoTime;
    absl::Duration size = absl::AbsDuration(incident.amount);
    Visit(negative);
    Visit(size);
    if constexpr (Archive::kReads) incident.amount = negative ? -size : size;
    Visit(incident.misconduct);
    io_.Raw(incident.text);
  }
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_TAIL_H_
