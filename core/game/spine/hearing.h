#ifndef CORE_GAME_SPINE_HEARING_H_
#define CORE_GAME_SPINE_HEARING_H_

#include <optional>
#include <string>
#include <utility>

#include "core/game/state/event.h"
#include "core/game/state/ruling.h"
#include "core/game/state/state.h"
#include "core/game/state/turn.h"
#include "core/rules/mate_oracle.h"
#include "core/wording/catalogue.h"

namespace arbiter {

// Each action `A` has a procedure, `Ruling Hear(Hearing&, const A&)`, which needs no header:
// game.cc finds it by its type. As its `kScope` says, it may also have
//   Ruling HearLate(Hearing&, const A&);
//   bool ShowsRealClock(const Hearing&, const A&);
//
// The hearing of one event: the game, who sent it, and the means to word a ruling. A procedure
// records in `state` what happened. It leaves what follows from that to `Settle`.
struct Hearing {
  const Ruleset& rules() const { return state.rules; }
  const Situation& position() const { return state.position(); }
  const Line& line() const { return state.history.line; }
  int plies() const { return state.history.plies(); }
  // For events that only a player can send.
  Color player() const { return *actor; }
  bool has_the_move() const { return actor == position().side_to_move(); }

  Ruling Decide(Decision decision, RulingCode code, const Article& article,
                Wording&& wording) const {
    return {.decision = decision,
            .article = std::string(rules().Cite(article)),
            .code = code,
            .wording = std::move(wording)};
  }
  Ruling Accept(RulingCode code, const Article& article, Wording&& wording) const {
    return Decide(Decision::kAccepted, code, article, std::move(wording));
  }
  Ruling Refuse(RulingCode code, const Article& article, Wording&& wording) const {
    return Decide(Decision::kRefused, code, article, std::move(wording));
  }
  // For an attempt at a move in `position`.
  Ruling RefuseAsIllegal(const Situation& position, Violation violation) const {
    Wording wording = WordsWithCandidates(position, violation);
    return {.decision = Decision::kRefused,
            .article = std::string(rules().Cite(articles::OfViolation(violation.article))),
            .position = position,
            .violation = std::move(violation),
            .code = RulingCode::kIllegalMove,
            .wording = std::move(wording)};
  }

  // For an event that has just raised a question for the arbiter.
  Ruling Refer() const {
    const Referral referral = *PendingReferral(state);
    return Decide(Decision::kReferred, RulingCode::kAwaitingArbiter, referral.article,
                  *referral.sentence);
  }
  // For an event that cannot be taken in `Phase::kReferred`.
  Ruling RefuseWhileReferred() const {
    return Refuse(RulingCode::kAwaitingArbiter, turn.referral->article, *turn.referral->sentence);
  }
  Ruling RefuseWhileIrregular() const {
    return Refuse(RulingCode::kIrregularMovePending, articles::kIllegalMove,
                  words::kIrregularMovePending);
  }
  Ruling RefuseWhileStopped() const {
    return Refuse(RulingCode::kPlayStopped, articles::kStoppingClocks, words::kRestartClocksFirst);
  }
  Ruling RefuseAsOverdue() const {
    return Refuse(RulingCode::kTooLate, articles::kFlagCall,
                  words::kTimeIsUp(Name(position().side_to_move())));
  }
  Ruling RefuseAsForbidden() const {
    return Refuse(RulingCode::kNotInThisGame, articles::kCustom, words::kForbidden);
  }
  Ruling RefuseAfterTheEnd(const Wording& remark = {}) const {
    return {.decision = Decision::kRefused,
            .article = state.outcome.article,
            .code = RulingCode::kGameOver,
            .wording = words::kResultStands + state.outcome.words() + remark};
  }
  // The ruling that announces the outcome.
  Ruling Announce() const {
    return {.article = state.outcome.article,
            .code = RulingCode::kGameEnded,
            .wording = state.outcome.words()};
  }

  GameState& state;
  MateOracle& oracle;
  std::optional<Color> actor;  // Unset for the arbiter, and for a spectator.
  bool by_spectator = false;
  bool from_player = false;
  bool was_over = false;    // Before the time since the last event passed.
  Turn turn;                // As the last `Settle` left it: before the event, for a procedure.
  RulingFacts facts;        // They go into the ruling.
  bool flags_wait = false;  // The event says what the real clock shows, and is yet to be heard.
  // The position before the event, if it is known not to end the game.
  std::optional<Situation> examined;
  bool move_stands = false;  // The event put a move on the board, or let one stand.
  std::optional<Plan> due;   // The lines that were waiting for that move.
  bool stop_waits = false;   // The clocks were stopped after this event's move was received.

  // When the event was received, and when it takes effect. Within a reorder window the clock may
  // have run past the first, and the second is then the state's time.
  absl::Time received = state.time;
  absl::Time time = state.time;
  absl::Duration overtaken_by;  // The event's, until a move has used it.
};

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_HEARING_H_
