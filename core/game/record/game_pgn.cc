#include "core/game/record/game_pgn.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/clock/ceiling.h"
#include "core/clock/time_control_text.h"
#include "core/notation/fen.h"
#include "core/notation/move_writer.h"
#include "core/notation/pgn_writer.h"

namespace arbiter {
namespace {

// One of the values that the PGN standard lists.
std::string_view TerminationTag(Termination termination) {
  switch (termination) {
    case Termination::kNone:
      return "unterminated";
    case Termination::kTimeout:
    case Termination::kBothFlags:
      return "time forfeit";
    case Termination::kAborted:
    case Termination::kAbandoned:
    case Termination::kAbsence:
      return "abandoned";
    case Termination::kIllegalMoves:
    case Termination::kMisconduct:
      return "rules infraction";
    case Termination::kWrongSetup:
    case Termination::kQuickplayClaim:
    case Termination::kIllegalPosition:
    case Termination::kDeclared:
    case Termination::kAdjudicated:
      return "adjudication";
    default:
      return "normal";
  }
}

// What resuming needs, where the move numbers and last clock times would mislead about the periods.
void WriteClockTags(const GameState& state, const Situation& start, PgnWriter& writer) {
  const Clock& clock = *state.clock;
  ByColor<int32_t> earlier;
  ByColor<int32_t> paid;
  ByColor<std::string> left;
  bool ahead = false;
  bool behind = false;  // The move that earns a period is not yet pressed.
  for (const Color color : kColors) {
    const Periods& periods = clock.control().periods[color];
    const int credited = clock.state().sides[color].credited_period;
    const int earned = PlaceAfter(periods, state.history.moves_counted(color)).ordinal;
    Clock completed = clock;
    completed.SetMoves(color, state.history.moves_counted(color));
    earlier[color] = state.history.MovesCounted(color, /*made=*/0, /*ply=*/0);
    paid[color] = completed.state().sides[color].credited_period + 1;
    left[color] = FormatSeconds(completed.remaining(color));
    ahead |= credited > earned || (clock.control().add_period_at_zero && earned > 0);
    behind |= credited < earned;
  }
  if (std::ranges::any_of(clock.control().periods.values, CountsMoves) &&
      earlier != MovesBefore(start))
    writer.AddTag(kEarlierMovesTag, absl::StrJoin(earlier.values, " "));
  if (ahead) writer.AddTag(kPeriodsPaidTag, absl::StrJoin(paid.values, " "));
  if (ahead || behind) writer.AddTag(kTimeLeftTag, absl::StrJoin(left.values, " "));
}

std::string DeclaredReason(const GameState& state) {
  const auto latest = std::ranges::find(state.incidents.rbegin(), state.incidents.rend(),
                                        Incident::Kind::kResultDeclared, &Incident::kind);
  return latest == state.incidents.rend() ? "" : latest->text;
}

// An increment that the arbiter granted is written as a further period, which adds no time.
ByColor<Periods> PeriodsAsPlayed(const GameState& state) {
  if (!state.clock) return {};
  ByColor<Periods> both = state.clock->control().periods;
  const auto grant =
      std::ranges::find(state.incidents, Incident::Kind::kIncrementGranted, &Incident::kind);
  if (grant == state.incidents.end()) return both;
  for (const Color color : kColors) {
    Periods& periods = both[color];
    int moves = state.history.MovesCounted(Color::kBlack, grant->ply / 2, grant->ply);
    for (const Period& period : periods) moves -= period.moves;
    if (moves <= 0 || periods.back().moves > 0 || periods.back().per_move) continue;
    const Period later = {.increment = std::exchange(periods.back().increment, kNoTime)};
    periods.back().moves = moves;
    periods.push_back(later);
  }
  return both;
}

void WriteTags(const GameState& state, const Situation& start,
               std::map<std::string, std::string> tags, PgnWriter& writer) {
  tags.try_emplace("Date",
                   state.start_time == absl::UnixEpoch()
                       ? "????.??.??"
                       : absl::FormatTime("%E4Y.%m.%d", state.start_time, absl::UTCTimeZone()));
  for (const char* name : {"Event", "Site", "Date", "Round", "White", "Black"}) {
    const auto given = tags.extract(name);
    writer.AddTag(name, given ? given.mapped() : "?");
  }
  writer.AddTag("Result", ToText(ToPgnResult(state.outcome.result)));
  AddStartTags(start, writer);
  const ByColor<Periods> periods = PeriodsAsPlayed(state);
  if (periods[Color::kWhite] == periods[Color::kBlack]) {
    writer.AddTag("TimeControl", ToPgnTimeControl(periods[Color::kWhite]));
  } else {
    for (const Color color : kColors)
      writer.AddTag(absl::StrCat(Name(color), "TimeControl"), ToPgnTimeControl(periods[color]));
  }
  std::vector<std::string_view> per_move;
  for (const Color color : kColors) {
    if (state.clock && periods[color].back().per_move) per_move.push_back(Name(color));
  }
  if (!per_move.empty()) writer.AddTag(kTimePerMoveTag, absl::StrJoin(per_move, " "));
  if (state.clock && !state.outcome.over()) WriteClockTags(state, start, writer);
  writer.AddTag("Termination", TerminationTag(state.outcome.termination));
  if (state.outcome.termination == Termination::kDeclared)
    writer.AddTag(kDeclaredResultTag, DeclaredReason(state));
  if (state.rules.draw_odds) writer.AddTag(kDrawOddsTag, Name(*state.rules.draw_odds));
  for (const Color color : kColors) {
    if (state.clock && state.clock->state().sides[color].berserk)
      tags[absl::StrCat(Name(color), "Berserk")] = "true";
  }
  constexpr std::array kDetermined = {"Result",
                                      "Variant",
                                      "SetUp",
                                      "FEN",
                                      "TimeControl",
                                      "WhiteTimeControl",
                                      "BlackTimeControl",
                                      "Termination",
                                      kIrregularPlyTag.data(),
                                      kDeclaredResultTag.data(),
                                      kDrawOddsTag.data(),
                                      kEarlierMovesTag.data(),
                                      kPeriodsPaidTag.data(),
                                      kTimeLeftTag.data(),
                                      kTimePerMoveTag.data()};
  for (const auto& tag : tags) {
    if (IsTagName(tag.first) && std::ranges::none_of(kDetermined, [&tag](const char* name) {
          return absl::EqualsIgnoreCase(tag.first, name);
        })) {
      writer.AddTag(tag.first, tag.second);
    }
  }
}

class MovetextWriter {
 public:
  MovetextWriter(const GameState& state, PgnWriter& writer) : state_(state), writer_(writer) {
    if (state.clock) ceiling_.emplace(state.clock->control().periods);
  }

  // Writes the moves, and returns the position that they start from.
  Situation Write() {
    const History& history = state_.history;
    Situation start = history.position();
    NoteIncidents();
    history.Replay([&](const History::Step& step) {
      if (ply_ == 0) start = step.before;
      if (step.after_correction) NoteSetUp(step.before);
      ++ply_;
      WriteStep(step);
      NoteIncidents();
    });
    if (!history.jumps.empty() && !history.jumps.back().by_illegal_move &&
        history.jumps.back().ply == ply_)
      NoteSetUp(history.position());
    if (history.draw_offers.Has(ply_ + 1))
      writer_.AddComment(absl::StrCat("(=) by ", Name(history.position().side_to_move())));
    if (!state_.outcome.over()) return start;
    if (first_in_comment_) writer_.AddTag(kIrregularPlyTag, absl::StrCat(*first_in_comment_));
    writer_.AddComment(absl::StrCat(state_.outcome.message, " (", state_.outcome.article, ")"));
    return start;
  }

 private:
  void NoteIncidents() {
    for (; incident_ < state_.incidents.size() && state_.incidents[incident_].ply <= ply_;
         ++incident_) {
      const Incident& incident = state_.incidents[incident_];
      // A declared result is told as an ending, in the last comment or by what replaced it.
      const bool told = incident.kind == Incident::Kind::kResultDeclared && !incident.ending;
      if (incident.kind != Incident::Kind::kResumed && !told)
        writer_.AddComment(Describe(incident));
    }
  }

  void NoteSetUp(const Situation& position) {
    if (ply_ == 0) return;  // It is the game's start.
    if (!first_in_comment_) first_in_comment_ = ply_ + 1;
    // A comment cannot hold brackets, so pockets go as a ninth rank.
    writer_.AddComment(absl::StrCat(
        kSetUpNote, absl::StrReplaceAll(ToFen(position), {{"[", "/"}, {"]", ""}}), "."));
  }

  void WriteStep(const History::Step& step) {
    const Color mover = step.before.side_to_move();
    if (!step.legal && !first_in_comment_) first_in_comment_ = ply_;
    if (first_in_comment_) {
      writer_.AddMoveAsComment(
          step.legal
              ? absl::StrCat(step.before.fullmove_number(), mover == Color::kWhite ? ". " : "... ",
                             ToSan(step.before, step.move))
              : absl::StrCat(kIllegalMoveNote, step.move.from().name(), "-", step.move.to().name(),
                             "."),
          ceiling_ && step.reading != kNoReading ? std::optional(step.reading) : std::nullopt);
      WriteComments();
    } else {
      writer_.AddMoveText(step.before.fullmove_number(), mover, ToSan(step.before, step.move));
      WriteComments();  // Tools look for an engine's score right after the move.
      if (ceiling_) WriteClock(mover, absl::Trunc(step.reading, absl::Milliseconds(1)));
    }
    if (state_.history.assumed.Has(ply_))
      writer_.AddComment("This move is assumed: the board did not report it.");
    if (state_.history.draw_offers.Has(ply_)) writer_.AddComment("(=)");
    if (step.queened) writer_.AddComment("The pawn was not replaced, and became a queen.");
  }

  void WriteComments() {
    const std::vector<History::Comment>& comments = state_.history.comments;
    for (; comment_ < comments.size() && comments[comment_].ply <= ply_; ++comment_)
      writer_.AddAnnotation(ceiling_
                                ? absl::StrReplaceAll(comments[comment_].text, {{"%clk", "clk"}})
                                : comments[comment_].text);
  }

  void WriteClock(Color mover, absl::Duration reading) {
    ceiling_->Move(mover);
    if (reading == kNoReading) return;
    if (ceiling_->Allows(mover, reading)) {
      writer_.AddClock(reading);
      ceiling_->Set(mover, std::min(reading, ceiling_->most(mover)));  // Small gifts add up.
    } else {
      writer_.AddAdjustedClock(reading);
      ceiling_->Set(mover, reading);
    }
  }

  const GameState& state_;
  PgnWriter& writer_;
  std::optional<ClockCeiling> ceiling_;
  int ply_ = 0;
  size_t incident_ = 0;
  size_t comment_ = 0;
  std::optional<int> first_in_comment_;
};

}  // namespace

PgnResult ToPgnResult(Result result) {
  switch (result) {
    case Result::kWhiteWins:
      return PgnResult::kWhiteWins;
    case Result::kBlackWins:
      return PgnResult::kBlackWins;
    case Result::kDraw:
      return PgnResult::kDraw;
    case Result::kBothLose:
      return PgnResult::kBothLose;
    case Result::kHalfToWhite:
      return PgnResult::kHalfToWhite;
    case Result::kHalfToBlack:
      return PgnResult::kHalfToBlack;
    case Result::kOngoing:
    case Result::kCancelled:
      break;
  }
  return PgnResult::kUnknown;
}

std::string ToPgn(const GameState& state, const std::map<std::string, std::string>& tags) {
  PgnWriter writer;
  const Situation start = MovetextWriter(state, writer).Write();
  WriteTags(state, start, tags, writer);
  return std::move(writer).Finish(ToPgnResult(state.outcome.result));
}

}  // namespace arbiter
