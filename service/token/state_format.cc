#include "service/token/state_format.h"

#include <utility>

#include "core/base/status_macros.h"
#include "service/token/consistency.h"
#include "service/token/facts.h"
#include "service/token/frozen/formats.h"
#include "service/token/later_rules.h"

namespace arbiter {
namespace {

// The tail's record for all that came after format 2.
constexpr int kLaterTag = 15;

absl::Status Newer() {
  return absl::UnavailableError(
      "the token was written by a later release than this replica's; retry on another");
}

template <typename State, typename Visit>
void VisitLater(State& state, Visit& visit) {
  ForEachLaterRule(state.rules, visit);
  internal::ForEachLaterFact(state, visit);
}

absl::Status ReadInto(GameState& state, int format, std::string_view bytes) {
  if (format > 2) return Newer();
  ARBITER_RETURN_IF_ERROR(
      ReadFormats(format, bytes, state, [&state](int tag, std::string_view record) {
        if (tag != kLaterTag) return Newer();
        FactReader reader(record);
        VisitLater(state, reader);
        if (!reader.ok()) return NotAGame();
        return reader.is_newer() ? Newer() : absl::OkStatus();
      }));
  const bool is_plain = format == 1 && state.history.jumps.empty() && state.irregularities.empty();
  if (!is_plain && !state.history.IsSound()) return NotAGame();
  state.history.RecallPositions();
  return absl::OkStatus();
}

}  // namespace

int AppendState(const GameState& state, std::string& out) {
  out.reserve(out.size() + 400 + 2 * state.history.line.moves().size() +
              state.history.readings.size());
  const bool has_tail = AppendFormats(state, out);
  FactWriter writer;
  VisitLater(state, writer);
  const std::string later = writer.Finish();
  if (!later.empty()) AppendRecord(kLaterTag, later, out);
  return has_tail || !later.empty() ? 2 : 1;
}

absl::StatusOr<GameState> ReadState(int format, std::string_view bytes) {
  absl::StatusOr<GameState> state(absl::in_place);
  if (absl::Status status = ReadInto(*state, format, bytes); !status.ok())
    state = std::move(status);
  return state;
}

}  // namespace arbiter
