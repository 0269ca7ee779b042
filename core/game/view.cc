#include "core/game/view.h"

#include <algorithm>

#include "core/board/legal_moves.h"
#include "core/game/spine/leaving.h"
#include "core/game/spine/passing_time.h"
#include "core/game/state/breaches.h"
#include "core/game/state/moves_owed.h"
#include "core/game/state/scorekeeping.h"
#include "core/rules/board_endings.h"

namespace arbiter {

namespace {

// The claims that would succeed for the player to move.
std::vector<DrawClaim> AvailableClaims(const GameState& state) {
  if (state.outcome.over() || !state.touched.empty() || HasIrregularBoard(state)) return {};
  return ClaimableDraws(state.history.line, state.rules);
}

void ShowWhoIsGone(const GameState& state, GameView& view) {
  for (const Color color : kColors) {
    view.players[color].disconnected = state.presence[color].gone_since.has_value();
    view.players[color].forfeit_time = ForfeitTime(state, color);
  }
  if (const std::optional<Forfeiture> next = NextForfeiture(state))
    view.flag_time = std::min(view.flag_time.value_or(next->time), next->time);
}

// With no flag down that a move on its way could still beat.
Clock ClockAt(GameState state, absl::Time time) {
  if (const std::optional<Forfeiture> next = NextForfeiture(state))
    time = std::min(time, next->time);
  PassTime(state, time - state.terms.reorder_window);
  CatchUp(state, time);
  return *state.clock;
}

PlyView ViewOfPly(const GameState& state, int ply, const History::Step& step) {
  PlyView view{ply, step.before, step.move, step.legal, CapturedBy(step.before, step.move)};
  if (state.clock && step.reading != kNoReading) view.remaining = step.reading;
  const std::vector<History::Comment>& comments = state.history.comments;
  const auto comment = std::ranges::lower_bound(comments, ply, {}, &History::Comment::ply);
  if (comment != comments.end() && comment->ply == ply) view.comment = comment->text;
  view.assumed = state.history.assumed.Has(ply);
  return view;
}

}  // namespace

std::optional<Role> CapturedBy(const Situation& before, Move move) {
  if (!before.IsCapture(move)) return std::nullopt;
  return move.is_en_passant() ? Role::kPawn : before.board().RoleAt(move.to());
}

void VisitPlies(const GameState& state, absl::FunctionRef<void(const PlyView&)> visit) {
  int ply = 0;
  state.history.Replay([&](const History::Step& step) { visit(ViewOfPly(state, ++ply, step)); });
}

void VisitLastPly(const GameState& state, absl::FunctionRef<void(const PlyView&)> visit) {
  state.history.ReplayLast(
      [&](const History::Step& step) { visit(ViewOfPly(state, state.history.plies(), step)); });
}

int MaterialBalance(const Board& board) {
  constexpr int kPoints[] = {1, 3, 3, 5, 9, 0};
  int balance = 0;
  for (const Role role : kRoles) {
    balance += kPoints[static_cast<int>(role)] * (board.pieces(Color::kWhite, role).size() -
                                                  board.pieces(Color::kBlack, role).size());
  }
  return balance;
}

GameView ViewOf(const GameState& state) { return ViewAt(state, state.latest()); }

GameView ViewAt(const GameState& state, absl::Time time) {
  const Situation& position = state.position();
  GameView view{.ruleset = NamedRulesets()[state.rules.base].name,
                .turn = TurnOf(state),
                .in_check = position.InCheck(),
                .moves_owed = MovesOwed(position, state.touched)};
  if (view.turn.phase != Phase::kReferred) view.claimable_draws = AvailableClaims(state);
  for (const Square square : state.touched) {
    if (position.board().occupied().contains(square)) view.touched.push_back(square);
  }
  for (const Color color : {position.side_to_move(), Opponent(position.side_to_move())}) {
    view.players[color] = {MustKeepScore(state, color), state.clock && view.turn.owes_press(color)};
    if (view.players[color].awaiting_press) view.awaiting_press = color;
  }
  view.move_incomplete = view.awaiting_press && state.rules.completion == Completion::kOnPress;
  if (view.in_check) view.check_square = position.board().king(position.side_to_move());
  view.flag_time = Deadline(state);
  if (view.flag_time) *view.flag_time += state.terms.reorder_window;
  if (AnyoneIsGone(state)) ShowWhoIsGone(state, view);
  if (!state.clock) return view;
  if (time > state.time) view.later_clock = ClockAt(state, time);
  const Clock& clock = view.later_clock ? *view.later_clock : *state.clock;
  if (const std::optional<Color> first = clock.FirstFlag()) {
    view.flagged.push_back(*first);
    if (clock.flagged(Opponent(*first))) view.flagged.push_back(Opponent(*first));
  }
  return view;
}

std::vector<Move> LegalMovesOf(const GameState& state) {
  if (state.outcome.over()) return {};
  const MoveList moves = LegalMoves(state.position());
  return {moves.begin(), moves.end()};
}

}  // namespace arbiter
