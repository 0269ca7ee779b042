// A ruleset is data: every way in which federations and sites differ is a field here.

#ifndef CORE_RULES_RULESET_H_
#define CORE_RULES_RULESET_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "core/clock/clock.h"
#include "core/clock/time_control.h"
#include "core/rules/article.h"
#include "core/variants/situation.h"

namespace arbiter {

// When a move counts as completed. Anything but `kOnReceipt` is play over the board.
enum class Completion : uint8_t { kOnReceipt, kOnRelease, kOnPress };

enum class DrawRule : uint8_t {
  kOff,
  kClaim,
  kClaimOrDeclare,  // Also by declaring the move that will bring it about.
  kAutomatic,
  kAutomaticOrDeclare,
};

constexpr bool IsAutomatic(DrawRule rule) {
  return rule == DrawRule::kAutomatic || rule == DrawRule::kAutomaticOrDeclare;
}

// What "cannot mate" means.
enum class MateTest : uint8_t {
  kExact,  // By no series of legal moves.
  kMaterial,
  kUsChess,   // US Chess 14E; for flags only.
  kChessCom,  // By counting minor pieces, as Chess.com does.
};

enum class FlagCaller : uint8_t { kAutomatic, kPlayerOrArbiter, kPlayer };

enum class BothFlags : uint8_t {
  kFirstLosesElseDraw,
  kDraw,
  kFirstLosesElsePlayOn,   // But drawn in the last period.
  kPlayOnUntilLastPeriod,  // Whichever fell first (US Chess 14G).
};

enum class WrongSetup : uint8_t { kNotApplicable, kCancel, kRestart };

enum class Scorekeeping : uint8_t {
  kNone,
  kUnlessShortOfTime,        // Excused while under five minutes.
  kUnlessShortInThisPeriod,  // FIDE 8.4.
  kUnlessEitherIsShort,      // The same for both players at once (US Chess 15B, 15C).
};

enum class Misconduct : uint8_t {
  kOutsideHelp,
  kDevice,
  kNotes,
  kDistraction,
  kClockHandling,
  kScoresheet,
  kAnalysisBoard
};
inline constexpr int kMisconductKinds = 7;

// FIDE 12.9.
enum class Penalty : uint8_t { kWarning, kAddTime, kReduceTime, kLoss, kBothLose };

// A value that changes with the speed of the game.
template <typename T>
struct BySpeed {
  const T& For(Category category) const {
    if (blitz && IsBlitzOrFaster(category)) return *blitz;
    return IsRapidOrFaster(category) ? rapid : standard;
  }
  friend bool operator==(const BySpeed&, const BySpeed&) = default;

  T standard{};
  T rapid{};
  std::optional<T> blitz;  // Unset where blitz goes as rapid does.
};

// The defaults are the `online` ruleset.
struct Ruleset {
  std::string_view Cite(const Article& article) const { return article.In(rulebook); }
  bool over_the_board() const { return completion != Completion::kOnReceipt; }
  friend bool operator==(const Ruleset&, const Ruleset&) = default;

  uint8_t base = 0;  // The index in `NamedRulesets` of the one this was derived from.
  Rulebook rulebook = Rulebook::kFide;
  Completion completion = Completion::kOnReceipt;
  CategoryScheme categories = CategoryScheme::kFide;

  DrawRule threefold = DrawRule::kClaim;
  DrawRule fifty_moves = DrawRule::kClaim;
  bool fivefold = true;
  bool seventy_five_moves = true;
  MateTest dead_position = MateTest::kExact;
  bool either_player_claims = true;  // Otherwise only the player to move.
  BySpeed<absl::Duration> wrong_claim_penalty;
  bool wrong_claim_plays_move = false;
  int32_t moves_before_agreement = 0;  // By each side.
  bool resignation_needs_mating_chances = true;

  FlagCaller flag_caller = FlagCaller::kAutomatic;
  MateTest flag_test = MateTest::kExact;
  BothFlags both_flags = BothFlags::kFirstLosesElseDraw;
  bool quickplay_claims = false;
  absl::Duration quickplay_rejection_penalty;
  absl::Duration default_time;  // How late a player may arrive.

  BySpeed<absl::Duration> illegal_move_penalty;
  BySpeed<int32_t> illegal_moves_to_lose;  // 0 for never.
  // Plies after an illegal move before it stands; 0 for never.
  BySpeed<int32_t> illegal_move_stands_after;

  WrongSetup wrong_setup = WrongSetup::kCancel;
  BySpeed<int32_t> wrong_setup_stands_after;  // Moves by each side; 0 for never.

  Scorekeeping scorekeeping = Scorekeeping::kNone;
  std::array<Penalty, kMisconductKinds> conduct_penalties = {Penalty::kLoss, Penalty::kLoss};
  absl::Duration conduct_time = absl::Minutes(2);  // Added or taken where the arbiter names none.

  bool claim_before_press = false;  // A draw may also be claimed between one's move and its press.
  // A pawn left on the last rank is an illegal move and becomes a queen. Otherwise its player
  // chooses the piece, on that player's own time.
  bool unreplaced_pawn_is_illegal = true;
  // Replaces `illegal_move_stands_after` while either side is short of time; 0 for no such rule.
  int32_t time_pressure_illegal_move_stands_after = 0;
  bool first_period_limits_absence = false;  // Nobody may be later than the first period is long.
  bool draw_offer_saves_flag = false;        // A flag draws while the opponent has an offer open.
  // An offer draws at once on a third occurrence, or from a side that cannot lose by material.
  bool draw_offer_claims = false;
  absl::Duration least_time_without_base;  // What a clock starts with in a game such as 0+1.

  std::optional<Color> draw_odds;           // Armageddon: this side wins a drawn game.
  bool missed_first_move_loses = false;     // Otherwise missing its deadline aborts the game.
  bool leaving_early_aborts = true;         // Online, before both sides have moved.
  bool unreadable_move_is_illegal = false;  // Online. Otherwise it is malformed input.
  // A loss by illegal moves or by leaving is a draw if the opponent cannot mate.
  bool forfeit_needs_mating_chances = true;
};

// Whether text that is no move gets a ruling, rather than an error.
inline bool TakesAnyText(const Ruleset& rules) {
  return rules.unreadable_move_is_illegal && !rules.over_the_board();
}

// What `color` starts the game with.
absl::Duration StartingTime(const Ruleset& rules, const Clock& clock, Color color);

// A stopped clock at the start of a game. `control` must be valid and timed.
Clock StartingClock(const Ruleset& rules, TimeControl control, Color first, absl::Time now);

// Fails for a variant under rules for play over the board.
absl::Status CheckPlayable(const Ruleset& rules, const Situation& position);

struct NamedRuleset {
  std::string_view name;
  std::string_view description;
  Ruleset rules;
};

std::span<const NamedRuleset> NamedRulesets();

// Letter case is ignored, and the empty name is `online`.
absl::StatusOr<Ruleset> FindRuleset(std::string_view name);

}  // namespace arbiter

#endif  // CORE_RULES_RULESET_H_
