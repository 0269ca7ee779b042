#ifndef SERVICE_API_CALL_H_
#define SERVICE_API_CALL_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/clock/time_control.h"
#include "core/notation/pgn_reader.h"
#include "core/rules/mate_oracle.h"
#include "service/token/keyring.h"

namespace arbiter {

// Each is a flag of the server, named `max_` and the field.
struct Limits {
  int request_bytes = 4 << 20;
  int response_bytes = 8 << 20;  // Of a batch's answers, or of one game's rulings.
  int json_bytes = 8 << 20;
  int json_depth = 32;
  int fen_bytes = 256;
  int move_bytes = 64;
  int plies = 20'000;
  int batch_items = 10'000;
  int events = 50'000;
  int pgn_game_bytes = PgnSplitter::kDefaultMaxGameBytes;
  int variation_depth = PgnReader::kDefaultMaxDepth;
  TimeControlLimits time_control;
  int64_t default_nodes = kDefaultNodeBudget;
  int64_t nodes = kNodeBudgetCeiling;
  int64_t call_nodes = 4 * kNodeBudgetCeiling;
  int64_t repair_nodes = 20'000'000;
};

// A search of this many nodes, about 100 microseconds, delays nobody. An ordinary flag fall fits
// it.
inline constexpr int64_t kNodesAtOnce = 1500;

// As much other work as a call may do on a transport's thread.
inline constexpr int64_t kWorkAtOnce = 3000;

// Something a handler did that the metrics count. `value` is that of the matching API enum.
struct Count {
  enum class Kind : uint8_t {
    kLegalMove,
    kViolation,
    kTermination,
    kRuling,
    kFinding,
    kLagRefund,
    kLateMove,
    kAbandonment
  };
  // The values of `kAbandonment`: what ended the game.
  enum Cause : uint8_t { kByClaim, kByTimer, kByEvent };

  Kind kind;
  uint8_t value = 0;
  uint8_t ruleset = 0;
  float seconds = 0;  // Of a refund.
};

// How far a call's records had come after one item of a batch.
struct ItemMark {
  size_t counts = 0, searches = 0;
  std::optional<uint8_t> ruleset;
  absl::Status status;
};

// What the items of one call share.
struct Call {
  Call(const Limits& call_limits, const Keyring& call_keys)
      : limits(call_limits), keys(call_keys), nodes_left(call_limits.call_nodes) {}

  // Runs `work` with an oracle, and fails instead if that had to cut a search short. `node_budget`
  // is the request's field of that name.
  absl::Status WithOracle(int64_t node_budget, absl::FunctionRef<absl::Status(MateOracle&)> work);

  // Counts work that is no search, before it is done; see charges.h. If this fails, the call must
  // stop, and the server will try it again where it delays nobody.
  absl::Status Charge(int64_t work) {
    ran_out_of_work = (work_left -= work * work_factor) < 0;
    return ran_out_of_work ? absl::ResourceExhaustedError("it needs more work") : absl::OkStatus();
  }

  void Record(Count::Kind kind, int value, uint8_t ruleset = 0) {
    counts.push_back({kind, static_cast<uint8_t>(value), ruleset});
  }

  bool Cancelled() const { return should_stop && should_stop(); }

  const Limits& limits;
  const Keyring& keys;
  // A server may first try a call with far less than the limit, and again if it runs out.
  int64_t nodes_left;
  bool is_trial = false;  // Then it stops as soon as it has.
  bool ran_out_of_nodes = false;
  // The limits on a request bound its work, so only such a trial sets this.
  int64_t work_left = std::numeric_limits<int64_t>::max();
  int work_factor = 1;
  bool ran_out_of_work = false;
  int events_seen = 0;
  std::function<bool()> should_stop;

  absl::InlinedVector<Count, 8> counts;
  std::vector<MateOracle::Record> searches;
  std::optional<uint8_t> ruleset;  // The last that was used, as its place in `NamedRulesets`.
  bool marks_items = false;
  std::vector<ItemMark> items;
};

}  // namespace arbiter

#endif  // SERVICE_API_CALL_H_
