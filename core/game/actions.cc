#include "core/game/actions.h"

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "core/game/game.h"
#include "core/game/spine/plies.h"
#include "core/game/state/turn.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

constexpr int kNodesForTrial = 20;
constexpr int kPliesCopiedForNode = 16;

// Each `WaysToSend` gives events of one action, such that if all are refused, so is any other. For
// the arbiter, `player` is the side to move.
template <typename A>
std::vector<A> WaysToSend(const GameState& /*state*/, Color /*player*/, std::type_identity<A>) {
  return {A()};
}

// A move on the board as it stands, and one that would put an irregular move right.
std::vector<event::MakeMove> WaysToSend(const GameState& state, Color /*player*/,
                                        std::type_identity<event::MakeMove>) {
  std::vector<event::MakeMove> moves;
  const auto add = [&](Move move) { moves.push_back({ToUci(move, state.position().variant())}); };
  const auto add_any = [&](const Situation& position) {
    if (const MoveList legal = LegalMoves(position); !legal.empty()) add(legal[0]);
  };
  add_any(WithPawnQueened(state));
  if (!state.unpressed) return moves;
  state.history.ReplayLast([&](const History::Step& last) {
    add(last.move);
    add_any(last.before);
  });
  return moves;
}

// An empty one would be taken, but only cancels.
std::vector<event::Premove> WaysToSend(const GameState& state, Color player,
                                       std::type_identity<event::Premove>) {
  std::vector<event::Premove> premoves;
  for (event::MakeMove& move : WaysToSend(state, player, std::type_identity<event::MakeMove>()))
    premoves.push_back({std::move(move.text)});
  return premoves;
}

std::vector<event::ClaimDraw> WaysToSend(const GameState& state, Color /*player*/,
                                         std::type_identity<event::ClaimDraw>) {
  std::vector<event::ClaimDraw> claims;
  if (state.position().IsIllegal()) return claims;
  for (const DrawClaim& claim : ClaimableDraws(state.history.line, state.rules))
    claims.push_back({claim.move ? ToUci(*claim.move, state.position().variant()) : ""});
  return claims;
}

template <typename Handling>
  requires std::is_same_v<Handling, event::Touch> || std::is_same_v<Handling, event::Adjust>
std::vector<Handling> WaysToSend(const GameState& state, Color player,
                                 std::type_identity<Handling>) {
  return {{state.position().board().king(player)}};
}

std::vector<event::StopClocks> WaysToSend(const GameState& /*state*/, Color /*player*/,
                                          std::type_identity<event::StopClocks>) {
  return {{event::StopClocks::Purpose::kFetchArbiter}};
}

// No other fault can be reported for as long.
std::vector<event::ReportSetup> WaysToSend(const GameState& /*state*/, Color /*player*/,
                                           std::type_identity<event::ReportSetup>) {
  return {{event::ReportSetup::Fault::kBoardReversed}};
}

std::vector<event::Decide> WaysToSend(const GameState& state, Color /*player*/,
                                      std::type_identity<event::Decide>) {
  const std::optional<Referral> referral = TurnOf(state).referral;
  if (!referral) return {};
  return {{referral->answers.front()}};
}

std::vector<event::ReportConduct> WaysToSend(const GameState& /*state*/, Color player,
                                             std::type_identity<event::ReportConduct>) {
  return {{player, Misconduct::kDistraction, Penalty::kWarning}};
}

std::vector<event::ReportAbsence> WaysToSend(const GameState& /*state*/, Color /*player*/,
                                             std::type_identity<event::ReportAbsence>) {
  return {{{true, false}}, {{false, true}}};
}

std::vector<event::CorrectPosition> WaysToSend(const GameState& state, Color /*player*/,
                                               std::type_identity<event::CorrectPosition>) {
  return {{state.history.plies()}};
}

std::vector<event::ReportTouch> WaysToSend(const GameState& state, Color player,
                                           std::type_identity<event::ReportTouch>) {
  return {{player, {state.position().board().king(player)}}};
}

std::vector<event::ReportFlag> WaysToSend(const GameState& /*state*/, Color /*player*/,
                                          std::type_identity<event::ReportFlag>) {
  return {{{true, false}}, {{false, true}}};
}

bool WouldBeTaken(const GameState& state, const Event& event, MateOracle& oracle) {
  // How a game ends may take a search, but not whether the event is refused. Only a dead position
  // is a reason to refuse, for a game that is to be reopened.
  MateOracle hasty({.node_budget = 1, .quick_only = true});
  const absl::StatusOr<Ruling> ruling = Game(state).Apply(
      event, std::holds_alternative<event::Reopen>(event.action) ? oracle : hasty);
  const int64_t copied = state.history.plies() * (state.position().is_variant() ? 4 : 1);
  oracle.Charge(kNodesForTrial + copied / kPliesCopiedForNode + std::ssize(state.incidents) +
                std::ssize(state.history.comments) + hasty.nodes_used());
  return ruling.ok() && ruling->decision != Decision::kRefused;
}

// Whether it is worth a trial. With no `player` the sender is the arbiter.
template <typename A>
bool MayBeOpen(const GameState& state, std::optional<Color> player) {
  constexpr Scope kScope = A::kScope;
  if (kScope.venue == (state.rules.over_the_board() ? Venue::kOnline : Venue::kOverTheBoard))
    return false;
  if (player) return kScope.open_to_players && !state.outcome.over();
  return kScope.actor != Actor::kPlayer && !std::is_same_v<A, event::Tick> &&
         !std::is_same_v<A, event::SeeBoard> &&
         (!state.outcome.over() || kScope.after_the_end || kScope.heard_late);
}

template <typename A>
bool IsOpen(const GameState& state, std::optional<Color> player, absl::Time time,
            MateOracle& oracle) {
  if (!MayBeOpen<A>(state, player)) return false;
  const Color side = player.value_or(state.position().side_to_move());
  for (A& action : WaysToSend(state, side, std::type_identity<A>())) {
    const Event event{.time = time,
                      .player = player,
                      .action = std::move(action),
                      .from_player = player.has_value()};
    if (!oracle.cut_short() && WouldBeTaken(state, event, oracle)) return true;
  }
  return false;
}

std::vector<size_t> ListOpen(const GameState& state, std::optional<Color> player, absl::Time time,
                             MateOracle& oracle) {
  std::vector<size_t> open;
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    ((IsOpen<std::variant_alternative_t<kIndex, Action>>(state, player, time, oracle)
          ? open.push_back(kIndex)
          : void()),
     ...);
  }(std::make_index_sequence<std::variant_size_v<Action>>());
  return open;
}

}  // namespace

std::vector<size_t> OpenActions(const GameState& state, Color player, absl::Time time,
                                MateOracle& oracle) {
  return ListOpen(state, player, time, oracle);
}

std::vector<size_t> OpenActionsOfArbiter(const GameState& state, absl::Time time,
                                         MateOracle& oracle) {
  return ListOpen(state, std::nullopt, time, oracle);
}

}  // namespace arbiter
