#include "service/token/frozen/implied.h"

#include <algorithm>

#include "core/game/state/referrals.h"

namespace arbiter {
namespace {

constexpr uint8_t kUsChessBase = 3;
constexpr uint8_t kLichessBase = 4;

void WidenUsChess(Ruleset& rules) {
  if (rules.categories == CategoryScheme::kFide) rules.categories = CategoryScheme::kUsChess;
  if (rules.both_flags == BothFlags::kDraw) rules.both_flags = BothFlags::kPlayOnUntilLastPeriod;
  if (rules.scorekeeping == Scorekeeping::kUnlessShortInThisPeriod)
    rules.scorekeeping = Scorekeeping::kUnlessEitherIsShort;
  if (rules.illegal_moves_to_lose.rapid == 0) rules.illegal_moves_to_lose.blitz = 1;
  if (rules.illegal_move_stands_after.rapid == 20) rules.illegal_move_stands_after.blitz = 1;
  if (rules.wrong_setup_stands_after.rapid == 10) rules.wrong_setup_stands_after.blitz = 1;
}

}  // namespace

Ruleset Narrowed(Ruleset rules) {
  if (rules.base > kLichessBase) rules.base = 0;
  for (MateTest* test : {&rules.dead_position, &rules.flag_test}) {
    if (*test == MateTest::kChessCom) *test = MateTest::kMaterial;
  }
  rules.draw_odds.reset();
  rules.missed_first_move_loses = rules.unreadable_move_is_illegal = false;
  rules.leaving_early_aborts = rules.forfeit_needs_mating_chances = true;
  if (rules.categories == CategoryScheme::kUsChess || rules.categories == CategoryScheme::kChessCom)
    rules.categories = CategoryScheme::kFide;
  if (rules.both_flags == BothFlags::kPlayOnUntilLastPeriod) rules.both_flags = BothFlags::kDraw;
  if (rules.scorekeeping == Scorekeeping::kUnlessEitherIsShort)
    rules.scorekeeping = Scorekeeping::kUnlessShortInThisPeriod;
  return rules;
}

Result Narrowed(Result result) {
  return result == Result::kHalfToWhite || result == Result::kHalfToBlack ? Result::kBothLose
                                                                          : result;
}

Incident::Kind Narrowed(Incident::Kind kind) {
  return internal::IsLaterKind(kind) ? Incident::Kind::kPositionCorrection : kind;
}

Clock::State Narrowed(Clock::State clock) {
  for (Clock::Side& side : clock.sides.values) {
    if (side.remaining == kNoTime && !side.flag_fell) side.flag_fell = clock.time;
  }
  return clock;
}

bool IsInGrace(const Clock::State& clock) {
  return std::ranges::any_of(clock.sides.values, [](const Clock::Side& side) {
    return side.remaining == kNoTime && !side.flag_fell;
  });
}

void ImplyCorrections(Ruleset& rules) {
  const bool us_chess = rules.base == kUsChessBase;
  rules.two_hands_is_illegal = rules.late_claim_earns_time = !us_chess;
  rules.taking_king_claims_in_blitz = rules.win_in_blitz_needs_material = us_chess;
}

Ruleset Widened(Ruleset rules) {
  const bool us_chess = rules.base == kUsChessBase;
  const bool lichess = rules.base == kLichessBase;
  rules.wrong_claim_penalty.blitz = rules.illegal_move_penalty.blitz = std::nullopt;
  rules.illegal_moves_to_lose.blitz = rules.illegal_move_stands_after.blitz =
      rules.wrong_setup_stands_after.blitz = std::nullopt;
  rules.claim_before_press = rules.first_period_limits_absence = us_chess;
  rules.unreplaced_pawn_is_illegal = !us_chess;
  rules.time_pressure_illegal_move_stands_after = us_chess ? 4 : 0;
  rules.draw_offer_saves_flag = rules.draw_offer_claims = lichess;
  rules.least_time_without_base = lichess ? absl::Seconds(3) : kNoTime;
  if (us_chess) WidenUsChess(rules);
  ImplyCorrections(rules);
  return rules;
}

TurnDetails ImpliedTurn(const GameState& state) {
  const Color mover = state.position().side_to_move();
  TurnDetails turn{.late_press = state.clock && state.unpressed && state.clock->turn() == mover &&
                                 state.history.moves_made[mover] > 0};
  if (!state.stopped) return turn;
  const std::optional<Referral> referral = PendingReferral(state);
  turn.stopped_for_referral = referral && referral->question != Question::kQuickplayWatch;
  return turn;
}

}  // namespace arbiter
