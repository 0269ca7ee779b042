#include "core/rules/ruleset.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/variants/variant_rules.h"

namespace arbiter {
namespace {

constexpr absl::Duration kOneMinute = absl::Minutes(1);
constexpr absl::Duration kTwoMinutes = absl::Minutes(2);

constexpr Ruleset kClub = {
    .base = 1,
    .rulebook = Rulebook::kClub,
    .completion = Completion::kOnRelease,
    .categories = CategoryScheme::kClub,
    .threefold = DrawRule::kAutomaticOrDeclare,
    .fifty_moves = DrawRule::kAutomatic,
    .fivefold = false,
    .seventy_five_moves = false,
    .either_player_claims = false,
    .resignation_needs_mating_chances = false,
    .flag_caller = FlagCaller::kPlayerOrArbiter,
    .both_flags = BothFlags::kDraw,
    .quickplay_claims = true,
    .illegal_move_penalty = {kTwoMinutes, kTwoMinutes},
    .illegal_moves_to_lose = {3, 3},
    .illegal_move_stands_after = {.rapid = 1},
    .wrong_setup = WrongSetup::kRestart,
    .wrong_setup_stands_after = {.rapid = 3},
    .scorekeeping = Scorekeeping::kUnlessShortOfTime,
};

constexpr Ruleset kFide = {
    .base = 2,
    .completion = Completion::kOnPress,
    .threefold = DrawRule::kClaimOrDeclare,
    .fifty_moves = DrawRule::kClaimOrDeclare,
    .either_player_claims = false,
    .wrong_claim_penalty = {kTwoMinutes, kOneMinute},
    .wrong_claim_plays_move = true,
    .moves_before_agreement = 1,
    .flag_caller = FlagCaller::kPlayerOrArbiter,
    .both_flags = BothFlags::kFirstLosesElsePlayOn,
    .quickplay_claims = true,
    .quickplay_rejection_penalty = kTwoMinutes,
    .illegal_move_penalty = {kTwoMinutes, kOneMinute},
    .illegal_moves_to_lose = {2, 2},
    .illegal_move_stands_after = {.rapid = 1},
    .wrong_setup_stands_after = {.rapid = 10},
    .scorekeeping = Scorekeeping::kUnlessShortInThisPeriod,
};

constexpr Ruleset kUsChess = {
    .base = 3,
    .rulebook = Rulebook::kUsChess,
    .completion = Completion::kOnPress,
    .categories = CategoryScheme::kUsChess,
    .threefold = DrawRule::kClaimOrDeclare,
    .fifty_moves = DrawRule::kClaimOrDeclare,
    .either_player_claims = false,
    .wrong_claim_penalty = {kTwoMinutes, kTwoMinutes},
    .wrong_claim_plays_move = true,
    .resignation_needs_mating_chances = false,
    .flag_caller = FlagCaller::kPlayer,
    .flag_test = MateTest::kUsChess,
    .both_flags = BothFlags::kPlayOnUntilLastPeriod,
    .default_time = absl::Hours(1),
    .illegal_move_penalty = {kTwoMinutes, kTwoMinutes},
    .illegal_moves_to_lose = {.blitz = 1},
    .illegal_move_stands_after = {20, 20, 1},
    .wrong_setup_stands_after = {10, 10, 1},
    .scorekeeping = Scorekeeping::kUnlessEitherIsShort,
    .claim_before_press = true,
    .unreplaced_pawn_is_illegal = false,
    .time_pressure_illegal_move_stands_after = 4,
    .first_period_limits_absence = true,
};

constexpr Ruleset kLichess = {
    .base = 4,
    .categories = CategoryScheme::kLichess,
    .fifty_moves = DrawRule::kAutomatic,
    .seventy_five_moves = false,
    .dead_position = MateTest::kMaterial,
    .moves_before_agreement = 1,
    .resignation_needs_mating_chances = false,
    .flag_test = MateTest::kMaterial,
    .wrong_setup = WrongSetup::kNotApplicable,
    .draw_offer_saves_flag = true,
    .draw_offer_claims = true,
    .least_time_without_base = absl::Seconds(3),
};

constexpr Ruleset kChessCom = {
    .base = 5,
    .categories = CategoryScheme::kChessCom,
    .threefold = DrawRule::kAutomatic,
    .fifty_moves = DrawRule::kAutomatic,
    .fivefold = false,
    .seventy_five_moves = false,
    .dead_position = MateTest::kChessCom,
    .resignation_needs_mating_chances = false,
    .flag_test = MateTest::kChessCom,
    .wrong_setup = WrongSetup::kNotApplicable,
};

constexpr Ruleset kEngine = {
    .base = 6,
    .threefold = DrawRule::kAutomatic,
    .fifty_moves = DrawRule::kAutomatic,
    .fivefold = false,
    .seventy_five_moves = false,
    .dead_position = MateTest::kMaterial,
    .resignation_needs_mating_chances = false,
    .flag_test = MateTest::kMaterial,
    .illegal_moves_to_lose = {1, 1},
    .wrong_setup = WrongSetup::kNotApplicable,
    .missed_first_move_loses = true,
    .leaving_early_aborts = false,
    .unreadable_move_is_illegal = true,
    .forfeit_needs_mating_chances = false,
};

constexpr NamedRuleset kRulesets[] = {
    {"online",
     "Online play under the FIDE Laws, with dead positions and flags judged exactly.",
     {}},
    {"club", "A club's rules over the board: repetition and fifty moves draw at once.", kClub},
    {"fide", "The FIDE Laws of Chess (2023) over the board.", kFide},
    {"uschess", "US Chess rules over the board, with rule 14E for flags.", kUsChess},
    {"lichess", "Online play as on Lichess, where mating chances go by material.", kLichess},
    {"chesscom", "Online play as on Chess.com, which draws at once and counts minor pieces.",
     kChessCom},
    {"engine", "Engine matches: draws are automatic, and an illegal move or a crash loses.",
     kEngine},
};

}  // namespace

absl::Duration StartingTime(const Ruleset& rules, const Clock& clock, Color color) {
  const bool has_base = clock.control().periods[color].front().time > kNoTime;
  return std::max(clock.InitialTime(color), has_base ? kNoTime : rules.least_time_without_base);
}

Clock StartingClock(const Ruleset& rules, TimeControl control, Color first, absl::Time now) {
  Clock clock(std::move(control), first, now);
  for (const Color color : kColors) clock.SetRemaining(color, StartingTime(rules, clock, color));
  return clock;
}

absl::Status CheckPlayable(const Ruleset& rules, const Situation& position) {
  if (!position.is_variant() || !rules.over_the_board()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(position.rules().facts().name,
                   " is played online only, and this ruleset is for play over the board"));
}

std::span<const NamedRuleset> NamedRulesets() { return kRulesets; }

absl::StatusOr<Ruleset> FindRuleset(std::string_view name) {
  for (const NamedRuleset& named : kRulesets) {
    if (name.empty() || absl::EqualsIgnoreCase(name, named.name)) return named.rules;
  }
  std::string known;
  for (const NamedRuleset& named : kRulesets)
    absl::StrAppend(&known, known.empty() ? "" : ", ", named.name);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown ruleset ", Quoted(name), "; use one of ", known));
}

}  // namespace arbiter
