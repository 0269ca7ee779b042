// A ruleset is data: every way in which federations and sites differ is a field here.

#ifndef CORE_RULES_RULESET_H_
#define CORE_RULES_RULESET_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>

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

// How a player must write a move.
enum class MoveNotation : uint8_t { kAny, kSanOrUci, kUci };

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

using ConductPenalties = std::array<Penalty, kMisconductKinds>;  // By kind of misconduct.

// A value that changes with the speed of the game.
template <typename T>
struct BySpeed {
  const T& For(Category category) const {
    if (blitz && IsBlitzOrFaster(category)) return *blitz;
    return IsRapidOrFaster(category) ? rapid : standard;
  }
  friend bool operator==(const BySpeed&, const BySpeed&) = default;
  static auto Members(auto& self) { return std::tie(self.standard, self.rapid, self.blitz); }

  T standard{};
  T rapid{};
  std::optional<T> blitz;  // Unset where blitz goes as rapid does.
};

// Its fields are the rows of ruleset_fields.inc. The defaults are the `online` ruleset.
struct Ruleset {
  std::string_view Cite(const Article& article) const { return article.In(rulebook); }
  bool over_the_board() const { return completion != Completion::kOnReceipt; }
  friend bool operator==(const Ruleset&, const Ruleset&) = default;

  uint8_t base = 0;  // The index in `NamedRulesets` of the one this was derived from.
#define ARBITER_RULE(Type, name, online, ...) Type name = online;
#include "core/rules/ruleset_fields.inc"
#undef ARBITER_RULE
};

// Whether text that is no move gets a ruling, rather than an error.
inline bool TakesAnyText(const Ruleset& rules) {
  return rules.unreadable_move_is_illegal && !rules.over_the_board();
}

// Whether the claim in the last two minutes is that of FIDE's Guidelines III. The club has its own.
inline bool FollowsGuidelines(const Ruleset& rules) { return rules.rulebook != Rulebook::kClub; }

// What `color` starts the game with.
absl::Duration StartingTime(const Ruleset& rules, const Clock& clock, Color color);

// Gives the clock the ruleset's `longest_quota_wait`, if it has a use for one and none of its own.
void LimitQuotaWait(const Ruleset& rules, Clock& clock);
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
