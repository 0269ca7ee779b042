#include "service/token/state_format.h"

#include <algorithm>

#include "service/token/consistency.h"
#include "service/token/frozen/format_2.h"

namespace arbiter {
namespace {

absl::Status NotAGame() {
  return absl::InvalidArgumentError("the token does not hold a valid game");
}

absl::Status Newer() {
  return absl::UnavailableError(
      "the token was written by a later release than this replica's; retry on another");
}

// Nearly every game has a named ruleset as it comes, so its bytes are worked out once.
struct StockRules {
  std::string bytes;
  Ruleset meant;  // By those bytes alone.
};

const std::vector<StockRules>& Stock() {
  static const auto* const stock = [] {
    auto* all = new std::vector<StockRules>;
    for (const NamedRuleset& named : NamedRulesets()) {
      const Ruleset narrow = Narrowed(named.rules);
      ArchiveWriter writer(all->emplace_back(StockRules{"", Widened(narrow)}).bytes);
      Format1(writer).Visit(narrow);
    }
    return all;
  }();
  return *stock;
}

void ReadRules(ArchiveReader& reader, std::string_view bytes, Ruleset& rules) {
  for (const StockRules& stock : Stock()) {
    if (!bytes.starts_with(stock.bytes)) continue;
    reader.Bytes(stock.bytes.size());
    rules = stock.meant;
    return;
  }
  Format1(reader).Visit(rules);
  rules = Widened(rules);
}

absl::Status ReadTail(ArchiveReader& reader, GameState& state) {
  for (int last = 0; last == 0 || !reader.done();) {
    int tag = 0;
    int size = 0;
    reader.Number(tag, 1 << 20);
    reader.Number(size, 1 << 30);
    ArchiveReader record(reader.Bytes(size));
    if (!reader.ok() || tag <= last) return NotAGame();
    if (tag > kLastTag) return Newer();
    TailRecord<ArchiveReader>(record).VisitRecord(static_cast<Tag>(tag), state);
    if (!record.ok() || !record.done()) return NotAGame();
    last = tag;
  }
  return absl::OkStatus();
}

absl::Status ReadInto(GameState& state, int format, std::string_view bytes) {
  if (format > 2) return Newer();
  ArchiveReader reader(bytes);
  ReadRules(reader, bytes, state.rules);
  Format1(reader).VisitAfterRules(state, state.outcome.result);
  if (format < (state.position().is_variant() ? 2 : 1) || !reader.ok()) return NotAGame();
  if (state.irregularities.size() > 1)
    std::ranges::stable_sort(state.irregularities, {}, &Irregularity::ply);
  if (!IsConsistent(state)) return NotAGame();
  const TurnDetails turn = ImpliedTurn(state);
  state.late_press = turn.late_press;
  state.stopped_for_referral = turn.stopped_for_referral;
  if (format == 2) {
    if (absl::Status status = ReadTail(reader, state); !status.ok()) return status;
    if (!IsConsistent(state)) return NotAGame();
  }
  const bool is_plain = format == 1 && state.history.jumps.empty() && state.irregularities.empty();
  if (!reader.done() || (!is_plain && !state.history.IsSound())) return NotAGame();
  state.history.RecallPositions();
  return absl::OkStatus();
}

}  // namespace

int AppendState(const GameState& state, std::string& out) {
  out.reserve(out.size() + 400 + 2 * state.history.line.moves().size() +
              state.history.readings.size());
  const StockRules& stock = Stock()[state.rules.base];
  const bool is_stock = state.rules == stock.meant;
  if (is_stock) out += stock.bytes;
  ArchiveWriter writer(out);
  if (!is_stock) Format1(writer).Visit(Narrowed(state.rules));
  Format1(writer).VisitAfterRules(state, Narrowed(state.outcome.result));
  int format = 1;
  for (int tag = 1; tag <= kLastTag; ++tag) {
    if ((is_stock && static_cast<Tag>(tag) == Tag::kRules) || !Needs(state, static_cast<Tag>(tag)))
      continue;
    format = 2;
    std::string record;
    {
      ArchiveWriter record_writer(record);
      TailRecord<ArchiveWriter>(record_writer).VisitRecord(static_cast<Tag>(tag), state);
    }
    writer.Number(tag, kLastTag);
    writer.Raw(record);
  }
  return format;
}

absl::StatusOr<GameState> ReadState(int format, std::string_view bytes) {
  absl::StatusOr<GameState> state(absl::in_place);
  if (absl::Status status = ReadInto(*state, format, bytes); !status.ok())
    state = std::move(status);
  return state;
}

}  // namespace arbiter
