#include "core/game/record.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/game/breaches.h"
#include "core/game/game.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A move that is taken back has not made the time control. Where the side has since used some of
// the new period's time, that stays credited, and is not given again.
void UncountMoves(Clock& clock, Color color, int moves) {
  const Periods& periods = clock.control().periods[color];
  const PeriodPlace reached = clock.place(color);
  const bool one_period_back = PlaceAfter(periods, moves).ordinal + 1 == reached.ordinal &&
                               clock.state().sides[color].credited_period == reached.ordinal;
  if (one_period_back && !reached.period->per_move &&
      clock.remaining(color) > reached.period->time) {
    clock.Rewind(color, moves, clock.remaining(color) - reached.period->time);
  } else {
    clock.SetMoves(color, moves);
  }
}

// Drops what was pending for the position just left.
void LeavePosition(GameState& state) {
  state.touched.clear();
  state.unpressed = state.takeback_offer = std::nullopt;
  state.late_press = false;
  state.premove.reset();
  state.revisable_plies = 0;
  state.glimpsed.reset();
  state.first_move_left = state.first_move_time;
  if (!state.clock) return;
  for (const Color color : kColors)
    UncountMoves(*state.clock, color, state.history.moves_by(color));
}

bool MustWithdrawLastMove(Hearing& hearing, std::optional<Color> loser) {
  const GameState& state = hearing.state;
  const std::vector<Jump>& jumps = state.history.jumps;
  const Irregularity* breach = IrregularMove(state);
  if (breach == nullptr && jumps.empty()) return false;
  if (state.position().IsIllegal())
    return !jumps.empty() && (jumps.back().by_illegal_move || jumps.back().ply < hearing.plies());
  if (breach == nullptr) return false;
  if (breach->kind == Irregularity::Kind::kIllegalMove ||
      breach->kind == Irregularity::Kind::kKingTaken)
    return true;
  // The move is legal in itself. It stays, unless its maker would gain by it or it would end the
  // game.
  return (breach->kind == Irregularity::Kind::kTouchMove && breach->offender == loser) ||
         BoardEnding(hearing.line(), hearing.rules(), hearing.oracle) != Termination::kNone;
}

}  // namespace

void Remember(Hearing& hearing, Incident incident) {
  std::vector<Incident>& incidents = hearing.state.incidents;
  if (incidents.size() >= kMostIncidents) {
    const auto gift = std::ranges::find(incidents, Incident::Kind::kGift, &Incident::kind);
    incidents.erase(gift == incidents.end() ? incidents.begin() : gift);
  }
  incident.ply = hearing.plies();
  incident.time = hearing.state.time;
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

void OpenBreach(Hearing& hearing, Irregularity::Kind kind) {
  std::vector<Irregularity>& open = hearing.state.irregularities;
  if (open.empty() || open.back().kind != kind || open.back().ply != hearing.plies())
    open.push_back({kind, hearing.player(), hearing.plies(), hearing.state.touched});
}

bool HasRoomForIrregularity(const GameState& state) {
  return state.irregularities.size() + state.history.jumps.size() < Game::kMostIrregularities;
}

Ruling RefuseForWantOfRoom(const Hearing& hearing) {
  return hearing.Refuse(RulingCode::kTooManyIrregularities, articles::kCorrection,
                        words::kTooManyIrregularities(Game::kMostIrregularities));
}

void BeginTouching(GameState& state) {
  if (state.draw_offer != state.position().side_to_move()) state.draw_offer.reset();
  std::erase_if(state.irregularities, [](const Irregularity& breach) {
    return breach.kind == Irregularity::Kind::kTouchMove;
  });
}

void AddTouch(GameState& state, Square square) {
  state.revisable_plies = 0;
  if (std::ranges::find(state.touched, square) == state.touched.end())
    state.touched.push_back(square);
}

Situation WithPawnQueened(const GameState& state) {
  if (!AwaitsPiece(state)) return state.position();
  Setup setup = state.position().setup();
  setup.board.Put({Opponent(setup.side_to_move), Role::kQueen},
                  state.history.line.moves().back().to());
  return *Position::CreateIrregular(setup);
}

void QueenPawn(GameState& state) {
  if (!AwaitsPiece(state)) return;
  state.history.jumps.back().position = WithPawnQueened(state);
  state.history.line.Jump(state.history.jumps.back().position);
}

void GoBackTo(GameState& state, int ply) {
  const bool press_still_owed = state.late_press && ply + 1 == state.history.plies();
  state.history.RewindTo(ply);
  ply = state.history.plies();
  std::erase_if(state.irregularities, [ply](const Irregularity& breach) {
    return breach.ply > ply ||
           (breach.ply == ply && breach.kind != Irregularity::Kind::kPressWithoutMove);
  });
  for (Incident& incident : state.incidents) incident.ply = std::min(incident.ply, ply);
  LeavePosition(state);
  if (press_still_owed) state.unpressed = Opponent(state.position().side_to_move());
}

void SetUp(GameState& state, const Situation& position) {
  state.history.SetUp(position);
  state.irregularities.clear();
  LeavePosition(state);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): going back erases the original.
void Reinstate(GameState& state, Irregularity breach) {
  GoBackTo(state, breach.ply);
  state.touched = std::move(breach.touched);
}

std::string SquaresOfPly(const GameState& state, int ply) {
  const Move move = state.history.line.moves()[ply - 1];
  return absl::StrCat(move.from().name(), "-", move.to().name());
}

Ruling EndOffTheBoard(Hearing& hearing, std::optional<Color> loser,
                      absl::FunctionRef<Outcome()> judge) {
  GameState& state = hearing.state;
  Wording withdrawn;
  while (hearing.plies() > 0 && MustWithdrawLastMove(hearing, loser)) {
    const Incident incident{.kind = Incident::Kind::kMoveWithdrawn,
                            .player = Opponent(state.position().side_to_move()),
                            .text = SquaresOfPly(state, hearing.plies())};
    GoBackTo(state, hearing.plies() - 1);
    Remember(hearing, incident);
    withdrawn += WordsFor(incident);
  }
  state.outcome = judge();
  state.revisable_plies = 0;
  if (loser) hearing.facts.player = loser;
  Ruling ruling = hearing.Announce();
  ruling.wording += withdrawn;
  return ruling;
}

Ruling EndOffTheBoard(Hearing& hearing, Result result, Termination termination,
                      const Article& article, const Wording& wording) {
  return EndOffTheBoard(hearing, std::nullopt, [&] {
    return MakeOutcome(result, termination, hearing.rules().Cite(article), wording,
                       hearing.plies());
  });
}

}  // namespace arbiter
