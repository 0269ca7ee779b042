#include "service/token/consistency.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "core/base/varint.h"
#include "core/board/legal_moves.h"
#include "core/game/state/breaches.h"

namespace arbiter {
namespace {

// Far more than any that we write. Every ruling after the end repeats the outcome's.
constexpr size_t kLongestText = 2048;
// The first and the last instant that the API takes.
constexpr absl::Time kEarliestTime = absl::FromUnixSeconds(-62'135'596'800);
constexpr absl::Time kLatestTime = absl::FromUnixSeconds(247'090'867'200);

int CountVarints(std::string_view bytes) {
  int count = 0;
  for (uint64_t word = 0; bytes.size() >= sizeof(word); bytes.remove_prefix(sizeof(word))) {
    std::memcpy(&word, bytes.data(), sizeof(word));
    count += std::popcount(~word & kTopBits);
  }
  for (const char byte : bytes) count += static_cast<signed char>(byte) >= 0 ? 1 : 0;
  return count;
}

bool IsPeriod(int32_t ordinal) { return ordinal >= 0 && ordinal <= 1'000'000'000; }

bool AreChessMoves(std::span<const Move> moves) {
  // A set of the kinds rather than a search, as that has no branch to mispredict.
  uint32_t kinds = 0;
  for (const Move move : moves) kinds |= 1U << (move.bits() >> 12);
  constexpr uint32_t kKnownKinds = [] {
    uint32_t known = 0;
    for (int kind = 0; kind < 16; ++kind)
      known |= Move::FromBits(kind << 12).has_known_kind() ? 1U << kind : 0;
    return known;
  }();
  return (kinds & ~kKnownKinds) == 0;
}

bool HistoryFits(const History& history) {
  int last = 0;
  for (const Jump& jump : history.jumps) {
    if (jump.ply < last + (jump.by_illegal_move ? 1 : 0) || jump.ply > history.plies())
      return false;
    last = jump.ply;
  }
  const auto [white, black] = history.moves_made.values;
  return std::ranges::all_of(history.early_periods, IsPeriod, &EarlyPeriod::period) &&
         (history.start.is_variant() || AreChessMoves(history.line.moves())) &&
         CountVarints(history.readings) == history.plies() &&
         int64_t{white} + black == history.plies() &&
         (!history.jumps.empty() || !history.position().IsIllegal());
}

bool BreachFits(const GameState& state, const Irregularity& breach) {
  using Kind = Irregularity::Kind;
  const History& history = state.history;
  if (breach.touched.size() > 64) return false;
  if (breach.kind == Kind::kPressWithoutMove) return breach.ply <= history.plies();
  if (breach.number() != history.plies()) return breach.number() < history.plies();
  const bool jumped = !history.jumps.empty() && history.jumps.back().ply == history.plies() &&
                      history.jumps.back().by_illegal_move;
  return breach.offender != state.position().side_to_move() &&
         (jumped || breach.kind == Kind::kTwoHands || breach.kind == Kind::kTouchMove);
}

bool TurnFits(const GameState& state) {
  const Color mover = state.position().side_to_move();
  const auto fits = [&state](const Irregularity& breach) { return BreachFits(state, breach); };
  return (!state.unpressed ||
          (state.unpressed != mover && state.history.moves_made[*state.unpressed] > 0)) &&
         (!state.late_press || (state.clock && state.history.moves_made[mover] > 0)) &&
         (!state.stopped_for_referral || state.stopped) &&
         (state.clock || (!state.quickplay && !state.increment_request)) &&
         state.touched.size() <= 64 && std::ranges::all_of(state.irregularities, fits);
}

bool HasShortText(const Outcome& outcome) {
  return outcome.message.size() + outcome.article.size() <= kLongestText;
}

bool CommentsFit(const History& history) {
  int last = 0;
  for (const History::Comment& comment : history.comments) {
    if (comment.ply <= last || comment.text.empty() ||
        comment.is_long != (comment.text.size() > History::kLongestComment))
      return false;
    last = comment.ply;
  }
  return last <= history.plies() && history.CommentBytes() <= History::kMostCommentBytes;
}

bool PendingFits(const GameState& state) {
  const std::vector<Jump>& jumps = state.history.jumps;
  return state.first_move_left <= state.first_move_time &&
         state.first_move_time <= Clock::kMostTime &&
         (!state.premove ||
          (state.premove->text.size() <= kLongestText && !state.rules.over_the_board() &&
           state.premove->player != state.position().side_to_move())) &&
         (!state.reopened || state.stopped) &&
         state.revisable_plies <= state.history.plies() - (jumps.empty() ? 0 : jumps.back().ply);
}

bool PlanFits(const GameState& state) {
  if (!state.plan) return true;
  const auto fits = [](const std::vector<std::string>& line) {
    return !line.empty() && line.size() % 2 == 0;
  };
  return !state.premove && !state.rules.over_the_board() &&
         state.plan->player != state.position().side_to_move() && !state.plan->lines.empty() &&
         std::ranges::all_of(state.plan->lines, fits);
}

bool TermsFit(const GameState& state) {
  const absl::Duration window = state.terms.reorder_window;
  const absl::Duration wait = state.terms.reconnect_time.value_or(kNoTime);
  const auto fits = [&state](const Presence& presence) {
    return !presence.gone_since ||
           (presence.gone_since <= state.latest() && presence.gone_since >= kEarliestTime);
  };
  const auto has_come = [&state](const std::optional<PlanArrival>& arrival) {
    return !arrival || arrival->time <= state.latest();
  };
  return std::ranges::all_of(state.last_plan.values, has_come) &&
         (!state.terms.adjudication || !state.rules.over_the_board()) &&
         state.caught_up_to <= state.time && window >= kNoTime && window <= Terms::kLongestWindow &&
         wait >= kNoTime && wait <= Terms::kLongestReconnectTime &&
         std::ranges::all_of(state.presence.values, fits) &&
         (!state.latest_time ||
          (state.latest_time > state.time && state.latest_time <= state.time + window));
}

// A variant has nothing that belongs to play over the board.
bool VariantFits(const GameState& state) {
  const Variant variant = state.history.start.variant();
  const bool is_variant = state.history.start.is_variant();
  const auto fits = [&](const Jump& jump) {
    return jump.position.variant() == variant && !(is_variant && jump.by_illegal_move);
  };
  return state.position().variant() == variant && std::ranges::all_of(state.history.jumps, fits) &&
         (!is_variant || (!state.rules.over_the_board() && state.touched.empty() &&
                          state.irregularities.empty() && state.revisable_plies == 0));
}

bool OutcomeFits(const GameState& state) {
  const Outcome& outcome = state.outcome;
  if (!outcome.over()) return outcome.termination == Termination::kNone;
  Situation position = state.position();
  for (const Move move : outcome.mate_line) {
    if (!IsLegal(position, move)) return false;
    position.Play(move);
  }
  return outcome.termination != Termination::kNone && HasShortText(outcome) &&
         outcome.ply <= state.history.plies();
}

bool IncidentsFit(const GameState& state) {
  const auto fits = [&state](const Incident& incident) {
    return incident.ply <= state.history.plies() && incident.time <= state.latest() &&
           incident.text.size() <= kLongestText && IsPeriod(incident.period.value_or(0)) &&
           (!incident.clock || state.clock) &&
           (!incident.ending || (incident.ending->over() && incident.ending->mate_line.empty() &&
                                 HasShortText(*incident.ending)));
  };
  return state.incidents.size() <= kMostIncidents && std::ranges::all_of(state.incidents, fits) &&
         std::ranges::is_sorted(state.incidents, {}, &Incident::ply);
}

}  // namespace

bool IsConsistent(const GameState& state) {
  return state.start_time <= state.time && state.time <= kLatestTime &&
         state.rules.dead_position != MateTest::kUsChess &&
         (!state.clock || state.clock->state().time == state.time) && VariantFits(state) &&
         HistoryFits(state.history) && TurnFits(state) && OutcomeFits(state) &&
         IncidentsFit(state) && CommentsFit(state.history) && PendingFits(state) &&
         TermsFit(state) && PlanFits(state);
}

absl::Status NotAGame() {
  return absl::InvalidArgumentError("the token does not hold a valid game");
}

}  // namespace arbiter
