#include "core/review/review.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/game/record/game_pgn.h"
#include "core/notation/move_reader.h"
#include "core/review/clock_audit.h"
#include "core/review/main_line.h"
#include "core/review/recorded_ending.h"
#include "core/review/recorded_facts.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A game that ends dead has usually been so for fewer plies than this.
constexpr int kLookBack = 6;

void ReadResult(Audit& audit) {
  const std::optional<PgnResult> tag = ResultInTag(audit.game);
  const std::optional<PgnResult> ending = audit.game.ending;
  const bool tag_decides = tag && (*tag != PgnResult::kUnknown || !ending);
  if (tag || ending) audit.review.recorded = ToResult(tag_decides ? *tag : *ending);
  if (const PgnTag* written = tag ? nullptr : audit.game.FindTag("Result");
      written != nullptr && !written->raw_value.empty() && written->raw_value != "?")
    audit.Warn(Finding::Kind::kUnreadableTag, 0, written->name.data(),
               absl::StrCat("The Result tag ", Quoted(written->Value()), " cannot be read."));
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

// Examines the positions from `first_ply` on.
Outcome FirstEnding(Audit& audit, const Replay& replay, int first_ply) {
  const Ruleset& rules = audit.options.rules;
  Line line(replay.start);
  line.Reserve(replay.line.moves().size());
  while (true) {
    const Termination ending =
        line.plies() < first_ply ? Termination::kNone : BoardEnding(line, rules, audit.oracle);
    if (ending != Termination::kNone || line.plies() == replay.line.plies())
      return BoardOutcome(ending, line, rules);
    line.Play(replay.line.moves()[line.plies()]);
  }
}

// If a position is alive, so were all before it, so this looks back only as far as it must.
Outcome EndingOnBoard(Audit& audit, const Replay& replay) {
  const Ruleset& rules = audit.options.rules;
  const Line& line = replay.line;
  const Termination last = BoardEnding(line, rules, audit.oracle);
  if (replay.counted_ending || (last != Termination::kNone && last != Termination::kCheckmate)) {
    const int recent = replay.counted_ending ? 0 : std::max(line.plies() - kLookBack, 0);
    const Outcome outcome = FirstEnding(audit, replay, recent);
    return recent > 0 && outcome.ply == recent ? FirstEnding(audit, replay, 0) : outcome;
  }
  if (last == Termination::kNone && !audit.options.search.quick_only) {
    if (std::optional<Outcome> dead = SearchForDeadPosition(line, rules, audit.oracle))
      return *std::move(dead);
  }
  return BoardOutcome(last, line, rules);
}

void CheckPlayAfterEnd(Audit& audit, Replay& replay) {
  Review& review = audit.review;
  const int end = review.outcome.ply - replay.added_plies;  // Among the written plies.
  const int surplus = audit.written_plies() - end;
  if (!review.outcome.over() || end < 0 || surplus <= replay.changes.dropped_plies) return;
  if (surplus <= TrailingKingMoves(audit, replay.start)) {
    ReportSignal(audit, surplus, replay.changes);
    if (!audit.options.repair) return;
    Line shorter(replay.start);
    for (int ply = 0; ply < review.outcome.ply; ++ply) shorter.Play(replay.line.moves()[ply]);
    replay.line = std::move(shorter);
    review.plies = replay.line.plies();
    review.position = replay.line.position();
    return;
  }
  // A move after mate is illegal too, but this says more.
  if (review.outcome.ply == replay.line.plies())
    std::erase_if(review.findings, [](const Finding& finding) {
      return finding.kind == Finding::Kind::kIllegalMove;
    });
  audit.Error(Finding::Kind::kMovesAfterEnd, review.outcome.ply + 1, audit.Place(end + 1),
              absl::StrCat("Moves follow the end of the game at ply ", review.outcome.ply, ". ",
                           review.outcome.message, " (", review.outcome.article, ")"));
}

// Where the last position itself decides, the result can be mended.
void CheckResult(Audit& audit, bool board_decides, Changes& changes) {
  Review& review = audit.review;
  const Outcome& outcome = review.outcome;
  const Result recorded = review.recorded.value_or(Result::kOngoing);
  const std::string_view right = ToText(ToPgnResult(outcome.result));
  if (outcome.over() && recorded != Result::kOngoing && recorded != outcome.result) {
    audit.Error(
        Finding::Kind::kWrongResult, outcome.ply, audit.game.end,
        absl::StrCat("The result is recorded as ", ToText(ToPgnResult(recorded)), " but should be ",
                     right, ". ", outcome.message, " (", outcome.article, ")"));
  }
  if (!audit.options.repair || !board_decides) return;
  for (Finding& finding : review.findings) {
    if (finding.kind != Finding::Kind::kWrongResult &&
        finding.kind != Finding::Kind::kResultMismatch)
      continue;
    if (!std::exchange(changes.result, ToPgnResult(outcome.result)))
      absl::StrAppend(&changes.end_note, " Mended the result to ", right, ".");
    absl::StrAppend(&changes.end_note, " ", finding.message);
    finding.message += " Mended.";
    finding.severity = Finding::Severity::kWarning;
  }
}

void JudgeEnding(Audit& audit, Replay& replay) {
  const PgnGame& game = audit.game;
  Review& review = audit.review;
  const Line& line = replay.line;
  const bool played_on = review.plies > line.plies();
  review.outcome = EndingOnBoard(audit, replay);
  if (review.outcome.over() && review.outcome.ply == line.plies() &&
      game.FindTag(kIrregularPlyTag) != nullptr)
    review.outcome = {.ply = line.plies()};  // The game went on, in comments.
  CheckPlayAfterEnd(audit, replay);
  const bool whole = replay.complete && game.problems.empty();
  const bool board_decides = whole && review.outcome.over() && review.outcome.ply == line.plies();
  const StatedEnding stated = ReadStatedEnding(game);
  if (!review.outcome.over() && (whole || played_on))
    review.outcome = RecordedEnding(audit, stated, line);
  if (played_on && review.outcome.ply == line.plies()) review.outcome.ply = review.plies;
  if (review.outcome.result == Result::kDraw)
    ApplyDrawOdds(
        audit.options.rules.draw_odds ? audit.options.rules.draw_odds : RecordedDrawOdds(game),
        review.outcome);
  if (game.FindTag(kDeclaredResultTag) != nullptr) {
    const Result recorded = review.recorded.value_or(Result::kOngoing);
    review.outcome = MakeOutcome(recorded == Result::kOngoing ? Result::kCancelled : recorded,
                                 Termination::kDeclared, articles::kDeclaredResult.fide,
                                 words::kRecordedDecision, line.plies());
  } else if (audit.oracle.cut_short()) {
    review.outcome = {.ply = line.plies()};
    audit.Error(
        Finding::Kind::kOverLimit, line.plies(), game.end,
        "The game needs more than the limit on search nodes, so its result was not checked.");
  } else {
    CheckResult(audit, board_decides, replay.changes);
    if (whole) CheckStatedEnding(audit, stated, line);
  }
}

// Whether a variation hangs on one of the last `plies`, and would lose its place without them.
bool HasVariationAmongLast(const PgnGame& game, int plies) {
  return plies > 0 && std::ranges::any_of(game.tokens, [&](const PgnGame::Token& token) {
           return token.kind == PgnGame::Token::Kind::kOpen &&
                  token.text.data() > game.plies[game.plies.size() - plies].text.data();
         });
}

void GiveBack(Audit& audit, const Replay& replay) {
  Review& review = audit.review;
  const Changes& changes = replay.changes;
  const bool changed = changes.ply > 0 || changes.dropped_plies > 0 || changes.result;
  const bool has_error = std::ranges::find(review.findings, Finding::Severity::kError,
                                           &Finding::severity) != review.findings.end();
  if (!replay.complete || !audit.game.problems.empty() || (has_error && !changed)) return;
  if (HasVariationAmongLast(audit.game, changes.dropped_plies)) {
    review.notes.emplace_back("A result signal has a variation, so the game was left as it was.");
    return;
  }
  review.pgn = Rewrite(audit.game, replay.main_line(), audit.options.language, changes);
  review.repaired = changed;
}

void KeepMoves(Audit& audit, const Replay& replay) {
  Situation position = replay.start;
  std::vector<Review::Ply>& plies = audit.review.moves;
  for (const Move move : replay.line.moves()) {
    // Plies that were put in have no text, and those after them were written earlier.
    const int first_added = replay.changes.ply - 1;
    const int index = static_cast<int>(plies.size());
    const int written = index - (index >= first_added ? replay.added_plies : 0);
    const bool was_added = index >= first_added && written < first_added;
    const std::string_view comments = was_added ? "" : audit.game.plies[written].comments;
    std::optional<absl::Duration> reading = FindClockCommand(comments, "%clk");
    if (reading > Clock::kMostTime) reading.reset();
    plies.push_back({position, move, reading, WordsOfComments(comments)});
    position.Play(move);
  }
}

void Judge(Audit& audit, const Situation& start) {
  const ReviewOptions& options = audit.options;
  Replay replay = PlayMainLine(audit, start);
  CheckSyntax(audit, replay);
  JudgeEnding(audit, replay);
  if (options.check_clocks || !options.time_control.empty()) {
    // After a pair that was left out, the times no longer go with their moves.
    AuditClocks(audit, start, replay.added_plies > 0 ? replay.changes.ply - 1 : audit.review.plies);
  }
  if (audit.game.has_variations && options.check_variations && audit.game.problems.empty()) {
    CheckVariations(audit, replay.main_line());
  } else if (audit.game.has_variations) {
    audit.review.notes.emplace_back("Variations were not checked.");
  }
  if (options.repair) GiveBack(audit, replay);
  if (options.keep_moves) KeepMoves(audit, replay);
}

}  // namespace

void Reviewer::Open(const PgnSection& section) {
  reader_.Open(section);
  too_large_ = section.too_large;
}

std::optional<Review> Reviewer::Next() {
  const PgnGame* game = reader_.Next();
  if (game == nullptr) return std::nullopt;
  Audit audit{*game,
              options_,
              reader_,
              MateOracle(options_.search),
              {.game = game, .line = reader_.LineOf(game->start)}};
  ReadResult(audit);
  CheckEncoding(audit);
  const absl::StatusOr<Situation> start = RecordedStart(*game, &audit.review.notes);
  if (too_large_) {
    audit.Error(Finding::Kind::kOverLimit, 0, game->start,
                "The game exceeds the limit on the size of one PGN game, and was not judged.");
  } else if (!start.ok()) {
    audit.Error(absl::IsUnimplemented(start.status()) ? Finding::Kind::kUnsupportedVariant
                                                      : Finding::Kind::kBadPosition,
                0, game->start, std::string(start.status().message()));
  } else if (const absl::Status playable = CheckPlayable(options_.rules, *start); !playable.ok()) {
    audit.Error(Finding::Kind::kUnsupportedVariant, 0, game->start,
                absl::StrCat(playable.message(), ", so the game was not judged."));
  } else {
    Judge(audit, *start);
  }
  if (options_.repair && !too_large_ && audit.review.pgn.empty()) audit.review.pgn = CopyOut(*game);
  std::ranges::stable_sort(audit.review.findings, {}, &Finding::ply);
  return std::move(audit.review);
}

}  // namespace arbiter
