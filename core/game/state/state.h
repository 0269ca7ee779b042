// All that a game remembers between events: what happened, not what follows from it. For that,
// see turn.h and view.h.

#ifndef CORE_GAME_STATE_STATE_H_
#define CORE_GAME_STATE_STATE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "absl/time/time.h"
#include "core/clock/clock.h"
#include "core/game/record/incident.h"
#include "core/game/state/board_memory.h"
#include "core/game/state/event.h"
#include "core/game/state/history.h"
#include "core/game/state/terms.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"

namespace arbiter {

// A breach over the board that can still be put right or claimed.
struct Irregularity {
  enum class Kind : uint8_t {
    kIllegalMove,
    kKingTaken,
    kUnreplacedPawn,
    kPressWithoutMove,
    kTwoHands,
    kTouchMove
  };

  // The ply that it is, or stood in for. The game's first is 1.
  int number() const { return ply + 1; }

  Kind kind = Kind::kIllegalMove;
  Color offender = Color::kWhite;
  int32_t ply = 0;              // Of the position before it; see `number`.
  std::vector<Square> touched;  // What binds the move that replaces it.
};

// Unclaimed breaches, and positions that no legal move produced, that one game can hold.
inline constexpr size_t kMostIrregularities = 500;

struct Offences {
  int32_t illegal_moves = 0;
  int32_t wrong_claims = 0;
  std::array<int32_t, kMisconductKinds> misconduct{};
};

// A claim to a draw in the last two minutes.
struct QuickplayClaim {
  enum class Stage : uint8_t { kMade, kWatched, kFlagCalled };

  Color claimant = Color::kWhite;
  Stage stage = Stage::kMade;
};

// A player's complaint about how the game began.
struct SetupComplaint {
  Color player = Color::kWhite;
  event::ReportSetup::Fault fault = event::ReportSetup::Fault::kPieces;
};

// A move that waits for its player's turn.
struct QueuedMove {
  Color player = Color::kWhite;
  std::string text;  // With English piece letters.
};

// All the moves that one player has waiting: premoves, or conditional lines.
struct Plan {
  friend bool operator==(const Plan&, const Plan&) = default;
  static auto Members(auto& self) { return std::tie(self.player, self.lines); }
  bool is_blind() const { return lines.front().front().empty(); }

  Color player = Color::kWhite;
  // Each has a move by the opponent and the reply, once or more, with English piece letters.
  // Premoves are one line in which the opponent's moves are empty, for "any". Otherwise it is SAN.
  std::vector<std::vector<std::string>> lines;
  // It is one premove that uses nothing newer, so is kept as `premove`.
  bool fits_format_2 = false;
};

// When a premove or a plan was received.
struct PlanArrival {
  friend bool operator==(const PlanArrival&, const PlanArrival&) = default;
  static auto Members(auto& self) { return std::tie(self.time, self.lag); }

  absl::Time time;
  absl::Duration lag;
};

// A player's takeback requests that came to nothing, since the last that was granted.
struct FailedRequests {
  friend bool operator==(const FailedRequests&, const FailedRequests&) = default;
  static auto Members(auto& self) { return std::tie(self.count, self.last); }

  uint8_t count = 0;
  absl::Time last;
};

// Whether a player is there, by reports that may have come out of order.
struct Presence {
  friend bool operator==(const Presence&, const Presence&) = default;
  static auto Members(auto& self) {
    return std::tie(self.gone_since, self.last_left, self.last_seen);
  }

  std::optional<absl::Time> gone_since;
  absl::Time last_left;                 // While gone: the latest report of that.
  std::optional<absl::Time> last_seen;  // Kept only where there is a reorder window.
};

// The draw offer that was open when the side to move ran out of time.
struct OfferAtDeadline {
  friend bool operator==(const OfferAtDeadline&, const OfferAtDeadline&) = default;
  static auto Members(auto& self) { return std::tie(self.deadline, self.offer); }

  absl::Time deadline;
  std::optional<Color> offer;
};

// The next four hold what lasts less long than the game. When its time is up, each is replaced
// whole, so a new member needs no resetting. It only needs to be in the right one.

// Lasts while one position is on the board.
struct ThisTurn {
  // By the player to move, in order; an empty square is a declared target.
  std::vector<Square> touched;
  std::optional<Color> takeback_offer;
  std::optional<QueuedMove> premove;  // Of the player who is not to move; see plans.h.
  absl::Duration first_move_left;     // Of `first_move_time`.
  std::optional<Plan> plan;           // In place of `premove`.
  // The premove of the side to move that was not legal. It goes in the second, which tokens do not
  // keep, if it `fits_format_2`.
  std::string dropped_premove;
  std::string just_dropped_premove;
  std::optional<absl::Time> caught_up_to;            // In play; see passing_time.h.
  std::optional<OfferAtDeadline> offer_at_deadline;  // Set if it changed before the flag was found.
};

// How the last move, and the one that it answered, stand. Lasts until the next move.
struct ThisPly {
  std::optional<Color> unpressed;  // Who made the last move and has yet to press.
  // The side to move has yet to press for its last move, which the opponent has answered.
  bool late_press = false;
  // A board or a reading completed this side's last move, so the press itself may still be sent.
  ByColor<bool> press_implied;
  ScoreRuns score_runs;  // Up to the last move. Kept only in a game with adjudication.
};

// What an electronic board has shown. Lasts as a turn does, but outlasts an ending that it showed.
struct Sighting {
  // How many of the last two plies a board showed, that no press or touch has confirmed.
  int32_t revisable_plies = 0;
  absl::Time shown_at;           // When it last showed one.
  std::optional<Move> glimpsed;  // Only tokens of format 2 have it, and nothing reads it.
  bool followed = false;         // Nothing but the board has moved a piece since its last frame.
};

// Each lasts until it is dealt with, and none outlasts the game's end.
struct OpenMatters {
  std::optional<Color> draw_offer;
  std::optional<QuickplayClaim> quickplay;
  std::vector<Irregularity> irregularities;
  std::optional<SetupComplaint> complaint;
  bool reopened = false;  // Play has been `stopped` since an ending was undone.
  ByColor<Presence> presence;
  // The last ply played at the time. Kept only where the ruleset makes a player wait to offer
  // again.
  ByColor<std::optional<int32_t>> last_draw_offer;
  ByColor<std::optional<PlanArrival>> last_plan;  // Kept only where there is a reorder window.
  std::optional<BoardMemory> board_memory;
  std::optional<Color> increment_request;
};

// Its own members last as long as the game.
struct GameState : ThisTurn, ThisPly, Sighting, OpenMatters {
  const Situation& position() const { return history.position(); }
  // The time of the latest event.
  absl::Time latest() const { return latest_time.value_or(time); }
  ThisTurn& this_turn() { return *this; }
  ThisPly& this_ply() { return *this; }
  Sighting& sighting() { return *this; }
  OpenMatters& open_matters() { return *this; }

  Ruleset rules;
  Category category = Category::kUntimed;
  int64_t sequence = 0;  // Events so far.
  absl::Time start_time;
  absl::Time time;  // To which the clock and the deadlines have run; see passing_time.h.
  History history;
  Outcome outcome;

  std::optional<Clock> clock;
  bool clocks_wait_for_first_moves = false;
  bool stopped = false;  // Play is interrupted.

  ByColor<Offences> offences;
  // The period, by ordinal, for the rest of which a side need not keep score; -1 for none.
  ByColor<int32_t> scoresheet_excused = {{-1, -1}};
  // Play is `stopped` only by a question for the arbiter, and goes on when that is answered.
  bool stopped_for_referral = false;
  std::vector<Incident> incidents;  // Oldest first.
  absl::Duration first_move_time;   // While the clocks wait: the time for each first move, or zero.

  ByColor<FailedRequests> failed_takebacks;  // Kept only where the ruleset makes a player wait.

  Terms terms;
  std::optional<absl::Time> latest_time;  // Set only while it is later than `time`.
};

namespace internal {

// An incident of a kind that format 2 lacks, and so holds under another.
struct LaterKind {
  friend bool operator==(const LaterKind&, const LaterKind&) = default;
  static auto Members(auto& self) { return std::tie(self.index, self.kind); }

  uint16_t index = 0;
  Incident::Kind kind = Incident::Kind::kEntriesStruck;
};
inline bool IsLaterKind(Incident::Kind kind) { return kind > Incident::Kind::kReopened; }

// These two belong to a value that the frozen formats hold, so they are taken out and put back.
template <typename State, typename Visit>
void VisitPartsOfFrozenValues(State& state, Visit& visit) {
  bool at_zero = state.clock && state.clock->control().add_period_at_zero;
  std::vector<LaterKind> kinds;
  for (size_t i = 0; i < state.incidents.size(); ++i) {
    if (IsLaterKind(state.incidents[i].kind))
      kinds.push_back({static_cast<uint16_t>(i), state.incidents[i].kind});
  }
  visit("add_period_at_zero", at_zero);
  visit("incident_kinds", kinds);
  if constexpr (!std::is_const_v<State>) {
    if (at_zero && state.clock) state.clock->AddPeriodsAtZero();
    for (const auto [index, kind] : kinds) {
      if (index < state.incidents.size() && IsLaterKind(kind)) state.incidents[index].kind = kind;
    }
  }
}

// How tokens store what formats 1 and 2 have no place for: a line for each member, or for one
// member of a list's items. A released name never changes, and none is also a ruleset's field.
template <typename State, typename Visit>
void ForEachLaterFact(State& state, Visit& visit) {
  visit("long_comments", state.history.comments, &History::Comment::is_long);
  visit("skipped_moves", state.history.jumps, &Jump::skipped_moves);
  visit("early_periods", state.history.early_periods);
  visit("periods_of_settings", state.incidents, &Incident::period);
  visit("last_draw_offer", state.last_draw_offer);
  visit("failed_takebacks", state.failed_takebacks);
  visit("reorder_window", state.terms.reorder_window);
  visit("latest_time", state.latest_time);
  visit("forbidden", state.terms.forbidden);
  visit("reconnect_time", state.terms.reconnect_time);
  visit("presence", state.presence);
  visit("plan", state.plan);
  visit("dropped_premove", state.dropped_premove);
  visit("last_plan", state.last_plan);
  visit("caught_up_to", state.caught_up_to);
  visit("offer_at_deadline", state.offer_at_deadline);
  visit("board", state.board_memory);
  visit("followed", state.followed);
  visit("assumed", state.history.assumed);
  visit("draw_offers", state.history.draw_offers);
  visit("increment_request", state.increment_request);
  visit("incident_counts", state.incidents, &Incident::count);
  visit("adjudication", state.terms.adjudication);
  visit("score_runs", state.score_runs);
  VisitPartsOfFrozenValues(state, visit);
}

}  // namespace internal

}  // namespace arbiter

#endif  // CORE_GAME_STATE_STATE_H_
