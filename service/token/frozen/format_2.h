// Format 2 is format 1 and then a tail of records: a tag, a length and that many bytes, in rising
// order of tag. Released: nothing here may change. A reader that meets a tag that it does not know
// says that the token is newer.

#ifndef SERVICE_TOKEN_FROZEN_FORMAT_2_H_
#define SERVICE_TOKEN_FROZEN_FORMAT_2_H_

#include <algorithm>
#include <cstdint>

#include "core/game/game.h"
#include "service/token/frozen/format_1.h"
#include "service/token/frozen/implied.h"

namespace arbiter {

enum class Tag : uint8_t {
  kRules = 1,
  kResult = 2,
  kTurn = 3,
  kComplaint = 4,
  kIncidents = 5,
  kSiteRules = 6,
  kClock = 7,
  kFirstMoves = 8,
  kEarlierMoves = 9,
  kComments = 10,
  kPremove = 11,
  kReopened = 12,
  kBoard = 13,
  kVariant = 14,  // It holds nothing; the positions themselves do.

};
inline constexpr int kLastTag = 14;

inline bool NeedsClockRecord(const Clock::State& clock) {
  const TimeControl& control = clock.control;
  return control.margin != kNoTime || control.lag.saves_flag || control.lag.quota_gain != kNoTime ||
         control.periods[Color::kWhite][0].hourglass || clock.sides.values[0].berserk ||
         clock.sides.values[1].berserk;
}

// Whether `state` has something to say under `tag` that format 1 does not.
inline bool Needs(const GameState& state, Tag tag) {
  switch (tag) {
    case Tag::kRules:
      return Widened(Narrowed(state.rules)) != state.rules;
    case Tag::kResult:
      return Narrowed(state.outcome.result) != state.outcome.result;
    case Tag::kTurn:
      return state.complaint || state.increment_request ||
             ImpliedTurn(state) != TurnDetails{state.late_press, state.stopped_for_referral};
    case Tag::kComplaint:
      return state.complaint.has_value();
    case Tag::kIncidents:
      return !state.incidents.empty();
    case Tag::kSiteRules:
      return state.rules.draw_odds || state.rules.missed_first_move_loses ||
             !state.rules.leaving_early_aborts || state.rules.unreadable_move_is_illegal ||
             !state.rules.forfeit_needs_mating_chances;
    case Tag::kClock:
      return state.clock && NeedsClockRecord(state.clock->state());
    case Tag::kFirstMoves:
      return state.first_move_time != kNoTime;
    case Tag::kEarlierMoves:
      return state.history.earlier_moves != ByColor<int32_t>();
    case Tag::kComments:
      return !state.history.comments.empty();
    case Tag::kPremove:
      return state.premove.has_value();
    case Tag::kVariant:
      return state.position().is_variant();
    case Tag::kReopened:
      return state.reopened;
    case Tag::kBoard:
      return state.revisable_plies > 0 || state.glimpsed || state.press_implied != ByColor<bool>();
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
      case Tag::kSiteRules:
        Visit(state.rules.draw_odds);
        Visit(state.rules.missed_first_move_loses);
        Visit(state.rules.leaving_early_aborts);
        Visit(state.rules.unreadable_move_is_illegal);
        Visit(state.rules.forfeit_needs_mating_chances);
        break;
      case Tag::kClock:
        VisitClockDetails(state.clock);
        break;
      case Tag::kFirstMoves:
        Visit(state.first_move_time);
        Visit(state.first_move_left);
        break;
      case Tag::kEarlierMoves:
        for (auto& moves : state.history.earlier_moves.values)
          io_.Number(moves, Resumption::kLatestMove);
        break;
      case Tag::kComments:
        io_.List(
            state.history.comments,
            [this](auto& comment) {
              this->Visit(comment.ply);
              io_.Raw(comment.text);
            },
            History::kMostCommentBytes);
        break;
      case Tag::kPremove:
        io_.Maybe(state.premove, [this](auto& premove) {
          this->Visit(premove.player);
          io_.Raw(premove.text);
        });
        break;
      case Tag::kVariant:
        break;
      case Tag::kReopened:
        Visit(state.reopened);
        break;
      case Tag::kBoard:
        io_.Number(state.revisable_plies, 2);
        if (state.revisable_plies > 0) Visit(state.shown_at);
        for (auto& implied : state.press_implied.values) Visit(implied);
        io_.Maybe(state.glimpsed, [this](auto& move) {
          uint16_t bits = move.bits();
          io_.Number(bits, std::numeric_limits<uint16_t>::max());
          if constexpr (Archive::kReads) move = Move::FromBits(bits);
        });
        break;
    }
  }

 private:
  using Format1<Archive>::Visit;
  using Format1<Archive>::io_;

  void VisitRules(Ref<Ruleset> rules) {
    if constexpr (Archive::kReads) {
      rules = Ruleset();
      Visit(rules);
    } else {
      Ruleset known = rules;
      known.base = std::min(rules.base, kLastBaseInFormat2);
      Visit(known);
    }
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
    if constexpr (Archive::kReads) ImplyCorrections(rules);
  }

  void VisitIncident(Ref<Incident> incident) {
    if constexpr (Archive::kReads) {
      Visit(incident.kind);
    } else {
      const Incident::Kind kind = Narrowed(incident.kind);
      Visit(kind);
    }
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
    if (incident.kind == Incident::Kind::kLateMove) {
      Visit(incident.late_by);
      Visit(incident.lag);
    }
    if (incident.kind == Incident::Kind::kResultDeclared ||
        incident.kind == Incident::Kind::kReopened) {
      io_.Maybe(incident.ending, [this](auto& ending) {
        this->Visit(ending.result);
        this->VisitEnding(ending);
      });
    }
  }

  void VisitClockDetails(Ref<std::optional<Clock>> clock) {
    if constexpr (Archive::kReads) io_.Require(clock.has_value());
    if (!clock) return;
    Clock::State state = clock->state();
    Visit(state.control.margin);
    Visit(state.control.lag.saves_flag);
    Visit(state.control.lag.quota_gain);
    for (const Color color : kColors) {
      Clock::Side& side = state.sides[color];
      bool flag_up = !side.flag_fell;
      Visit(flag_up);
      if (flag_up) side.flag_fell.reset();
      Visit(side.overrun);
      Visit(side.lag_quota);
      Visit(side.berserk);
      Visit(state.control.periods[color][0].hourglass);
    }
    if constexpr (Archive::kReads)
      this->Restore(clock, [&state](Clock::State& whole) { whole = std::move(state); });
  }
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_FORMAT_2_H_
