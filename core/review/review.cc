#include "core/review/review.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/notation/move_reader.h"
#include "core/review/clock_audit.h"
#include "core/review/ending_audit.h"
#include "core/review/main_line.h"
#include "core/review/move_numbers.h"
#include "core/review/origin.h"
#include "core/review/recorded_facts.h"
#include "core/review/recorded_times.h"
#include "core/review/safeguard.h"

namespace arbiter {
namespace {

void CheckRepeatedResult(Audit& audit) {
  const PgnTag* first = audit.game.FindTag("Result");
  if (first == nullptr) return;
  for (const PgnTag& tag : std::span(first + 1, audit.game.tags.data() + audit.game.tags.size())) {
    if (tag.name != first->name || tag.raw_value == first->raw_value) continue;
    audit.Warn(Finding::Kind::kUnreadableTag, 0, tag.name.data(),
               absl::StrCat("There are two Result tags, ", Quoted(first->Value()), " and ",
                            Quoted(tag.Value()), ". The first was taken."));
    return;
  }
}

void ReadResult(Audit& audit) {
  const std::optional<PgnResult> tag = ResultInTag(audit.game);
  const std::optional<PgnResult> ending = audit.game.ending;
  const bool tag_decides = tag && (*tag != PgnResult::kUnknown || !ending);
  if (tag || ending) audit.review.recorded = ToResult(tag_decides ? *tag : *ending);
  if (const PgnTag* written = tag ? nullptr : audit.game.FindTag("Result");
      written != nullptr && !written->raw_value.empty() && written->raw_value != "?")
    audit.Warn(Finding::Kind::kUnreadableTag, 0, written->name.data(),
               absl::StrCat("The Result tag ", Quoted(written->Value()), " cannot be read."));
  CheckRepeatedResult(audit);
  if (!tag || !ending || *tag == *ending || !EndsMovetext(*tag)) return;
  Finding& finding =
      audit.Error(Finding::Kind::kResultMismatch, audit.written_plies(), audit.game.end,
                  absl::StrCat("The Result tag says ", ToText(*tag), " but the moves end with ",
                               ToText(*ending), "."));
  // A feed may fill in one before the other.
  if (*tag == PgnResult::kUnknown || *ending == PgnResult::kUnknown)
    finding.severity = Finding::Severity::kWarning;
}

void CheckEncoding(Audit& audit) {
  for (const std::string_view text :
       {audit.game.head, audit.game.is_ascii ? std::string_view() : audit.game.movetext}) {
    if (IsAscii(text) || !HasWordInUnknownEncoding(text)) continue;
    audit.Warn(
        Finding::Kind::kEncoding, 0, audit.game.start,
        "Some text is neither UTF-8 nor likely Latin-1. Name the encoding, such as windows-1251.");
    return;
  }
}

// A brace inside a comment is harmless unless the comment has swallowed moves.
void CheckSyntax(Audit& audit, const Replay& replay) {
  const PgnGame& game = audit.game;
  for (const PgnGame::Problem& problem : game.problems)
    audit.Error(Finding::Kind::kSyntax, problem.ply, problem.where, problem.message);
  const int first =
      2 * replay.start.fullmove_number() + static_cast<int>(replay.start.side_to_move());
  for (const PgnGame::DoubtfulComment& comment : game.doubtful_comments) {
    constexpr const char* kMessage = "This \"{\" is not closed before the next one opens.";
    bool out_of_step = comment.ply == replay.line.plies() && !replay.complete;
    for (int ply = comment.ply; ply < std::min(comment.ply + 2, audit.written_plies()); ++ply) {
      const int number = game.NumberBefore(game.plies[ply].text);
      out_of_step |= number != 0 && number != (first + ply) / 2;
    }
    const Situation& last = replay.line.position();
    if (out_of_step) {
      audit.Error(Finding::Kind::kSyntax, comment.ply, comment.where, kMessage);
    } else if (comment.ply == audit.written_plies() &&
               Resolve(last, *ReadMove(last, comment.last_word, audit.options.language))) {
      audit.Warn(Finding::Kind::kSyntax, comment.ply, comment.where, kMessage);
    }
  }
}

// Export format would settle in silence what the text is, or whose the first move is.
bool DoubtsTheReading(const Finding& finding) {
  return finding.kind == Finding::Kind::kEncoding ||
         (finding.kind == Finding::Kind::kMoveNumber && finding.ply == 1);
}

// Sets the review's `pgn`, if the game can be written anew. False if changes were made in vain.
bool GiveBack(Audit& audit, const Replay& replay) {
  Review& review = audit.review;
  const Changes& changes = replay.changes;
  const bool has_error = std::ranges::find(review.findings, Finding::Severity::kError,
                                           &Finding::severity) != review.findings.end();
  const bool has_all_moves = replay.line.plies() + changes.dropped_plies ==
                             std::ssize(audit.game.plies) + changes.added_plies;
  if (!has_all_moves || !audit.game.problems.empty() ||
      std::ranges::any_of(review.findings, DoubtsTheReading) || (has_error && !changes.any()))
    return !changes.any();
  std::string pgn = Rewrite(audit.game, replay.main_line(), audit.options.language, changes);
  if (!KeepsEverything(audit.game, audit.options.language, changes, pgn)) {
    audit.Note(
        "The game was copied as it was, as export format would lose some of it, such as a stray "
        "word, a false mark or a variation that is not legal.");
    return !changes.any();
  }
  review.pgn = std::move(pgn);
  review.repaired = changes.any();
  return true;
}

void KeepMoves(Audit& audit, const Replay& replay) {
  Situation position = replay.start;
  std::vector<Review::Ply>& plies = audit.review.moves;
  const RecordedTimes times =
      ReadTimes(audit.game, RecordedControl(audit.game, audit.options.time_control)
                                .value_or(TimeControlReading())
                                .periods);
  for (const Move move : replay.line.moves()) {
    // Plies that were put in have no text, and those after them were written earlier.
    const int first_added = replay.changes.ply - 1;
    const int index = static_cast<int>(plies.size());
    const int written = index - (index >= first_added ? replay.changes.added_plies : 0);
    const bool was_added = index >= first_added && written < first_added;
    const std::string_view comments = was_added ? "" : audit.game.plies[written].comments;
    std::optional<absl::Duration> reading = was_added ? std::nullopt : times.plies[written].shown;
    if (reading > Clock::kMostTime) reading.reset();
    plies.push_back({position, move, reading, WordsOfComments(comments)});
    position.Play(move);
  }
}

// The moves are tried from the usual start, which the position may have been.
void CheckPositionIsGiven(Audit& audit, const Replay& replay) {
  if (audit.game.plies.empty() || !LacksPosition(audit.game)) return;
  constexpr std::string_view kMissing =
      "The position is missing: the tags call for a FEN tag, and there is none. ";
  if (replay.complete) {
    audit.Warn(Finding::Kind::kBadPosition, 0, audit.game.start,
               absl::StrCat(kMissing, "The game was judged from the usual start."));
  } else {
    audit.Error(Finding::Kind::kBadPosition, 0, audit.game.start,
                absl::StrCat(kMissing, "The moves do not fit the usual start."));
  }
}

// False if it must be done again without mending.
bool Judge(Audit& audit, const Situation& start) {
  const ReviewOptions& options = audit.options;
  CheckFirstMover(audit, start);
  Replay replay = PlayMainLine(audit, start);
  CheckPositionIsGiven(audit, replay);
  CheckSyntax(audit, replay);
  if (replay.complete && replay.changes.added_plies == 0 && !audit.Has(Finding::Kind::kSyntax) &&
      !audit.Has(Finding::Kind::kMoveNumber))
    CheckMoveNumbers(audit, start);
  JudgeEnding(audit, replay);
  if (options.check_clocks || !options.time_control.empty()) {
    // After a pair that was left out, the times no longer go with their moves.
    AuditClocks(audit, start,
                replay.changes.added_plies > 0 ? replay.changes.ply - 1 : audit.review.plies);
  }
  if (audit.game.has_variations && options.check_variations && audit.game.problems.empty()) {
    CheckVariations(audit, replay.main_line());
  } else if (audit.game.has_variations) {
    audit.Note("Variations were not checked.");
  }
  if (options.keep_moves) KeepMoves(audit, replay);
  audit.budget.Spend(audit.oracle.nodes_used());
  return !options.repair || GiveBack(audit, replay);
}

// Copies a game that was not written anew, and says what the user might not expect of the text.
void CompleteRepair(Review& review, Language language) {
  const std::string_view source = review.game->source;
  if (!IsAscii(source) && !HasWordInUnknownEncoding(source) && ToUtf8(source) != source)
    review.notes.emplace_back("Text that is not UTF-8 was read as Latin-1, and written as UTF-8.");
  if (!review.pgn.empty()) return;
  review.pgn = CopyOut(source);
  if (!language.is_english())
    review.notes.emplace_back(
        "The game was copied, so it keeps the piece letters of its language.");
}

bool DependsOnRules(const Finding& finding) {
  return finding.kind == Finding::Kind::kWrongResult ||
         finding.kind == Finding::Kind::kFalseClaim ||
         finding.kind == Finding::Kind::kMovesAfterEnd;
}

}  // namespace

void Reviewer::Open(const PgnSection& section) {
  reader_.Open(section);
  too_large_ = section.too_large;
}

std::optional<Review> Reviewer::Next() {
  const PgnGame* game = reader_.Next();
  if (game == nullptr) return std::nullopt;
  budget_.EarnFor(std::ssize(game->head) + std::ssize(game->movetext));
  std::optional<Review> review = Examine(*game, options_.rules, options_.repair);
  if (options_.rules_are_default) PointToWritersRules(*review);
  if (options_.repair && !too_large_) CompleteRepair(*review, options_.language);
  std::ranges::stable_sort(review->findings, {}, &Finding::ply);
  return review;
}

std::string Reviewer::OtherText() const {
  return options_.repair ? CopyOut(reader_.skipped_text()) : "";
}

Review Reviewer::Examine(const PgnGame& game, const Ruleset& rules, bool mends) {
  MateOracle::Options search = options_.search;
  search.total_nodes = std::min(search.total_nodes, budget_.nodes());
  Audit audit{game,
              options_,
              reader_,
              budget_,
              RulesOnDate(game, rules),
              ReadStatedEnding(game),
              mends,
              MateOracle(std::move(search)),
              {.game = &game, .line = reader_.LineOf(game.start)}};
  ReadResult(audit);
  CheckEncoding(audit);
  const absl::StatusOr<Situation> start = RecordedStart(game, &audit.review.notes);
  if (too_large_) {
    audit.Error(Finding::Kind::kOverLimit, 0, game.start,
                "The game exceeds the limit on the size of one PGN game, and was not judged.");
  } else if (absl::IsUnimplemented(start.status())) {
    audit.Warn(Finding::Kind::kUnsupportedVariant, 0, game.start,
               std::string(start.status().message()));
  } else if (!start.ok()) {
    audit.Error(Finding::Kind::kBadPosition, 0, game.start, std::string(start.status().message()));
  } else if (const absl::Status playable = CheckPlayable(rules, *start); !playable.ok()) {
    audit.Error(Finding::Kind::kUnsupportedVariant, 0, game.start,
                absl::StrCat(playable.message(), ", so the game was not judged."));
  } else if (!Judge(audit, *start)) {
    Review unmended = Examine(game, rules, /*mends=*/false);
    unmended.notes.emplace_back(
        "The game was not mended, as writing it anew would lose or break some of it.");
    return unmended;
  }
  return std::move(audit.review);
}

void Reviewer::PointToWritersRules(Review& review) {
  if (std::ranges::none_of(review.findings, DependsOnRules)) return;
  const NamedRuleset* writer = WritersRuleset(*review.game);
  if (writer == nullptr) return;
  const Review own = Examine(*review.game, writer->rules, options_.repair);
  for (Finding& finding : review.findings) {
    if (DependsOnRules(finding) &&
        std::ranges::find(own.findings, finding.kind, &Finding::kind) == own.findings.end())
      absl::StrAppend(&finding.message, " The game seems to come from ", writer->name,
                      ", and under the ruleset ", writer->name, " there is no such finding.");
  }
}

}  // namespace arbiter
