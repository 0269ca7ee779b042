#include "tests/support/watched_game.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/board/legal_moves.h"
#include "core/clock/time_control_text.h"
#include "core/game/game_pgn.h"
#include "core/game/review.h"
#include "core/game/state/plans.h"
#include "core/game/state/referrals.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

MateOracle SmallOracle() { return MateOracle({.node_budget = 200}); }

template <typename A>
bool Is(const Event& event) {
  return std::holds_alternative<A>(event.action);
}

std::string Told(const Event& event, const GameState& state) {
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  const auto* correction = std::get_if<event::CorrectPosition>(&event.action);
  const int* ply = correction != nullptr ? std::get_if<int>(&correction->target) : nullptr;
  return absl::StrCat(" @", FormatSeconds(event.time - state.start_time), " ",
                      event.player ? Name(*event.player) : "arbiter", " ",
                      move != nullptr ? move->text : absl::StrCat("action ", event.action.index()),
                      ply != nullptr ? absl::StrCat(" to ", *ply) : "", ";");
}

bool LastMoveIsIllegal(const GameState& state) {
  return std::ranges::any_of(state.irregularities, [&state](const Irregularity& breach) {
    return breach.ply + 1 == state.history.plies() &&
           (breach.kind == Irregularity::Kind::kIllegalMove ||
            breach.kind == Irregularity::Kind::kKingTaken);
  });
}

bool Restarted(const Ruling& ruling) { return ruling.code == RulingCode::kGameRestarted; }

// The time of the periods after the first that `color` has been given.
absl::Duration PeriodsPaid(const Clock& clock, Color color) {
  const Periods& periods = clock.control().periods[color];
  absl::Duration time;
  for (int period = 1; period <= clock.state().sides[color].credited_period; ++period)
    time += periods[std::min<size_t>(period, periods.size() - 1)].time;
  return time;
}

absl::Duration IncrementOf(const Clock& clock, Color color) {
  return clock.state().sides[color].berserk ? kNoTime : clock.place(color).period->increment;
}

// Whether `color` made the move that ends the game, under rules that give it no increment.
bool EndedUnpaid(const GameState& state, Color color) {
  MateOracle oracle = SmallOracle();
  return !state.rules.last_move_earns_increment && state.position().side_to_move() != color &&
         BoardEnding(state.history.line, state.rules, oracle) != Termination::kNone;
}

// The lag that the move in `event` gets back.
absl::Duration Refund(const GameState& before, const Event& event) {
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  if (move == nullptr || before.rules.over_the_board() || event.player != before.clock->turn())
    return kNoTime;
  return std::min({move->lag, before.clock->control().lag.per_move,
                   before.clock->state().turn_elapsed + (event.time - before.time)});
}

// The time that a penalty or a gift in `event` is worth to `color`.
absl::Duration Adjustment(const GameState& before, const GameState& after, const Event& event,
                          Color color) {
  const Ruleset& rules = before.rules;
  const Color other = Opponent(color);
  if (const auto* gift = std::get_if<event::GiveTime>(&event.action))
    return event.player == other && !rules.over_the_board() ? gift->amount : kNoTime;
  if (const auto* report = std::get_if<event::ReportConduct>(&event.action);
      report != nullptr && !event.player) {
    if (report->penalty == Penalty::kAddTime && report->offender == other) return *report->amount;
    if (report->penalty == Penalty::kReduceTime && report->offender == color)
      return -*report->amount;
  }
  if (after.clock->state().sides[color].berserk && !before.clock->state().sides[color].berserk) {
    const Period& period = *before.clock->place(color).period;
    return period.time >= 40 * period.increment ? -period.time / 2 : kNoTime;
  }
  if (after.offences[other].wrong_claims > before.offences[other].wrong_claims)
    return rules.wrong_claim_penalty.For(before.category);
  if (after.offences[other].illegal_moves > before.offences[other].illegal_moves &&
      after.outcome.termination != Termination::kIllegalMoves) {
    const bool may_be_late =
        std::ranges::any_of(before.irregularities, [&](const Irregularity& breach) {
          return breach.offender == other && breach.number() < before.history.plies();
        });
    const bool was_late =
        !rules.late_claim_earns_time && may_be_late && !after.incidents.back().clock;
    return was_late ? kNoTime : rules.illegal_move_penalty.For(before.category);
  }
  const bool rejected = before.quickplay && !after.quickplay && !after.outcome.over() &&
                        Is<event::Decide>(event) && before.quickplay->claimant == other &&
                        before.quickplay->stage == QuickplayClaim::Stage::kMade;
  return rejected ? rules.quickplay_rejection_penalty : kNoTime;
}

}  // namespace

WatchedGame::WatchedGame(const GameOptions& options, Faults& faults)
    : game_([&options] {
        MateOracle oracle = SmallOracle();
        return Game::Start(options, oracle);
      }()),
      faults_(&faults),
      script_(absl::StrCat(NamedRulesets()[options.rules.base].name, " ",
                           ToPgnTimeControl(options.time_control.periods[Color::kWhite]), " ",
                           ToFen(options.position), ":")),
      announced_(state().outcome.result) {
  if (state().clock)
    times_at_ = {
        {{state().clock->remaining(Color::kWhite), state().clock->remaining(Color::kBlack)}}};
}

void WatchedGame::Require(bool condition, const std::string& check, std::string_view detail) const {
  if (!condition) faults_->try_emplace(check, absl::StrCat(script_, "\n", detail));
}

bool WatchedGame::Apply(const Event& event) {
  const GameState before = state();
  MateOracle oracle = SmallOracle();
  script_ += Told(event, before);
  const Ruling ruling = game_.Apply(event, oracle).value();
  CheckAnnouncement(ruling);
  if (before.outcome.over() &&
      (ruling.decision == Decision::kRefused ||
       (!ScopeOf(event.action).after_the_end && state().outcome == before.outcome))) {
    Require(state().outcome == before.outcome && state().position() == before.position(),
            "a result stands");
    return false;
  }
  CheckRecord(before, event, ruling);
  CheckInnocence(before, event, ruling);
  if (before.clock) CheckTimes(before, event, ruling);
  if (event.player) CheckPlayersWord(before, event, ruling);
  FollowConnections(before, event);
  FollowPresses(before, event, ruling);
  if (before.clock) CheckPeriods();
  CheckAnswers();
  CheckRunningClock();
  if (state().outcome.over()) {
    CheckResult(before, event);
    CheckPgn();
  }
  return ruling.decision != Decision::kRefused || state().outcome.over() ||
         state().draw_offer != before.draw_offer || state().position() != before.position();
}

void WatchedGame::CheckAnnouncement(const Ruling& ruling) {
  const Result result = state().outcome.result;
  if (result == Result::kOngoing) announced_ = result;
  Require(ruling.ended_game == (result != announced_), "each ending is announced once");
  announced_ = result;
}

bool WatchedGame::HasForfeited(const GameState& before, Color color, absl::Time time) const {
  return gone_since_[color] && !before.stopped &&
         *gone_since_[color] + *before.terms.reconnect_time <= time;
}

void WatchedGame::FollowConnections(const GameState& before, const Event& event) {
  if (event.player && !before.rules.over_the_board()) {
    std::optional<absl::Time>& since = gone_since_[*event.player];
    const bool leaves = Is<event::Disconnect>(event) && !event.from_player;
    since = leaves ? std::optional(since.value_or(event.time)) : std::nullopt;
  }
  if (state().outcome.over()) gone_since_ = {};
  for (const Color color : kColors) {
    if (gone_since_[color] && before.stopped && !state().stopped) gone_since_[color] = event.time;
    Require(state().presence[color].gone_since == gone_since_[color], "who is gone is known");
    Require(!state().rules.leaving_forfeits || !HasForfeited(state(), color, event.time),
            "nobody outstays a forfeit that needs no claim");
  }
}

void WatchedGame::CheckPlayersWord(const GameState& before, const Event& event,
                                   const Ruling& ruling) const {
  const Color sender = *event.player;
  const Color other = Opponent(sender);
  const Outcome& outcome = state().outcome;
  const auto require = [this](bool condition, std::string_view what) {
    Require(condition, "a player's word decides nothing that is not theirs", what);
  };
  const bool is_barred = before.terms.Forbids(event.action.index()) ||
                         (event.from_player && !ScopeOf(event.action).open_to_players);
  require(!is_barred || ruling.decision == Decision::kRefused || outcome.over(), "a barred action");
  require(state().draw_offer != other || before.draw_offer == other, "the opponent's offer");
  require(state().takeback_offer != other || before.takeback_offer == other,
          "the opponent's request");
  const bool board_stands = state().history.plies() == before.history.plies();
  if (!outcome.over()) {
    require(!board_stands || before.position().side_to_move() == other ||
                PlanOf(state()) == PlanOf(before),
            "the opponent's plan");
    require(before.rules.over_the_board() || state().history.plies() >= before.history.plies() ||
                before.takeback_offer == other,
            "a takeback");
    require(before.rules.over_the_board() || state().stopped == before.stopped, "a stoppage");
    return;
  }
  const bool other_left = HasForfeited(before, other, event.time);
  const bool sender_left = Is<event::Abandon>(event) || HasForfeited(before, sender, event.time);
  // With draw odds, a draw is somebody's win.
  const bool wins = outcome.result == WinFor(sender) && before.rules.draw_odds != sender;
  switch (outcome.termination) {
    case Termination::kResignation:
      return require(Is<event::Resign>(event) && !wins, "a resignation");
    case Termination::kAbandoned:
      return require(other_left || (sender_left && !wins), "an abandonment");
    case Termination::kAgreement:
      return require(before.draw_offer == other, "an agreement");
    case Termination::kAborted:
      return require(before.history.moves_by_both() == 0, "an abort");
    case Termination::kTimeout:
      return require(!wins || state().clock->flagged(other), "a flag");
    case Termination::kIllegalMoves:
      return require(!wins || !innocent_[other], "a penalty");
    case Termination::kDeclared:
    case Termination::kMisconduct:
    case Termination::kAbsence:
    case Termination::kWrongSetup:
    case Termination::kQuickplayClaim:
    case Termination::kIllegalPosition:
      return require(false, "the arbiter's decision");
    default:  // The rest are the board's, which review checks.
      return;
  }
}

void WatchedGame::FollowPresses(const GameState& before, const Event& event, const Ruling& ruling) {
  const int plies = state().history.plies();
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  const bool moved = (move != nullptr && ruling.decision != Decision::kRefused) || ruling.move;
  if (ruling.code == RulingCode::kBoardUnchanged && before.unpressed && !state().unpressed) {
    owes_press_[*before.unpressed] = false;
  } else if (moved) {
    const bool completed =
        !event.player || (move != nullptr && move->remaining && ruling.move && before.clock);
    const Color mover = event.player ? *event.player : ruling.position->side_to_move();
    owes_press_[mover] = before.rules.over_the_board() && !completed;
    if (ruling.reply) owes_press_[Opponent(mover)] = false;
  } else if (Is<event::PressClock>(event) && ruling.decision != Decision::kRefused) {
    owes_press_[*event.player] = false;
  } else if (plies + 1 == before.history.plies()) {
    owes_press_[state().position().side_to_move()] = false;
  }
  const bool set_up = state().history.jumps.size() > before.history.jumps.size() && !moved;
  if (plies + 1 < before.history.plies() || set_up || Restarted(ruling) || state().outcome.over())
    owes_press_ = {};
}

void WatchedGame::CheckRecord(const GameState& before, const Event& event,
                              const Ruling& ruling) const {
  const bool taken = ruling.decision != Decision::kRefused;
  if (before.outcome.over() && taken && !Is<event::SeeBoard>(event)) {
    const std::optional<Outcome>& kept = state().incidents.back().ending;
    Require(!event.player && kept && kept->message == before.outcome.message,
            "only the arbiter changes an ending, which stays on record");
  }
  Require(!Is<event::Reopen>(event) || !taken ||
              (state().stopped && !state().outcome.over() &&
               (HasLegalMove(state().position()) || PendingReferral(state()))),
          "a reopened game is stopped, and can go on");
  Require(!state().rules.draw_odds || state().outcome.result != Result::kDraw,
          "armageddon has no draws");
  if (const auto* premove = std::get_if<event::Premove>(&event.action);
      premove != nullptr && !ruling.move && !ruling.facts.late_by)
    Require(premove->text.empty() || !absl::StrContains(ruling.message, premove->text),
            "a premove is secret");
  Require(!HasPlan(state()) || PlanOf(state())->player != state().position().side_to_move(),
          "no premove outlasts its turn");
  if (const auto* board = std::get_if<event::SeeBoard>(&event.action)) {
    const bool followed =
        ruling.code == RulingCode::kMovePlayed || ruling.code == RulingCode::kMoveAmended;
    const bool shows_only_the_game = std::ranges::all_of(kRoles, [&](Role role) {
      return std::ranges::all_of(kColors, [&](Color color) {
        return !(board->placement.pieces(color, role) -
                 state().position().board().pieces(color, role));
      });
    });
    const bool holds_some_back =
        !ruling.facts.squares.empty() && state().board_memory && !state().board_memory->in_step;
    Require(state().outcome.over() || ruling.decision == Decision::kIrregular || HasPlan(before) ||
                ruling.move.has_value() != followed ||
                (followed ? shows_only_the_game || holds_some_back
                          : state().position() == before.position()),
            "a board is followed to what it shows or not at all");
  }
  Require(state().history.IsSound(), "the moves lead to the position");
}

void WatchedGame::CheckAnswers() const {
  const std::optional<Referral> referral = PendingReferral(state());
  if (!referral) return;
  Require(!referral->answers.empty(), "every question has an answer");
  for (const Answer answer : referral->answers) {
    Game trial = game_;
    MateOracle oracle = SmallOracle();
    Require(trial.Apply({state().time, std::nullopt, event::Decide{answer}}, oracle)->decision !=
                Decision::kRefused,
            "every offered answer is accepted");
  }
}

void WatchedGame::CheckRunningClock() const {
  if (!state().clock) return;
  const std::optional<Referral> referral = PendingReferral(state());
  const bool blocked = referral && referral->blocks_play;
  if (!state().clock->running()) {
    Require(state().outcome.over() || state().stopped || state().clocks_wait_for_first_moves,
            "a clock runs in a live game");
    return;
  }
  const Color runner = state().clock->turn();
  const bool may_move = runner == state().position().side_to_move() && !blocked;
  Require(!state().outcome.over() && !state().stopped && (may_move || owes_press_[runner]),
          "no clock runs against a player who may not move");
}

void WatchedGame::CheckInnocence(const GameState& before, const Event& event,
                                 const Ruling& ruling) {
  if (event.player) {
    const auto* move = std::get_if<event::MakeMove>(&event.action);
    const auto* press = std::get_if<event::PressClock>(&event.action);
    const std::optional<Attempt> attempt =
        move != nullptr ? ReadMove(before.position(), move->text) : std::nullopt;
    const bool legal = attempt && !move->two_hands &&
                       before.position().side_to_move() == event.player &&
                       Resolve(before.position(), *attempt) && !ruling.violation &&
                       ruling.code != RulingCode::kUnreadableMove;
    const bool owed = press != nullptr && !press->other_hand && owes_press_[*event.player];
    innocent_[*event.player] &= legal || owed || Is<event::Premove>(event) ||
                                Is<event::MakePlan>(event) || Is<event::Berserk>(event);
  }
  if (const auto* report = std::get_if<event::ReportIllegalMove>(&event.action))
    innocent_[report->offender] = false;
  if (const auto* report = std::get_if<event::ReportTouch>(&event.action))
    innocent_[report->offender] = false;
  for (const Color color : kColors) {
    const bool accused = std::ranges::any_of(
        state().irregularities,
        [color](const Irregularity& breach) { return breach.offender == color; });
    Require(!innocent_[color] || (!accused && state().offences[color].illegal_moves == 0),
            "legal moves and their presses are never penalised");
  }
}

// A time below zero is an overrun that lag or the margin may yet forgive. With a flag down it is
// zero.
void WatchedGame::CheckTimes(const GameState& before, const Event& event, const Ruling& ruling) {
  const Clock& was = *before.clock;
  const Clock& now = *state().clock;
  const bool taken = ruling.decision != Decision::kRefused;
  const bool online = !before.rules.over_the_board();
  const bool took_back = ruling.code == RulingCode::kTakebackAccepted;
  const auto* move = std::get_if<event::MakeMove>(&event.action);
  const auto* premove = std::get_if<event::Premove>(&event.action);
  const auto* seen_flag = std::get_if<event::ReportFlag>(&event.action);
  const auto* correction = std::get_if<event::CorrectClock>(&event.action);
  const bool has_reading = move != nullptr && move->remaining && taken;
  const int plies = state().history.plies();
  ByColor<int> completed;
  ByColor<absl::Duration> times;
  ByColor<bool> down;
  ByColor<absl::Duration> cost;  // Of each move that waited.
  absl::Time until = event.time;
  bool forfeited = false;
  for (const Color color : kColors) {
    if (before.rules.leaving_forfeits && HasForfeited(before, color, until)) {
      until = std::max(*gone_since_[color] + *before.terms.reconnect_time, before.time);
      forfeited = true;
    }
    const bool waits = color != before.position().side_to_move();
    // A reply that a board shows was made by hand.
    const auto* seen = std::get_if<event::SeeBoard>(&event.action);
    if (seen != nullptr && ruling.reply &&
        seen->placement.PieceAt(ruling.reply->to()) ==
            state().position().board().PieceAt(ruling.reply->to()))
      continue;
    if (was.running() && (waits ? HasPlan(before) : premove != nullptr))
      cost[color] = before.rules.premove_cost;
  }
  for (const Color color : kColors) {
    completed[color] =
        event.player == color && taken && Is<event::PressClock>(event) && owes_press_[color] ? 1
                                                                                             : 0;
    if (Is<event::SeeBoard>(event) || online)
      completed[color] = state().history.moves_made[color] - before.history.moves_made[color];
    if (!Is<event::SeeBoard>(event)) completed[color] = std::max(completed[color], 0);
    if (ruling.code == RulingCode::kBoardUnchanged && before.unpressed == color &&
        !state().unpressed)
      completed[color] = 1;
    if (!was.running()) completed[color] = 0;
    const bool runs = was.running() && was.turn() == color;
    const bool sends_move =
        event.player == color && !forfeited && ruling.code != RulingCode::kWrongPly &&
        (move != nullptr ? !move->remaining : premove != nullptr && !premove->text.empty());
    const bool arrives =
        completed[color] > 0 || (runs && online && (sends_move || ruling.facts.late_by));
    times[color] = was.balance(color) - (runs ? until - before.time : kNoTime);
    const absl::Duration forgiven =
        was.control().margin + (arrives ? Refund(before, event) : was.control().lag.per_move);
    down[color] = was.flagged(color) || ((runs || arrives) && times[color] + forgiven <= kNoTime);
  }
  const bool ended_by_flag = online && !before.reopened && !has_reading && down != ByColor<bool>();
  for (const Color color : kColors) {
    absl::Duration& time = times[color];
    const absl::Duration paid = PeriodsPaid(now, color);
    const absl::Duration increment = IncrementOf(was, color);
    const auto set = [&](absl::Duration shown) {
      time = shown;
      for (ByColor<absl::Duration>& earlier : times_at_) earlier[color] = shown - paid;
      time_was_adjusted_ = true;
    };
    const int kept_from =
        plies + (before.takeback_offer == color && !before.rules.takeback_refunds_asker ? 1 : 0);
    if (down[color]) time = kNoTime;
    if (Restarted(ruling)) {
      time = StartingTime(before.rules, was, color);
    } else if (correction != nullptr && taken && correction->remaining[color]) {
      set(*correction->remaining[color]);
    } else if (has_reading && event.player == color) {
      time = *move->remaining;
      time_was_adjusted_ = true;
    } else if (ruling.code == RulingCode::kBothFlagsPlayOn) {
      set(now.remaining(color));
    } else if (seen_flag != nullptr && taken && seen_flag->down[color]) {
      time = kNoTime;
    } else if (took_back && !down[color] && times_at_[kept_from][color] + paid > kNoTime) {
      time = times_at_[kept_from][color] + paid;
      time_was_adjusted_ |= kept_from != plies;
    } else if (!down[color] && !ended_by_flag && !forfeited) {  // Nothing else lifts a flag.
      const absl::Duration adjustment = Adjustment(before, state(), event, color);
      if (completed[color] > 0 && color != before.position().side_to_move()) time -= cost[color];
      if (completed[color] > 0)
        time = std::max(time + (event.player == color ? Refund(before, event) : kNoTime), kNoTime);
      time += adjustment + paid - PeriodsPaid(was, color);
      const int earning =
          completed[color] - (completed[color] > 0 && EndedUnpaid(state(), color) ? 1 : 0);
      if (completed[color] > 0 || time + earning * increment > kNoTime) time += earning * increment;
      if (completed[color] > 1) time -= (completed[color] - 1) * cost[color];
      if (now.flagged(color) && time <= cost[color]) time = kNoTime;
      if (adjustment < kNoTime) time = std::max(time, kNoTime);
      for (ByColor<absl::Duration>& earlier : times_at_) earlier[color] += adjustment;
      time_was_adjusted_ |= adjustment != kNoTime;
    }
    Require(now.balance(color) == time, "each clock's time is accounted for",
            absl::StrCat(Name(color), " has ", absl::FormatDuration(now.balance(color)), ", not ",
                         absl::FormatDuration(time)));
    time -= paid;
  }
  // Going back in any other way leaves the clocks alone, and so out of step with the moves.
  time_was_adjusted_ |=
      plies <= before.history.plies() && state().position() != before.position() && !took_back;
  // Reopening pays a period for a move that was never pressed.
  time_was_adjusted_ |= ruling.code == RulingCode::kReopened;
  const ByColor<absl::Duration> last = times_at_.back();
  times_at_.resize(plies + 1, last);
  Color mover = state().position().side_to_move();
  for (int ply = plies; ply > before.history.plies(); --ply) {
    mover = Opponent(mover);
    for (int later = ply; later <= std::min(ply + 1, plies); ++later)
      times_at_[later][mover] = times[mover];
    times[mover] -= IncrementOf(was, mover) - cost[mover];
  }
}

// `CheckTimes` holds each clock to the periods that it is said to have had. This holds those to the
// moves.
void WatchedGame::CheckPeriods() const {
  if (state().outcome.over()) return;
  const bool is_set_up = std::ranges::any_of(
      state().history.jumps, [](const Jump& jump) { return !jump.by_illegal_move; });
  for (const Color color : kColors) {
    const Clock::Side& side = state().clock->state().sides[color];
    const int made =
        is_set_up ? MovesBefore(state().position())[color] : state().history.moves_made[color];
    Require(side.moves == made || (side.moves == made - 1 && owes_press_[color]),
            "the clock counts the game's moves");
    Require(side.credited_period >= state().clock->place(color).ordinal,
            "a period that is reached is paid");
  }
}

void WatchedGame::CheckResult(const GameState& before, const Event& event) const {
  const Outcome& outcome = state().outcome;
  if (outcome.termination != Termination::kIllegalPosition) {
    const bool on_illegal_move =
        LastMoveIsIllegal(before) && state().position() == before.position();
    Require(!on_illegal_move &&
                Situation::Create(state().position().setup(), state().position().extras()).ok(),
            "no result rests on an irregular board");
  }
  const bool by_complaint = Is<event::ReportSetup>(event) &&
                            outcome.termination != Termination::kTimeout &&
                            outcome.termination != Termination::kAbandoned;
  const bool by_doubt = outcome.termination == Termination::kBothFlags &&
                        before.rules.both_flags == BothFlags::kFirstLosesElsePlayOn;
  Require(!event.player || !(by_complaint || by_doubt), "no player decides a game alone");
}

void WatchedGame::CheckPgn() const {
  const std::string pgn = ToPgn(state());
  Reviewer reviewer({.rules = state().rules,
                     .check_clocks = true,
                     .search = {.node_budget = 200, .quick_only = true}});
  reviewer.Open({pgn});
  const std::optional<Review> review = reviewer.Next();
  Require(review && review->findings.empty(), "our PGN passes our review",
          review && !review->findings.empty() ? pgn + review->findings[0].message : pgn);
  Require(time_was_adjusted_ || !absl::StrContains(pgn, "%clkadj"),
          "our PGN excuses only adjusted times", pgn);
}

}  // namespace arbiter
