#include "service/token/state_format.h"

#include <algorithm>

#include "service/token/consistency.h"
#include "service/token/tail.h"

namespace arbiter {
namespace {

absl::Status NotAGame() {
  return absl::InvalidArgumentError("the token does not hold a valid game");
}

absl::Status Newer() {
  return absl::UnavailableError(
      "the token was written by a later release than this replica's; retry on another");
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
  Format1(reader).VisitState(state, state.rules, state.outcome.result);
  if (format < 1 || !reader.ok()) return NotAGame();
  state.rules = Widened(state.rules);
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
  return reader.done() && (is_plain || state.history.IsSound()) ? absl::OkStatus() : NotAGame();
}

}  // namespace

int AppendState(const GameState& state, std::string& out) {
  out.reserve(out.size() + 400 + 2 * state.history.line.moves().size() +
              state.history.readings.size());
  ArchiveWriter writer(out);
  Format1(writer).VisitState(state, Narrowed(state.rules), Narrowed(state.outcome.result));
  int format = 1;
  for (int tag = 1; tag <= kLastTag; ++tag) {
    if (!Needs(state, static_cast<Tag>(tag))) continue;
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
