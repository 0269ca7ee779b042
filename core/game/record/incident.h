// What a game remembers besides its moves: whatever may bear on its clocks or its result.

#ifndef CORE_GAME_RECORD_INCIDENT_H_
#define CORE_GAME_RECORD_INCIDENT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"

namespace arbiter {

struct Incident {
  enum class Kind : uint8_t {
    kIllegalMove,  // One that was penalised.
    kWrongClaim,
    kMisconduct,
    kOtherHand,
    kGift,
    kClockCorrection,
    kPositionCorrection,
    kMoveWithdrawn,  // It was irregular when the game ended.
    kBerserk,
    kResumed,   // The game was brought in with `amount` on `clock`.
    kLateMove,  // It came after its player's flag.
    kResultDeclared,
    kReopened,
    kEntriesStruck,
    kIncrementGranted,
  };

  bool sets_clock() const { return kind == Kind::kClockCorrection || kind == Kind::kResumed; }
  friend bool operator==(const Incident&, const Incident&) = default;

  Kind kind = Kind::kGift;
  int32_t ply = 0;  // The last one before it that still stands.
  absl::Time time;
  std::optional<Color> player;  // Whose deed it was.
  std::optional<Color> clock;   // Whose time it changed.
  absl::Duration amount;        // The change; for a correction, the time set.
  std::optional<Misconduct> misconduct;
  std::string text;  // The move concerned, or the reason for a declared result.
  absl::Duration late_by;
  absl::Duration lag;
  std::optional<Outcome> ending;  // The one that was replaced or undone.
  // Online, where it sets a clock: the latest period whose time that includes, for a takeback.
  // It is unset for the first.
  std::optional<int32_t> period;
  int32_t count = 0;  // Of the events that were struck.
};

// A game keeps this many. Then the oldest gift gives way, or else the oldest incident.
inline constexpr size_t kMostIncidents = 500;

// "had an electronic device".
const PhraseOf<0>& DeedOf(Misconduct kind);

// "Black gets 120 seconds more."
Wording WordsForTimeChange(Color color, absl::Duration change);

// The incident in a sentence or two.
Wording WordsFor(const Incident& incident);
inline std::string Describe(const Incident& incident) { return WordsFor(incident).English(); }

}  // namespace arbiter

#endif  // CORE_GAME_RECORD_INCIDENT_H_
