#include <cstdlib>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/board/legal_moves.h"
#include "core/clock/time_control_text.h"
#include "core/game/state/referrals.h"
#include "core/game/view.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "gmock/gmock.h"
#include "tests/referee/laws.h"
#include "tests/support/random_events.h"
#include "tests/support/support.h"
#include "tests/support/watched_game.h"

namespace arbiter {
namespace {

// A position in which something can go wrong, and the moves, legal or not, that make it so.
struct Scene {
  const char* control;
  const char* fen;
  const char* played;
  const char* moves;
  Variant variant = Variant::kStandard;
  int lag_millis = 0;  // Forgiven on each move, before the flag is judged.
  int margin_millis = 0;
};

constexpr Scene kScenes[] = {
    {"180+2", "", "", "e2e4 e7e5 g1f3 e2e5"},
    {"60", "6k1/5ppp/8/8/8/8/P7/R3K3 w", "", "a1a8 a2a3 g8h8"},  // Mate by an illegal move.
    {"5400", "6k1/5ppp/8/8/8/8/8/R3K3 w", "",
     "a1a8 a1a2 g8h8"},  // Mate, perhaps against touch-move.
    {"900+10", "4k3/8/8/8/7b/8/8/R3K3 w - -", "", "a1a8 e8e7 h4g3 e1e2"},  // Both kings in check.
    {"5400", "4k3/8/8/8/7b/8/8/R3K3 w - -", "", "a1a8 a1e8 e8e7"},   // The same, or a king taken.
    {"300+2", "4k3/P7/8/8/8/8/7r/4K3 w", "", "a7a8 a7a8n e8e7"},     // An unreplaced pawn.
    {"5400", "7k/P5pp/8/8/8/8/8/4K3 w", "", "a7a8 e1e2 h8g8"},       // One that mates as a queen.
    {"900", "4k3/8/8/8/8/8/7P/R3K3 w", "", "h2h1 e8e7 a1a2 h1h2"},   // A pawn on its first rank.
    {"300+2", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "f6g8 e2e4 a7a6"},  // A third occurrence.
    {"900", "7k/7p/8/8/8/8/P7/KR6 w - - 99 80", "", "b1b2 a2a3 h8g8"},  // Fifty moves.
    {"100", "4k3/8/8/8/8/8/3p4/2B1K3 w", "", "c1d2 c1c2 e1d1 e8e7"},  // The last pawn can be taken.
    {"700", "7k/5K2/8/6Q1/8/8/8/8 w", "", "g5g6 g5g7 g5f7 h8h7"},     // Stalemate; a lone king.
    {"-", "6k1/5ppp/8/8/8/8/P7/R3K3 w", "", "a1a8 a2a3 g8h8"},
    // Mate in one, with lag or a margin to argue about.
    {"180", "", "e4 f6 d4 g5", "d1h5 a2a3 a7a6", Variant::kStandard, 900},
    {"60+1", "6k1/5ppp/8/8/8/8/P7/R3K3 w", "", "a1d1 a2a3 g8h8", Variant::kStandard, 400, 300},
    // A move before the control. The first period is the longer, then the shorter, then it repeats.
    {"2/100:10", "", "e4 e5", "g1f3 e4e6 b8c6"},
    {"2/3:600", "", "e4 e5", "g1f3 e4e6 b8c6"},
    {"1/20+2", "r3k3/7p/8/8/8/8/P7/4K2R w - - 0 30", "", "a2a3 a2a5 h7h6"},
    {"60+1", "", "Nf3 a6 Ne5 a5", "e5d7 e5g4 a5a4", Variant::kAtomic,
     400},  // A king can be blown up.
    {"2/30:60", "", "e4 d5 exd5 Qxd5", "b1c3 a2a3 d5a5", Variant::kCrazyhouse},
};

// Nothing if these rules cannot play the scene.
std::optional<WatchedGame> Staged(const Scene& scene, const Ruleset& rules, Faults& faults) {
  GameOptions options{
      .rules = rules,
      .time_control = TimeControl::ForBoth(*ParsePgnTimeControl(scene.control)),
      .position = *Situation::Parse(*scene.fen == 0 ? "startpos" : scene.fen, scene.variant)};
  options.time_control.lag = {.per_move = absl::Milliseconds(scene.lag_millis),
                              .saves_flag = scene.lag_millis > 0};
  options.time_control.margin = absl::Milliseconds(scene.margin_millis);
  if (!rules.over_the_board()) options.terms.reconnect_time = absl::Seconds(2);
  if (scene.lag_millis > 0) options.terms.Forbid(Action(event::OfferDraw()).index());
  if (!CheckPlayable(rules, options.position).ok()) return std::nullopt;
  WatchedGame game(options, faults);
  for (const std::string_view text : absl::StrSplit(scene.played, ' ', absl::SkipEmpty())) {
    const Color mover = game.state().position().side_to_move();
    const Situation& position = game.state().position();
    const std::optional<Move> move = Resolve(position, *ReadMove(position, text));
    game.Apply({game.state().time, mover,
                event::MakeMove{move ? ToUci(*move, position.variant()) : std::string(text)}});
    if (game.owes_press(mover)) game.Apply({game.state().time, mover, event::PressClock()});
  }
  return game;
}

std::vector<Event> EventsAt(const GameState& state, const Scene& scene) {
  const absl::Time now = state.time + absl::Seconds(1);
  const Situation& position = state.position();
  const Color mover = position.side_to_move();
  std::vector<Event> events;
  for (const std::string_view text : absl::StrSplit(scene.moves, ' ')) {
    // Whoever has a piece there, or else whoever has just moved one away.
    const std::optional<Piece> piece = position.board().PieceAt(*Square::Parse(text.substr(0, 2)));
    events.push_back(
        {now, piece ? piece->color : Opponent(mover), event::MakeMove{std::string(text)}});
  }
  const MoveList legal = LegalMoves(position);
  if (!legal.empty()) {
    const std::string text = ToUci(legal[0], position.variant());
    events.push_back({now, mover, event::MakeMove{.text = text, .two_hands = true}});
    events.push_back({now, mover, event::ClaimDraw{text}});
  }
  events.push_back({now, mover, event::Touch{position.board().king(mover)}});
  for (const Color color : kColors) {
    for (const Action& action : std::initializer_list<Action>{
             event::PressClock(), event::RetractMove(), event::ClaimTouchMove(),
             event::ClaimIllegalMove(), event::ClaimFlag{true}, event::Resign(),
             event::AcceptDraw(), event::AcceptTakeback()})
      events.push_back({now, color, action});
  }
  for (const Action& action : std::initializer_list<Action>{
           event::ClaimQuickplayDraw(), event::ReportSetup(), event::GiveTime{absl::Seconds(15)},
           event::StopClocks{event::StopClocks::Purpose::kFetchArbiter}})
    events.push_back({now, mover, action});
  events.push_back({now, Opponent(mover), event::OfferTakeback()});
  events.push_back({now, Opponent(mover), event::OfferDraw()});
  events.push_back({now, std::nullopt, event::ResumeClocks()});
  events.push_back(
      {now, std::nullopt,
       event::ReportConduct{mover, Misconduct::kNotes, Penalty::kReduceTime, absl::Seconds(20)}});
  if (state.history.plies() > 0)
    events.push_back({now, std::nullopt, event::CorrectPosition{state.history.plies() - 1}});
  if (const std::optional<Referral> referral = PendingReferral(state)) {
    for (const Answer answer : referral->answers)
      events.push_back({now, std::nullopt, event::Decide{answer}});
  }
  if (state.clock && state.clock->FlagTime())
    events.push_back({*state.clock->FlagTime(), std::nullopt, event::Tick()});
  return events;
}

// What a site's operator, an electronic board and a late arbiter add.
std::vector<Event> HandoversAt(const GameState& state, const Scene& scene) {
  const absl::Time now = state.time + absl::Seconds(1);
  const Situation& position = state.position();
  const Color mover = position.side_to_move();
  std::vector<Event> events;
  const auto add = [&](std::optional<Color> sender, std::initializer_list<Action> actions) {
    for (const Action& action : actions) events.push_back({now, sender, action});
  };
  add(std::nullopt,
      {event::Reopen(), event::DeclareResult{Result::kDraw, "Adjudicated"}, event::ResumeClocks()});
  if (!state.outcome.over()) {
    const std::vector<std::string> words = absl::StrSplit(scene.moves, ' ');
    const std::string& first = words[0];
    add(mover, {event::MakeMove{.text = first, .remaining = absl::Seconds(50)}, event::Resign()});
    if (state.rules.over_the_board()) {
      add(Opponent(mover), {event::PressClock()});
      add(std::nullopt,
          {event::ReportTouch{Opponent(mover), {position.board().king(Opponent(mover))}},
           event::ReportIllegalMove{mover, first}, event::ReportFlag{{{true, false}}}});
    } else {
      add(mover, {event::Berserk(), event::AcceptTakeback()});
      add(Opponent(mover), {event::OfferTakeback(), event::Premove{words[words.size() - 2]},
                            event::Premove{words.back()}});
    }
    if (state.clock && state.clock->FlagTime()) {
      const absl::Time last_chance =
          std::max(*state.clock->FlagTime() - absl::Milliseconds(1), state.time);
      events.push_back({*state.clock->FlagTime(), mover, event::MakeMove{first}});
      if (scene.lag_millis > 0) {
        events.push_back(
            {last_chance, mover, event::MakeMove{.text = first, .lag = absl::Seconds(1)}});
        events.push_back({last_chance, mover, event::Premove{first}});
      }
    }
    if (state.clock && CountsMoves(state.clock->control().periods[mover])) {
      Setup renumbered = position.setup();
      renumbered.fullmove_number = renumbered.fullmove_number == 2 ? 3 : 2;
      if (const absl::StatusOr<Situation> set_up = Situation::Create(renumbered, position.extras());
          set_up.ok())
        add(std::nullopt, {event::CorrectPosition{*set_up}});
      add(std::nullopt, {event::CorrectPosition{std::max(state.history.plies() - 1, 0)},
                         event::CorrectClock{{{absl::Seconds(700), std::nullopt}}}});
    }
  }
  History history = state.history;
  for (const Situation& from : std::initializer_list<Situation>{
           position, history.PlaceAt(std::max(history.plies() - 1, 0)).position}) {
    const MoveList legal = LegalMoves(from);
    if (legal.empty()) continue;
    const Situation next = from.After(legal[from == position ? 0 : legal.size() - 1]);
    add(std::nullopt, {event::SeeBoard{next.board()}});
    if (from == position && HasLegalMove(next))
      add(std::nullopt, {event::SeeBoard{next.After(LegalMoves(next)[0]).board()}});
  }
  return events;
}

// What a site's players and its timers add.
std::vector<Event> SiteEventsAt(const GameState& state, const Scene& scene) {
  if (state.rules.over_the_board()) return {};
  const absl::Time now = state.time + absl::Seconds(1);
  const Color mover = state.position().side_to_move();
  const std::vector<std::string> words = absl::StrSplit(scene.moves, ' ');
  std::vector<Event> events = {
      {.time = now, .action = event::DeclareResult{Result::kDraw}, .only_if_ongoing = true},
      {now, std::nullopt, state.stopped ? Action(event::ResumeClocks()) : event::StopClocks()},
      {now + absl::Seconds(2), std::nullopt, event::Tick()},
      {now, mover, event::Disconnect()},
      {now, Opponent(mover), event::Disconnect()},
      {now, mover, event::Reconnect()}};
  if (const std::optional<absl::Time> due = ViewOf(state).flag_time)
    events.push_back({*due, std::nullopt, event::Tick()});
  const auto say = [&](Color player, std::initializer_list<Action> actions) {
    for (const Action& action : actions)
      events.push_back({.time = now, .player = player, .action = action, .from_player = true});
  };
  say(mover, {event::MakeMove{words[1]}, event::ClaimAbandonment(), event::Disconnect(),
              event::DeclareResult{WinFor(mover)}});
  say(Opponent(mover), {event::ClaimAbandonment{true}, event::OfferDraw()});
  // Four plies, for both players to queue or plan.
  std::vector<std::string> line;
  for (Situation position = state.position(); line.size() < 4 && HasLegalMove(position);) {
    const Move move = LegalMoves(position)[0];
    line.push_back(ToUci(move, position.variant()));
    position.Play(move);
  }
  if (line.size() < 4) return events;
  say(mover, {event::Premove{.text = line[0], .then = {line[2]}}});
  say(Opponent(mover),
      {event::Premove{.text = line[1], .then = {line[3]}}, event::MakePlan{{line}}});
  return events;
}

using Choices = std::vector<Event> (*)(const GameState&, const Scene&);

// Returns how many events it tried. The laws cost many events each, so they stop short of the end.
int64_t Explore(const WatchedGame& game, const Scene& scene, Choices choices, int depth, Laws& laws,
                int done = 0) {
  if (done == depth || (game.state().outcome.over() && choices == EventsAt)) return 0;
  game.CheckPgn();
  const std::vector<Event> events = choices(game.state(), scene);
  if (done < 2 || (done == 2 && choices == SiteEventsAt))
    laws.CheckActions(game.state(), game.script());
  if (done + 1 < depth)
    laws.Check(game.state(), done < 2 ? events : std::vector<Event>(), game.script());
  int64_t tried = 0;
  for (const Event& event : events) {
    WatchedGame next = game;
    tried += 1 + (next.Apply(event) ? Explore(next, scene, choices, depth, laws, done + 1) : 0);
  }
  return tried;
}

// Explores every scene under every ruleset, and returns what it found broken.
Faults ExploreAll(int depth, const Sabotage& sabotage = {}) {
  Faults faults;
  Laws laws(faults, sabotage);
  int64_t tried = 0;
  for (const NamedRuleset& named : NamedRulesets()) {
    for (const Scene& scene : kScenes) {
      const std::optional<WatchedGame> game = Staged(scene, named.rules, faults);
      for (const Choices choices : {EventsAt, HandoversAt, SiteEventsAt})
        tried += game ? Explore(*game, scene, choices, depth, laws) : 0;
    }
  }
  testing::Test::RecordProperty("events", tried);
  for (const char* law : {kOneDoor, kGoingBack, kResuming, kManyCalls, kActions})
    EXPECT_TRUE(laws.comparisons().contains(law)) << "never tried: " << law;
  return faults;
}

int Depth() {
  const char* depth = std::getenv("ARBITER_EXPLORE_DEPTH");
  return depth == nullptr ? 4 : std::stoi(depth);
}

void Report(const Faults& faults) {
  for (const auto& [check, script] : faults)
    ADD_FAILURE() << "Broken: " << check << "\n  " << script;
}

TEST(ExploreTest, EverySequenceOfAFewEventsKeepsTheInvariantsAndTheLaws) {
  Report(ExploreAll(Depth()));
}

TEST(ExploreTest, SoDoLongRandomGames) {
  Faults faults;
  Laws laws(faults);
  std::mt19937 random(12);
  for (int round = 0; round < 400 * Depth() * Depth(); ++round) {
    const Scene& scene = kScenes[random() % std::size(kScenes)];
    Ruleset rules = NamedRulesets()[random() % NamedRulesets().size()].rules;
    if (round % 8 == 0) rules.draw_odds = Color::kBlack;
    std::optional<WatchedGame> staged = Staged(scene, rules, faults);
    if (!staged) continue;
    WatchedGame& game = *staged;
    for (int i = 0; i < 80 && (!game.state().outcome.over() || random() % 4 != 0); ++i) {
      const bool over = game.state().outcome.over();
      const std::vector<Event> telling =
          (over || random() % 3 == 0 ? HandoversAt : EventsAt)(game.state(), scene);
      const Event& event = over || random() % 4 == 0 ? telling[random() % telling.size()]
                                                     : RandomEvent(game.state(), random);
      if (i % 8 == round % 8) laws.Check(game.state(), {event}, game.script());
      if (i == round % 40) laws.CheckActions(game.state(), game.script());
      if (!std::holds_alternative<event::Resign>(event.action) || i > 40) game.Apply(event);
    }
    game.CheckPgn();
  }
  Report(faults);
}

TEST(ExploreTest, PressesMayInterleaveWithRepliesInAnyOrder) {
  Faults faults;
  std::mt19937 random(13);
  for (int round = 0; round < 100 * Depth(); ++round) {
    WatchedGame game =
        *Staged(kScenes[0], *FindRuleset(std::array{"club", "fide", "uschess"}[round % 3]), faults);
    for (int i = 0; i < 60 && !game.state().outcome.over(); ++i) {
      const absl::Time now = game.state().time + absl::Milliseconds(random() % 3000);
      const Color color = kColors[random() % 2];
      const Situation& position = game.state().position();
      if (game.owes_press(color) && random() % 2 == 0) {
        game.Apply({now, color, event::PressClock()});
      } else if (color == position.side_to_move()) {
        game.Apply({now, color,
                    event::MakeMove{
                        ToUci(RandomLine(*position.chess(), 1, random)[0], position.variant())}});
      }
    }
    game.CheckPgn();
  }
  Report(faults);
}

// Each law is shown to notice the kind of fault that it is there for.

void ExpectBroken(const char* law, const Sabotage& sabotage) {
  EXPECT_TRUE(ExploreAll(2, sabotage).contains(law));
}

TEST(LawsTest, APremoveThatSkipsTheClockIsNoticed) {
  ExpectBroken(kOneDoor,
               {.after_event = [](const GameState& before, const Event& event, GameState& after) {
                 const auto* premove = std::get_if<event::Premove>(&event.action);
                 if (premove == nullptr || after.outcome.termination != Termination::kTimeout)
                   return;
                 MateOracle oracle;
                 Game in_time(before);
                 if (in_time.Apply({before.time, event.player, *premove}, oracle)->move)
                   after = in_time.state();
               }});
}

TEST(LawsTest, APressThatOutlivesItsMoveIsNoticed) {
  ExpectBroken(kGoingBack, {.after_event = [](const GameState& before, const Event& /*event*/,
                                              GameState& after) {
                 if (after.history.plies() < before.history.plies())
                   after.press_implied = before.press_implied;
               }});
}

TEST(LawsTest, APeriodThatIsPaidTwiceIsNoticed) {
  ExpectBroken(kGoingBack, {.after_event = [](const GameState& before, const Event& /*event*/,
                                              GameState& after) {
                 if (!after.clock || after.history.plies() >= before.history.plies()) return;
                 for (const Color color : kColors)
                   after.clock->SetRemaining(color, before.clock->remaining(color));
               }});
}

TEST(LawsTest, AnExportThatLosesTheCountOfMovesIsNoticed) {
  ExpectBroken(kResuming, {.on_export = [](std::string& pgn) {
                 absl::StrReplaceAll({{"[TimeControl \"2/", "[TimeControl \"3/"}}, &pgn);
               }});
}

TEST(LawsTest, AListThatOffersAForbiddenActionIsNoticed) {
  ExpectBroken(kActions, {.on_listing = [](GameState& state) { state.terms.forbidden = 0; }});
}

TEST(LawsTest, StateThatATokenLosesIsNoticed) {
  ExpectBroken(kManyCalls,
               {.on_opening = [](GameState& state) { state.history.line.Jump(state.position()); }});
}

}  // namespace
}  // namespace arbiter
