#include "tests/support/random_events.h"

#include <array>

#include "core/board/legal_moves.h"
#include "core/clock/time_control_text.h"
#include "core/notation/fen.h"
#include "core/notation/move_writer.h"
#include "core/variants/variant_rules.h"

namespace arbiter {
namespace {

constexpr std::array kFens = {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                              "r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R w KQkq d6",
                              "6k1/5ppp/8/8/8/8/5PPP/R3K3 w Q - 96 60",
                              "8/8/3k4/7p/8/2N5/8/4K3 b - -"};
constexpr std::array kControls = {"-",        "60",   "5+1",  "7200", "2/20:2/10:30",
                                  "3/600+30", "30d2", "30b2", "100",  "*20"};

class Dice {
 public:
  explicit Dice(std::mt19937& random) : random_(random) {}

  int Below(size_t bound) { return static_cast<int>(random_() % bound); }
  bool OneIn(int odds) { return Below(odds) == 0; }
  template <typename Enum>
  Enum UpTo(Enum last) {
    return static_cast<Enum>(Below(static_cast<size_t>(last) + 1));
  }
  Square Occupied(SquareSet squares) {
    for (int skip = Below(squares.size()); skip > 0; --skip) ++squares;
    return squares.first();
  }

 private:
  std::mt19937& random_;
};

std::string MoveText(const Situation& position, Dice& dice) {
  const MoveList moves = LegalMoves(position);
  if (!moves.empty() && !dice.OneIn(6))
    return ToUci(moves[dice.Below(moves.size())], position.variant())
        .substr(0, dice.OneIn(4) ? 4 : 5);
  if (dice.OneIn(6)) return dice.OneIn(2) ? "O-O" : "O-O-O";
  const SquareSet own = position.board().pieces(position.side_to_move());
  const Square from = own ? dice.Occupied(own) : Square();
  return from.name() + Square(dice.Below(64)).name() + (dice.OneIn(9) ? "k" : "");
}

// They are mostly legal.
std::vector<std::string> SixPlies(Situation position, Dice& dice) {
  std::vector<std::string> line;
  while (line.size() < 6) {
    line.push_back(MoveText(position, dice));
    const std::optional<Attempt> attempt = ReadMove(position, line.back());
    if (const std::optional<Move> move = attempt ? Resolve(position, *attempt) : std::nullopt)
      position.Play(*move);
  }
  return line;
}

// The board after a move or two, perhaps with a piece lifted or misplaced.
Board SeenBoard(Situation position, Dice& dice) {
  for (int plies = dice.Below(3); plies > 0 && HasLegalMove(position); --plies) {
    const MoveList moves = LegalMoves(position);
    position.Play(moves[dice.Below(moves.size())]);
  }
  Board board = position.board();
  if (dice.OneIn(4)) board.Clear(dice.Occupied(board.occupied()));
  if (dice.OneIn(6)) board.Carry(dice.Occupied(board.occupied()), Square(dice.Below(64)));
  return board;
}

Action OtherAction(const GameState& state, Dice& dice) {
  const Situation& position = state.position();
  const Square square = dice.Occupied(position.board().occupied());
  const absl::Duration amount = absl::Seconds(dice.Below(90));
  const std::vector<std::string> line = SixPlies(position, dice);
  const std::array<Action, 50> actions = {
      event::Tick(), event::PressClock{dice.OneIn(2)}, event::Touch{square}, event::Touch{square},
      event::Adjust{square}, event::RetractMove(), event::ClaimTouchMove(),
      event::ClaimIllegalMove(), event::ClaimIllegalMove(), event::OfferDraw(), event::AcceptDraw(),
      event::DeclineDraw(), event::ClaimDraw{dice.OneIn(2) ? MoveText(position, dice) : ""},
      event::ClaimQuickplayDraw(), event::RequestIncrement(), event::ClaimFlag{dice.OneIn(2)},
      event::OfferTakeback(), event::AcceptTakeback(), event::DeclineTakeback(),
      event::GiveTime{amount},
      event::StopClocks{dice.UpTo(event::StopClocks::Purpose::kFetchPiece)}, event::ResumeClocks(),
      event::ResumeClocks(), event::Decide{static_cast<Answer>(1 + dice.Below(6))},
      event::ReportSpectator(), event::CorrectClock{{{amount, std::nullopt}}},
      event::CorrectPosition{dice.Below(state.history.plies() + 2)},
      event::CorrectPosition{Situation::Parse(kFens[dice.Below(kFens.size())], position.variant())
                                 .value_or(state.history.start)},
      event::Reopen(), event::Berserk(), event::Premove{Square(dice.Below(64)).name()},
      event::Premove{dice.OneIn(2) ? "Nf6" : ""}, event::SeeBoard{SeenBoard(position, dice)},
      event::SeeBoard{.placement = SeenBoard(position, dice), .assume = true},
      event::ReportTouch{dice.UpTo(Color::kBlack), {square}},
      event::ReportIllegalMove{dice.UpTo(Color::kBlack), MoveText(position, dice)},
      event::Disconnect(), event::Disconnect(), event::Reconnect(),
      event::ClaimAbandonment{dice.OneIn(3)},
      event::Premove{.text = line[1], .then = {line[3], line[5]}},
      event::MakePlan{{line, {MoveText(position, dice), line[1]}}},
      // These often end the game.
      event::ReportConduct{dice.UpTo(Color::kBlack), dice.UpTo(Misconduct::kAnalysisBoard),
                           dice.UpTo(Penalty::kBothLose), amount, dice.UpTo(Score::kNothing)},
      event::ReportSetup{dice.UpTo(event::ReportSetup::Fault::kColorsReversed)},
      event::ReportAbsence{{{dice.OneIn(2), true}}}, event::Resign(), event::Abort(),
      event::Abandon(), event::ReportFlag{{{dice.OneIn(2), true}}},
      event::DeclareResult{static_cast<Result>(2 + dice.Below(7)), "Adjudicated"}};
  return actions[dice.Below(actions.size() - (dice.OneIn(6) ? 0 : 8))];
}

}  // namespace

GameOptions RandomGameOptions(std::mt19937& random) {
  Dice dice(random);
  GameOptions options{
      .rules = NamedRulesets()[dice.Below(NamedRulesets().size())].rules,
      .time_control =
          TimeControl::ForBoth(*ParsePgnTimeControl(kControls[dice.Below(kControls.size())])),
      .position = *ParseFen(kFens[dice.Below(kFens.size())], dice.UpTo(Variant::kChess960)),
      .time = absl::FromUnixSeconds(1'800'000'000),
      .start_clocks_after_first_moves = dice.OneIn(4)};
  options.time_control.lag.per_move = absl::Milliseconds(dice.Below(500));
  if (!options.rules.over_the_board() && dice.OneIn(3))
    options.position =
        Situation::Start(AllVariants()[dice.Below(AllVariants().size())]->facts().variant);
  if (dice.OneIn(3)) {
    options.time_control.lag.saves_flag = dice.OneIn(2);
    options.time_control.lag.quota_gain = absl::Milliseconds(300 * dice.Below(2));
    options.time_control.margin = absl::Milliseconds(700 * dice.Below(2));
    options.first_move_time = absl::Seconds(5 * dice.Below(2));
    options.time_control.add_period_at_zero =
        options.time_control.timed() &&
        !options.time_control.periods[Color::kWhite].back().per_move && dice.OneIn(2);
    if (dice.OneIn(3)) options.rules.draw_odds = Color::kBlack;
    if (dice.OneIn(2))
      options.resume = {.plies = {{LegalMoves(options.position)[0]}},
                        .remaining = {{absl::Seconds(9)}}};
  }
  if (!options.rules.over_the_board() && dice.OneIn(2)) {
    options.terms.reorder_window = absl::Seconds(dice.Below(3));
    options.terms.reconnect_time = absl::Seconds(dice.Below(9));
    if (dice.OneIn(3)) options.terms.Forbid(Action(event::OfferTakeback()).index());
  }
  return options;
}

Event RandomEvent(const GameState& state, std::mt19937& random) {
  Dice dice(random);
  Event event{.time = state.latest() + absl::Nanoseconds(dice.Below(2'000'000'000)),
              .player = state.position().side_to_move()};
  if (state.unpressed && !dice.OneIn(3)) {
    event.player = state.unpressed;
    event.action = event::PressClock();
  } else if (!dice.OneIn(3)) {
    event.action = event::MakeMove{.text = MoveText(state.position(), dice),
                                   .lag = absl::Milliseconds(dice.Below(900)),
                                   .two_hands = dice.OneIn(30),
                                   .comment = dice.OneIn(40) ? "{+0.3/12} [%eval 0.3]" : "",
                                   .remaining = state.clock && dice.OneIn(40)
                                                    ? std::optional(absl::Seconds(dice.Below(90)))
                                                    : std::nullopt};
    if (dice.OneIn(10)) event.player = dice.UpTo(Color::kBlack);
  } else {
    event.action = OtherAction(state, dice);
    event.player = dice.UpTo(Color::kBlack);
    const Actor actor = ScopeOf(event.action).actor;
    if (actor == Actor::kArbiter || (actor == Actor::kEither && dice.OneIn(2)))
      event.player.reset();
  }
  if (dice.OneIn(3)) event.time -= state.terms.reorder_window;
  event.only_if_ongoing = dice.OneIn(10);
  event.from_player = event.player && dice.OneIn(4);
  return event;
}

}  // namespace arbiter
