#include "core/game/state/history.h"

#include <algorithm>
#include <utility>

#include "core/base/varint.h"
#include "core/board/attempt.h"
#include "core/board/legal_moves.h"

namespace arbiter {
namespace {

// Most backends count milliseconds, which pack shorter; the lowest bit marks nanoseconds.
// Zero nanoseconds, which no time packs to, is `kNoReading`.
void AppendReading(absl::Duration reading, std::string& out) {
  if (reading == kNoReading) {
    out += '\1';
    return;
  }
  const auto nanos = static_cast<uint64_t>(absl::ToInt64Nanoseconds(reading));
  AppendVarint(nanos % 1'000'000 == 0 ? nanos / 1'000'000 * 2 : nanos * 2 + 1, out);
}

absl::Duration TakeReading(std::string_view& bytes) {
  const uint64_t packed = TakeVarint(bytes).value_or(0);
  if (packed == 1) return kNoReading;
  const auto count = static_cast<int64_t>(packed / 2);
  return packed % 2 == 0 ? absl::Milliseconds(count) : absl::Nanoseconds(count);
}

constexpr int kPliesBetweenBookmarks = 64;
constexpr int kMostMovesCounted = 500'000'000;  // Well within what a clock can hold.

// Passes the positions that the arbiter set up at `place`, and says whether there were any.
bool PassSetUps(const History& history, History::Place& place) {
  const size_t first = place.jumps;
  for (; place.jumps < history.jumps.size() && history.jumps[place.jumps].ply <= place.ply;
       ++place.jumps) {
    place.position = history.jumps[place.jumps].position;
    place.repeatable_plies = 0;
  }
  return place.jumps > first;
}

// Moves `place` on by a ply. False at a move that is neither legal nor marked as illegal.
bool PassPly(const History& history, History::Place& place,
             absl::FunctionRef<void(const History::Step&)> visit) {
  const bool corrected = PassSetUps(history, place);
  const Move move = history.line.moves()[place.ply];
  std::string_view readings = std::string_view(history.readings).substr(place.reading_bytes);
  const absl::Duration reading = TakeReading(readings);
  const Color mover = place.position.side_to_move();
  const Jump* jump = place.jumps < history.jumps.size() ? &history.jumps[place.jumps] : nullptr;
  if (jump != nullptr && jump->ply == place.ply + 1 && jump->by_illegal_move) {
    const Move queening = Move::Promotion(move.from(), move.to(), Role::kQueen);
    const bool queened =
        IsLegal(place.position, queening) && place.position.After(queening) == jump->position;
    visit({place.position, queened ? queening : move, queened, corrected, reading, queened});
    place.position = jump->position;
    place.repeatable_plies = 0;
    ++place.jumps;
  } else {
    if (!place.position.Admits(move)) return false;
    visit({place.position, move, true, corrected, reading});
    place.repeatable_plies = Line::Advance(place.position, move, place.repeatable_plies);
  }
  place.reading_bytes = history.readings.size() - readings.size();
  ++place.moves_made[mover];
  place.last_ply[mover] = ++place.ply;
  place.last_reading[mover] = reading;
  return true;
}

History::Place ReplayAll(const History& history,
                         absl::FunctionRef<void(const History::Step&)> visit) {
  History::Place place{.position = history.start};
  while (place.ply < history.plies() && PassPly(history, place, visit)) {
  }
  PassSetUps(history, place);
  return place;
}

size_t StartOfLastReading(std::string_view readings) {
  size_t start = readings.empty() ? 0 : readings.size() - 1;
  while (start > 0 && (readings[start - 1] & 0x80) != 0) --start;
  return start;
}

}  // namespace

ByColor<int32_t> MovesBefore(const Situation& position) {
  const int32_t full_moves = position.fullmove_number() - 1;
  return {{full_moves + (position.side_to_move() == Color::kBlack ? 1 : 0), full_moves}};
}

void History::Play(Move move, absl::Duration reading) {
  ++moves_made[position().side_to_move()];
  before_last = position();
  line.Play(move);
  AppendReading(reading, readings);
}

void History::PlayIllegal(Square from, Square to, const Situation& after, absl::Duration reading) {
  ++moves_made[position().side_to_move()];
  before_last.reset();
  line.Note(Move::Normal(Role::kPawn, from, to));
  line.Jump(after);
  jumps.push_back({plies(), true, after});
  AppendReading(reading, readings);
}

void History::AmendLastReading(absl::Duration reading) { AmendReading(plies(), reading); }

void History::AmendReading(int ply, absl::Duration reading) {
  std::string later;
  if (ply < plies()) {
    later = readings.substr(StartOfLastReading(readings));
    readings.erase(readings.size() - later.size());
  }
  readings.erase(StartOfLastReading(readings));
  AppendReading(reading, readings);
  if (!later.empty()) readings += later;
  while (!bookmarks.empty() && bookmarks.back().ply >= ply) bookmarks.pop_back();
}

void History::AddComment(std::string_view text) {
  if (!text.empty())
    comments.push_back({plies(), std::string(text), text.size() > kLongestComment});
}

size_t History::CommentBytes() const {
  size_t bytes = 0;
  for (const Comment& comment : comments) bytes += comment.text.size();
  return bytes;
}

void History::SetUp(const Situation& position) {
  line.Jump(position);
  jumps.push_back({plies(), false, position});
}

void History::Renumber() {
  const ByColor<int32_t> numbered = MovesBefore(position());
  for (const Color color : kColors)
    jumps.back().skipped_moves[color] += numbered[color] - moves_counted(color);
}

int History::MovesCounted(Color color, int made, int ply) const {
  int64_t count = earlier_moves[color] + made;
  for (const Jump& jump : jumps) count += jump.ply <= ply ? jump.skipped_moves[color] : 0;
  return static_cast<int>(std::clamp<int64_t>(count, 0, kMostMovesCounted));
}

History::Place History::PlaceAt(int ply) {
  const size_t nearest = std::min<size_t>(ply / kPliesBetweenBookmarks, bookmarks.size());
  Place place = nearest == 0 ? Place{.position = start} : bookmarks[nearest - 1];
  while (place.ply < ply && PassPly(*this, place, [](const Step&) {})) {
    // The last ply can still change, when its pawn becomes a queen.
    if (place.ply == (std::ssize(bookmarks) + 1) * kPliesBetweenBookmarks && place.ply < plies())
      bookmarks.push_back(place);
  }
  PassSetUps(*this, place);
  return place;
}

void History::RewindTo(int plies) {
  const Place place = PlaceAt(std::clamp(plies, 0, this->plies()));
  assumed.ClearAfter(place.ply);
  draw_offers.ClearAfter(place.ply);
  line.Truncate(place.ply, place.position, place.repeatable_plies);
  moves_made = place.moves_made;
  readings.resize(place.reading_bytes);
  jumps.resize(place.jumps);
  before_last.reset();
  std::erase_if(early_periods,
                [&place](const EarlyPeriod& early) { return early.ply > place.ply; });
  while (!comments.empty() && comments.back().ply > place.ply) comments.pop_back();
  while (!bookmarks.empty() && bookmarks.back().ply >= place.ply) bookmarks.pop_back();
}

void History::Rewrite(int ply, std::span<const Move> moves) {
  const std::tuple kept(readings, draw_offers);
  RewindTo(ply);
  for (const Move move : moves) Play(move, absl::ZeroDuration());
  std::tie(readings, draw_offers) = kept;
}

void History::Replay(absl::FunctionRef<void(const Step&)> visit) const { ReplayAll(*this, visit); }

void History::ReplayLast(absl::FunctionRef<void(const Step&)> visit) const {
  if (before_last) {
    std::string_view last = std::string_view(readings).substr(StartOfLastReading(readings));
    visit({*before_last, line.moves().back(), true, false, TakeReading(last)});
    return;
  }
  int ply = 0;
  Replay([&](const Step& step) {
    if (++ply == plies()) visit(step);
  });
}

void History::RecallPositions() {
  if (!line.needs_positions()) return;
  std::vector<Situation> earlier;
  Replay([&earlier](const Step& step) { earlier.push_back(step.before); });
  line.Recall(std::move(earlier));
}

bool History::IsSound() const {
  const Place end = ReplayAll(*this, [](const Step&) {});
  return end.ply == plies() && end.position == position() &&
         end.repeatable_plies == line.repeatable_plies() && end.moves_made == moves_made &&
         end.reading_bytes == readings.size() && end.jumps == jumps.size();
}

}  // namespace arbiter
