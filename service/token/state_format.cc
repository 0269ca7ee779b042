#include "service/token/state_format.h"

#include <utility>
#include <vector>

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

// The facts for a named ruleset with no overrides. Most games have no others, so they are made
// once.
const std::string& FactsOfNamedRules(uint8_t base) {
  static const auto* const facts = [] {
    auto* all = new std::vector<std::string>;
    for (const NamedRuleset& named : NamedRulesets()) {
      FactWriter writer;
      ForEachLaterRule(named.rules, writer);
      all->push_back(writer.Finish());
    }
    return all;
  }();
  return (*facts)[base];
}

absl::StatusOr<bool> ReadLater(GameState& state, int tag, std::string_view record) {
  if (tag != kLaterTag) return Newer();
  const bool has_more = record != FactsOfNamedRules(state.rules.base);
  if (has_more) {
    FactReader reader(record);
    ForEachLaterRule(state.rules, reader);
    internal::ForEachLaterFact(state, reader);
    if (!reader.ok()) return NotAGame();
    if (reader.is_newer()) return Newer();
  } else {
    TakeLaterRulesAsNamed(state.rules);
  }
  if (state.clock) LimitQuotaWait(state.rules, *state.clock);
  return has_more;
}

}  // namespace

absl::Status ReadState(int format, std::string_view bytes, GameState& state) {
  if (format > 2) return Newer();
  ARBITER_RETURN_IF_ERROR(ReadFormats(
      format, bytes, state,
      [&state](int tag, std::string_view record) { return ReadLater(state, tag, record); }));
  // Playing on from such a game uses none of its earlier moves.
  if (state.history.jumps.empty() && state.irregularities.empty()) {
    state.history.line.RecallLater(state.history.start);
    return absl::OkStatus();
  }
  if (!state.history.IsSound()) return NotAGame();
  state.history.RecallPositions();
  return absl::OkStatus();
}

int AppendState(const GameState& state, std::string& out) {
  out.reserve(out.size() + 400 + 2 * state.history.line.moves().size() +
              state.history.readings.size());
  const bool has_named_rules = state.rules == NamedRulesets()[state.rules.base].rules;
  const bool has_tail = AppendFormats(state, has_named_rules, out);
  FactWriter writer;
  if (!has_named_rules) ForEachLaterRule(state.rules, writer);
  internal::ForEachLaterFact(state, writer);
  std::string later = writer.Finish();
  // Two messages in a row read as one.
  if (has_named_rules && state.rules.base != 0)
    later.insert(0, FactsOfNamedRules(state.rules.base));
  if (!later.empty()) AppendRecord(kLaterTag, later, out);
  return has_tail || !later.empty() ? 2 : 1;
}

absl::StatusOr<GameState> ReadState(int format, std::string_view bytes) {
  absl::StatusOr<GameState> state(absl::in_place);
  if (absl::Status status = ReadState(format, bytes, *state); !status.ok())
    state = std::move(status);
  return state;
}

}  // namespace arbiter
