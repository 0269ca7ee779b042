#include "service/token/frozen/formats.h"

#include <algorithm>
#include <vector>

#include "core/base/status_macros.h"
#include "service/token/consistency.h"
#include "service/token/frozen/format_2.h"

namespace arbiter {
namespace {

// Nearly every game has a named ruleset as it comes, so its bytes are worked out once.
struct StockRules {
  std::string bytes;
  Ruleset meant;  // By those bytes alone.
  bool needs_record = false;
};

const std::vector<StockRules>& Stock() {
  static const auto* const stock = [] {
    auto* all = new std::vector<StockRules>;
    for (const NamedRuleset& named : NamedRulesets()) {
      StockRules& rules = all->emplace_back();
      {
        ArchiveWriter writer(rules.bytes);
        Format1(writer).Visit(Narrowed(named.rules));
      }
      ArchiveReader reader(rules.bytes);
      Format1(reader).Visit(rules.meant);
      rules.meant = Widened(rules.meant);
      rules.needs_record = Widened(Narrowed(named.rules)) != named.rules;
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

absl::Status ReadTail(ArchiveReader& reader, GameState& state, LaterReader later) {
  bool needs_check = false;
  for (int last = 0; last == 0 || !reader.done();) {
    int tag = 0;
    int size = 0;
    reader.Number(tag, 1 << 20);
    reader.Number(size, 1 << 30);
    const std::string_view bytes = reader.Bytes(size);
    if (!reader.ok() || tag <= last) return NotAGame();
    last = tag;
    if (tag > kLastTag) {
      ARBITER_ASSIGN_OR_RETURN(const bool had_state, later(tag, bytes));
      needs_check |= had_state;
      continue;
    }
    needs_check |= static_cast<Tag>(tag) != Tag::kVariant;
    ArchiveReader record(bytes);
    TailRecord<ArchiveReader>(record).VisitRecord(static_cast<Tag>(tag), state);
    if (!record.ok() || !record.done()) return NotAGame();
  }
  return !needs_check || IsConsistent(state) ? absl::OkStatus() : NotAGame();
}

}  // namespace

bool AppendFormats(const GameState& state, bool has_named_rules, std::string& out) {
  const StockRules& stock = Stock()[state.rules.base];
  const bool is_stock = has_named_rules || state.rules == stock.meant;
  const bool bytes_suffice = is_stock && !(has_named_rules && stock.needs_record);
  if (is_stock) out += stock.bytes;
  {
    ArchiveWriter writer(out);
    if (!is_stock) Format1(writer).Visit(Narrowed(state.rules));
    Format1(writer).VisitAfterRules(state, Narrowed(state.outcome.result));
  }
  const size_t end = out.size();
#pragma GCC unroll 14  // Then each test is a few instructions.
  for (int tag = 1; tag <= kLastTag; ++tag) {
    if ((bytes_suffice && static_cast<Tag>(tag) == Tag::kRules) ||
        !Needs(state, static_cast<Tag>(tag)))
      continue;
    std::string record;
    {
      ArchiveWriter writer(record);
      TailRecord<ArchiveWriter>(writer).VisitRecord(static_cast<Tag>(tag), state);
    }
    AppendRecord(tag, record, out);
  }
  return out.size() > end;
}

void AppendRecord(int tag, std::string_view bytes, std::string& out) {
  ArchiveWriter writer(out);
  writer.Number(tag, tag);
  writer.Raw(bytes);
}

absl::Status ReadFormats(int format, std::string_view bytes, GameState& state, LaterReader later) {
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
  if (format == 2) return ReadTail(reader, state, later);
  return reader.done() ? absl::OkStatus() : NotAGame();
}

}  // namespace arbiter
