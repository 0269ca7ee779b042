#include "tests/referee/laws.h"

#include <algorithm>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/game/actions.h"
#include "core/game/game_pgn.h"
#include "core/game/state/plans.h"
#include "core/game/view.h"
#include "core/review/game_in_progress.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

MateOracle QuickOracle() { return MateOracle({.node_budget = 200}); }

std::string TextOf(const GameState& state, Move move) {
  return ToUci(move, state.position().variant());
}

// Up to three plies that differ from one position to the next. A mate comes first.
std::vector<Move> LineFrom(Situation position) {
  std::vector<Move> line;
  while (line.size() < 3 && HasLegalMove(position)) {
    const MoveList moves = LegalMoves(position);
    const auto mate = std::ranges::find_if(
        moves, [&](Move move) { return WinnerOnBoard(position.After(move)).has_value(); });
    line.push_back(mate != moves.end()
                       ? *mate
                       : moves[position.board().occupied().bits() % 251 % moves.size()]);
    position.Play(line.back());
  }
  return line;
}

// Nothing is irregular, stopped, touched or waiting for a press.
bool IsQuiet(const GameState& state) {
  return TurnOf(state).phase == Phase::kPlaying && state.irregularities.empty() &&
         !state.quickplay && state.touched.empty() && !state.unpressed && !state.late_press &&
         !state.position().IsIllegal();
}

// No board has shown more than the game holds, or what the game has since gone back from. And no
// ply was assumed, which a later frame may revise.
bool BoardAwaitsNextMove(const GameState& state) {
  if (state.history.assumed != PlyMarks()) return false;
  const std::optional<BoardMemory>& memory = state.board_memory;
  return !memory || (memory->in_step && (state.followed || (state.history.plies() > memory->plies &&
                                                            state.history.jumps.empty())));
}

std::string PlaceOf(const GameState& state) {
  std::string text =
      absl::StrCat(ToFen(state.position()), ", ply ", state.history.plies(), ", claims ",
                   ViewOf(state).claimable_draws.size(), ", ", state.outcome.message);
  if (!state.clock) return text;
  for (const Color color : kColors)
    absl::StrAppend(&text, ", period ", state.clock->place(color).ordinal, " less ",
                    state.clock->place(color).moves_to_go);
  return absl::StrCat(text, state.clock->running() ? Name(state.clock->turn()) : "");
}

std::string TimeOf(const GameState& state, Color color) {
  if (!state.clock) return "";
  return absl::StrCat(", ", Name(color), " has ", absl::FormatDuration(state.clock->balance(color)),
                      state.clock->flagged(color) ? " and a flag down" : "");
}

std::string PlaceAndTimes(const GameState& state) {
  return PlaceOf(state) + TimeOf(state, Color::kWhite) + TimeOf(state, Color::kBlack);
}

// Every action that a player has, with every value that could matter.
std::vector<Action> AllWaysToAct(const GameState& state) {
  std::vector<Action> actions;
  [&]<typename... A>(const std::variant<A...>* /*type*/) {
    ((A::kScope.open_to_players ? actions.push_back(A()) : void()), ...);
  }(static_cast<const Action*>(nullptr));
  std::erase_if(actions, [](const Action& action) {  // With no move it would only cancel.
    return std::holds_alternative<event::Premove>(action);
  });
  const auto add_moves = [&](const Situation& position) {
    for (const Move move : LegalMoves(position)) {
      const std::string text = TextOf(state, move);
      actions.insert(actions.end(),
                     {event::MakeMove{text}, event::ClaimDraw{text}, event::Premove{text}});
    }
  };
  add_moves(state.position());
  if (state.rules.over_the_board()) {
    state.history.ReplayLast([&](const History::Step& last) { add_moves(last.before); });
    for (const Square square : state.position().board().occupied()) {
      actions.insert(actions.end(), {event::Touch{square}, event::Adjust{square},
                                     event::MakeMove{square.name() + "d4"}});
    }
  }
  using Fault = event::ReportSetup::Fault;
  actions.insert(actions.end(), {event::ClaimAbandonment{true}, event::GiveTime{absl::Seconds(15)},
                                 event::StopClocks{event::StopClocks::Purpose::kFetchPiece},
                                 event::ReportSetup{Fault::kBoardReversed},
                                 event::ReportSetup{Fault::kColorsReversed}});
  return actions;
}

// The same for the arbiter.
std::vector<Action> AllWaysToRule(const GameState& state) {
  std::vector<Action> actions;
  [&]<typename... A>(const std::variant<A...>* /*type*/) {
    ((A::kScope.actor != Actor::kPlayer ? actions.push_back(A()) : void()), ...);
  }(static_cast<const Action*>(nullptr));
  std::erase_if(actions, [](const Action& action) {
    return std::holds_alternative<event::Tick>(action) ||
           std::holds_alternative<event::SeeBoard>(action);
  });
  for (const Answer answer : {Answer::kDeclareDraw, Answer::kReject, Answer::kWatch,
                              Answer::kReinstate, Answer::kLetStand, Answer::kUphold})
    actions.emplace_back(event::Decide{answer});
  for (const ByColor<bool> sides : {ByColor<bool>{true, false}, {false, true}, {true, true}})
    actions.insert(actions.end(), {event::ReportAbsence{sides}, event::ReportFlag{sides}});
  for (const Color color : kColors) {
    actions.insert(actions.end(), {event::ReportIllegalMove{color},
                                   event::ReportConduct{color, Misconduct::kDevice}});
    for (const Square square : state.position().board().occupied())
      actions.emplace_back(event::ReportTouch{color, {square}});
  }
  using Fault = event::ReportSetup::Fault;
  actions.insert(actions.end(), {event::ClaimFlag{true}, event::ReportSetup{Fault::kBoardReversed},
                                 event::ReportSetup{Fault::kColorsReversed}});
  return actions;
}

// The indexes of those of `actions` that are not refused.
std::string Taken(const GameState& state, const std::vector<Action>& actions,
                  std::optional<Color> player, absl::Time time) {
  MateOracle oracle = QuickOracle();
  std::set<size_t> taken;
  for (const Action& action : actions) {
    if (taken.contains(action.index())) continue;
    const absl::StatusOr<Ruling> ruling = Game(state).Apply(
        {.time = time, .player = player, .action = action, .from_player = player.has_value()},
        oracle);
    if (ruling.ok() && ruling->decision != Decision::kRefused) taken.insert(action.index());
  }
  return absl::StrJoin(taken, " ");
}

}  // namespace

void Laws::Check(const GameState& state, const std::vector<Event>& events,
                 const std::string& script) {
  script_ = script;
  CheckCalls(state, events);
  if (!IsQuiet(state) || state.presence != ByColor<Presence>()) return;
  const std::vector<Move> line = LineFrom(state.position());
  if (line.empty()) return;
  CheckDoors(state, line[0], state.time + absl::Seconds(1));
  if (state.clock && state.clock->FlagTime()) {
    // The last instant at which lag or the margin could save the flag, and the first after it.
    for (const absl::Duration early : {absl::Milliseconds(1), kNoTime})
      CheckDoors(state, line[0], std::max(*state.clock->FlagTime() - early, state.time));
  }
  if (HasPlan(state) || (state.clock && state.clock->FirstFlag())) return;
  CheckWaitingPremove(state, line);
  CheckGoingBack(state, line);
  CheckResuming(state, line);
}

void Laws::CheckActions(const GameState& state, const std::string& script) {
  script_ = script;
  const absl::Time time = state.time + absl::Seconds(1);
  const std::vector<Action> actions = AllWaysToAct(state);
  GameState listed = state;
  if (sabotage_.on_listing) sabotage_.on_listing(listed);
  MateOracle oracle = QuickOracle();
  for (const Color player : kColors) {
    Compare(kActions, Name(player), Taken(state, actions, player, time),
            absl::StrJoin(OpenActions(listed, player, time, oracle), " "));
  }
  Compare(kActions, "the arbiter", Taken(state, AllWaysToRule(state), std::nullopt, time),
          absl::StrJoin(OpenActionsOfArbiter(listed, time, oracle), " "));
}

void Laws::CheckDoors(const GameState& state, Move move, absl::Time time) {
  const Color mover = state.position().side_to_move();
  const std::string text = TextOf(state, move);
  const auto after = [&](std::optional<Color> sender, Action action, const GameState& from) {
    GameState game = from;
    Send(game, {time, sender, std::move(action)});
    if (game.unpressed == mover) Send(game, mover, event::PressClock());
    return game;
  };
  const GameState sent = after(mover, event::MakeMove{text}, state);
  const bool online = !state.rules.over_the_board();
  if (online) {
    Compare(kOneDoor, "premove", SealToken(sent, {}),
            SealToken(after(mover, event::Premove{text}, state), {}));
  }
  // A board completes even a move that ends the game, and takes kings in the centre for a signal.
  const Board seen = state.position().After(move).board();
  if (state.position().chess() != nullptr && BoardAwaitsNextMove(state) &&
      (online || !sent.outcome.over()) && seen.pieces(Role::kKing) - kCentre) {
    Compare(kOneDoor, "board", PlaceAndTimes(sent),
            PlaceAndTimes(after(std::nullopt, event::SeeBoard{seen}, state)));
  }
  // With no draw to claim, no penalty, and no offer in it, a claim that plays its move is that
  // move.
  GameState claiming = state;
  claiming.rules.wrong_claim_plays_move = true;
  claiming.rules.wrong_claim_penalty = {};
  claiming.rules.moves_before_agreement = 1000;
  if (ViewOf(state).claimable_draws.empty())
    Compare(kOneDoor, "claim", PlaceAndTimes(sent),
            PlaceAndTimes(after(mover, event::ClaimDraw{text}, claiming)));
}

void Laws::CheckWaitingPremove(GameState state, const std::vector<Move>& line) {
  if (state.rules.over_the_board() || line.size() < 2) return;
  state.rules.premove_cost = kNoTime;
  const Color second = Opponent(state.position().side_to_move());
  GameState sent = state;
  Play(sent, {line[0], line[1]});
  GameState premoved = state;
  Send(premoved, second, event::Premove{TextOf(state, line[1])});
  GameState shown = premoved;
  Play(premoved, {line[0]});
  Compare(kOneDoor, "a waiting premove", PlaceAndTimes(sent) + Pending(sent),
          PlaceAndTimes(premoved) + Pending(premoved));
  GameState planned = state;
  Send(planned, second, event::MakePlan{{{TextOf(state, line[0]), TextOf(state, line[1])}}});
  Play(planned, {line[0]});
  Compare(kOneDoor, "a plan", PlaceAndTimes(sent) + Pending(sent),
          PlaceAndTimes(planned) + Pending(planned));
  const Board seen = state.position().After(line[0]).After(line[1]).board();
  if (Send(shown, std::nullopt, event::SeeBoard{seen}).reply == line[1] &&
      shown.position() == sent.position())
    Compare(kOneDoor, "a board that shows the premove", PlaceAndTimes(sent) + Pending(sent),
            PlaceAndTimes(shown) + Pending(shown));
}

void Laws::CheckGoingBack(const GameState& state, const std::vector<Move>& line) {
  if (state.takeback_offer || state.press_implied != ByColor<bool>()) return;
  if (state.board_memory && !state.board_memory->is_exact) return;  // It holds presses back.
  const Color mover = state.position().side_to_move();
  const bool online = !state.rules.over_the_board();
  GameState once = state;
  Play(once, line);
  for (const size_t plies : {1, 2}) {
    for (const bool by_takeback : {false, true}) {
      if (plies > line.size() || (by_takeback && !online)) continue;
      GameState twice = state;
      for (size_t i = 0; i < plies; ++i) {
        // A real clock's reading implies the press. It shows what the referee's own would.
        GameState trial = twice;
        Play(trial, {line[i]});
        const Color player = twice.position().side_to_move();
        event::MakeMove move{TextOf(state, line[i])};
        if (!online && trial.clock) move.remaining = trial.clock->remaining(player);
        Send(twice, player, move);
      }
      if (twice.outcome.over()) continue;
      if (Send(twice, mover, event::OfferTakeback()).decision == Decision::kRefused && by_takeback)
        continue;
      Send(twice, Opponent(twice.position().side_to_move()), event::Premove{"a1"});
      if (by_takeback) {
        Send(twice, Opponent(mover), event::AcceptTakeback());
      } else {
        Send(twice, std::nullopt, event::CorrectPosition{state.history.plies()});
      }
      Compare(kGoingBack, "back", PlaceOf(state) + Pending(state), PlaceOf(twice) + Pending(twice));
      Play(twice, line);
      // A draw offer lapses for good.
      if (!state.draw_offer)
        Compare(kGoingBack, "and forward", PlaceOf(once) + Pending(once),
                PlaceOf(twice) + Pending(twice));
      // The arbiter leaves the times alone, so all that can differ is an increment earned twice.
      if (!by_takeback && state.clock && state.clock->place(mover).period->increment == kNoTime &&
          !state.draw_offer)
        Compare(kGoingBack, "the periods' time", PlaceAndTimes(once), PlaceAndTimes(twice));
    }
  }
}

void Laws::CheckResuming(const GameState& state, const std::vector<Move>& line) {
  // PGN holds no offer, no time past zero, and no position that is set up after a move.
  const std::vector<Jump>& jumps = state.history.jumps;
  if (state.draw_offer || (!jumps.empty() && jumps.back().ply > 0)) return;
  std::string pgn = ToPgn(state);
  if (sabotage_.on_export) sabotage_.on_export(pgn);
  absl::StatusOr<GameInProgress> read = ReadGameInProgress(pgn, {}, 10'000);
  Compare(kResuming, "reading", "OK", read.status().ToString());
  if (!read.ok()) return;
  GameOptions options{.rules = state.rules,
                      .position = read->start,
                      .time = state.time,
                      .resume = read->resumption};
  if (state.clock) {
    options.time_control = state.clock->control();
    options.time_control.periods = read->time_control->periods;
    for (const Color color : kColors) {
      if (state.clock->remaining(color) == kNoTime) return;
      // Unless the PGN has a tag for them, the times are the caller's to give.
      if (!options.resume->remaining[color])
        options.resume->remaining[color] = state.clock->remaining(color);
    }
  }
  MateOracle oracle = QuickOracle();
  GameState resumed = Game::Start(options, oracle).state();
  GameState kept = state;
  for (const Move move : line) {
    Play(kept, {move});
    Play(resumed, {move});
    Compare(kResuming, "playing on", PlaceAndTimes(kept), PlaceAndTimes(resumed));
  }
}

// Between calls a game is its token, and within one it stays in memory.
void Laws::CheckCalls(const GameState& state, const std::vector<Event>& events) {
  absl::StatusOr<GameState> opened = OpenToken(SealToken(state, {}), {});
  Compare(kManyCalls, "opening", "OK", opened.status().ToString());
  if (!opened.ok()) return;
  if (sabotage_.on_opening) sabotage_.on_opening(*opened);
  for (const Event& event : events) {
    GameState together = state;
    GameState singly = *opened;
    Compare(kManyCalls, "the ruling", Send(together, event).message, Send(singly, event).message);
    Compare(kManyCalls, "the token", SealToken(together, {}), SealToken(singly, {}));
  }
}

Ruling Laws::Send(GameState& state, const Event& event) const {
  MateOracle oracle = QuickOracle();
  Game game(state);
  const Ruling ruling = game.Apply(event, oracle).value();
  const GameState before = std::exchange(state, game.state());
  if (sabotage_.after_event) sabotage_.after_event(before, event, state);
  return ruling;
}

Ruling Laws::Send(GameState& state, std::optional<Color> sender, Action action) const {
  return Send(state, {state.time, sender, std::move(action)});
}

void Laws::Play(GameState& state, const std::vector<Move>& line) const {
  for (const Move move : line) {
    if (state.outcome.over()) return;
    const Color mover = state.position().side_to_move();
    Send(state, mover, event::MakeMove{TextOf(state, move)});
    if (state.unpressed == mover) Send(state, mover, event::PressClock());
  }
}

// What a turn leaves waiting, some of which shows only in the answer to a press.
std::string Laws::Pending(const GameState& state) const {
  std::string text =
      absl::StrCat(HasPlan(state) ? ", a premove" : "", state.takeback_offer ? ", a takeback" : "");
  if (!state.rules.over_the_board()) return text;
  for (const Color color : kColors) {
    GameState trial = state;
    absl::StrAppend(&text, ", ", Send(trial, color, event::PressClock()).message);
  }
  return text;
}

void Laws::Compare(const char* law, std::string_view routes, const std::string& one,
                   const std::string& other) {
  ++comparisons_[law];
  if (one != other)
    faults_.try_emplace(law, absl::StrCat(script_, "\n", routes, ":\n", absl::CHexEscape(one), "\n",
                                          absl::CHexEscape(other)));
}

}  // namespace arbiter
