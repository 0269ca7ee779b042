// Time controls and their categories. One from outside must pass `Validate`; everything else
// assumes that it has.

#ifndef CORE_CLOCK_TIME_CONTROL_H_
#define CORE_CLOCK_TIME_CONTROL_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "core/board/color.h"

namespace arbiter {

inline constexpr absl::Duration kNoTime = absl::ZeroDuration();

enum class DelayKind : uint8_t {
  kSimple,     // The clock waits before it counts.
  kBronstein,  // The clock counts at once, and the press gives back up to the delay.
};

struct Period {
  friend bool operator==(const Period&, const Period&) = default;

  // Moves to make in this period, or 0 for all that remain. A last period with a count repeats.
  int32_t moves = 0;
  absl::Duration time;
  absl::Duration increment;
  absl::Duration delay;
  DelayKind delay_kind = DelayKind::kSimple;
  // Every move gets `time` afresh and nothing carries over. Only for a last period without a count.
  bool per_move = false;
  // The time that one side uses goes to the other. Only for a single period, on both sides.
  bool hourglass = false;
};

using Periods = absl::InlinedVector<Period, 2>;

// How much of the network lag reported with a move is given back.
struct LagAllowance {
  friend bool operator==(const LagAllowance&, const LagAllowance&) = default;

  absl::Duration per_move;
  absl::Duration per_game;  // For each side; zero means no bound beyond `per_move`.
  bool saves_flag = false;  // It comes off before the flag is judged.
  // If set, lag is paid from a quota that gains this much with each move. The quota starts at three
  // gains and holds seven. A `per_move` of zero is then no bound.
  absl::Duration quota_gain;
  absl::Duration longest_quota_wait;  // Of a flag that the quota may save; zero for no bound.
};

struct TimeControl {
  static TimeControl ForBoth(const Periods& periods) { return {.periods = {{periods, periods}}}; }
  bool timed() const { return !periods[Color::kWhite].empty(); }
  friend bool operator==(const TimeControl&, const TimeControl&) = default;

  ByColor<Periods> periods;  // Both empty in an untimed game.
  // Credit each increment before its move, as DGT clocks do, rather than after it.
  bool increment_before_move = false;
  LagAllowance lag;
  absl::Duration margin;  // An overrun shorter than this is forgiven, on every move.
  // The next period's time is added, to both sides, when a side that has made the moves for it
  // first reaches zero.
  bool add_period_at_zero = false;
};

// The gain of Lichess's lag quota in a game with these periods.
absl::Duration LichessQuotaGain(const Periods& periods);

struct TimeControlLimits {
  int max_periods = 16;
  absl::Duration max_total = absl::Hours(24 * 366);
};

// `INVALID_ARGUMENT`, with the cause, for a control that cannot be played or is past `limits`.
absl::Status Validate(const TimeControl& control, const TimeControlLimits& limits = {});

// Where a side stands in its periods once it has made so many moves.
struct PeriodPlace {
  const Period* period;
  int ordinal;      // Counts from 0, and keeps rising while the last period repeats.
  int moves_to_go;  // 0 where the period is for all remaining moves.
  bool is_start;    // No move has been made in it yet.
};
// `periods` must not be empty, and the result points into them.
PeriodPlace PlaceAfter(const Periods& periods, int moves);
// Whether a count of moves ever brings a new period. `periods` must not be empty.
inline bool CountsMoves(const Periods& periods) { return periods.front().moves > 0; }
// The time that the periods after the ordinal `from` add, up to and with the ordinal `to`.
absl::Duration TimeOfPeriods(const Periods& periods, int from, int to);

enum class Category : uint8_t {
  kUntimed,
  kUltraBullet,
  kBullet,
  kBlitz,
  kRapid,
  kClassical,
  kCorrespondence
};
enum class CategoryScheme : uint8_t { kFide, kClub, kLichess, kUsChess, kChessCom };

// With different times for the two sides, the slower decides. A delay counts as an increment.
Category Categorize(const TimeControl& control, CategoryScheme scheme);

inline bool IsBlitzOrFaster(Category category) {
  return category == Category::kUltraBullet || category == Category::kBullet ||
         category == Category::kBlitz;
}
inline bool IsRapidOrFaster(Category category) {
  return category == Category::kRapid || IsBlitzOrFaster(category);
}

}  // namespace arbiter

#endif  // CORE_CLOCK_TIME_CONTROL_H_
