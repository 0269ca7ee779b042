#include "core/review/ending_audit.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/board/legal_moves.h"
#include "core/game/record/game_pgn.h"
#include "core/review/origin.h"
#include "core/review/recorded_ending.h"
#include "core/review/recorded_facts.h"
#include "core/review/result_signal.h"
#include "core/rules/board_endings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// A game that ends dead has usually been so for fewer plies than this.
constexpr int kLookBack = 6;

// Examines the positions from `first_ply` on.
Outcome FirstEnding(Audit& audit, const Replay& replay, int first_ply) {
  const Ruleset& rules = audit.rules;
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
  const Ruleset& rules = audit.rules;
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
  const int end = review.outcome.ply - replay.changes.added_plies;  // Among the written plies.
  const int surplus = audit.written_plies() - end;
  if (!review.outcome.over() || end < 0 || surplus <= replay.signal_plies) return;
  if (surplus <= TrailingKingMoves(audit, replay.start)) {
    ReportSignal(audit, surplus, replay);
    if (replay.changes.dropped_plies == 0) return;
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
  Finding& finding =
      audit.Error(Finding::Kind::kMovesAfterEnd, review.outcome.ply + 1, audit.Place(end + 1),
                  absl::StrCat("Moves follow the end of the game at ply ", review.outcome.ply, ". ",
                               review.outcome.message, " (", review.outcome.article, ")"));
  // Players often miss that a game is drawn already, and play on to the same result.
  if (review.outcome.result == Result::kDraw && review.recorded == Result::kDraw &&
      review.outcome.ply < replay.line.plies()) {
    finding.severity = Finding::Severity::kWarning;
    finding.message += " The result stands.";
  }
}

// Whether the side that moved last could have mated instead.
bool MissedMate(const Replay& replay) {
  if (replay.line.plies() == 0) return false;
  const Situation before = replay.PositionAfter(replay.line.plies() - 1);
  return std::ranges::any_of(LegalMoves(before), [&before](Move move) {
    return WinnerOnBoard(before.After(move)) == before.side_to_move();
  });
}

// Whether the last comment has words besides commands such as "[%eval 0.3]".
bool EndsWithRemark(const PgnGame& game) {
  int depth = 0;
  for (const char c : game.last_comment) {
    depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
    if (depth == 0 && (absl::ascii_isalpha(c) || !absl::ascii_isascii(c))) return true;
  }
  return false;
}

// Why a result that the last position belies could still be what happened. Empty if it cannot be.
std::string_view OtherReading(Audit& audit, const Replay& replay) {
  using Kind = StatedEnding::Kind;
  const PgnGame& game = audit.game;
  const Kind kind = audit.stated.kind;
  const Color mover = Opponent(replay.line.position().side_to_move());
  const bool is_drawn = audit.review.outcome.result == Result::kDraw;
  if (IsMarkedAsForfeit(game) || kind == Kind::kForfeit || kind == Kind::kAdjudication ||
      kind == Kind::kInfraction || kind == Kind::kOther || kind == Kind::kBothFlags)
    return "somebody may have decided the game";
  if (kind == Kind::kNone && EndsWithRemark(game)) return "the last comment may explain it";
  if (audit.last_was_unplayed ||
      (audit.review.recorded == WinFor(Opponent(mover)) &&
       (kind == Kind::kFlag || kind == Kind::kIllegalMove || kind == Kind::kAbandoned)))
    return "the last move may not have counted";
  if (is_drawn && (kind == Kind::kMate || audit.Has(Finding::Kind::kFalseClaim) ||
                   (audit.review.recorded == WinFor(mover) && MissedMate(replay))))
    return "the last move may be a slip for a mate";
  if (is_drawn && TagSays(game, "Event", "armageddon")) return "in armageddon a draw may win";
  const NamedRuleset* writer = WritersRuleset(game);
  if (writer != nullptr &&
      BoardEnding(replay.line, writer->rules, audit.oracle) == Termination::kNone)
    return "the game goes on under the rules of the program that wrote it";
  return "";
}

// Where the last position itself decides, the result can be mended.
void CheckResult(Audit& audit, bool board_decides, Replay& replay) {
  Changes& changes = replay.changes;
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
  if (!audit.mends || !board_decides || review.findings.empty()) return;
  const Result after_moves = ToResult(audit.game.ending.value_or(PgnResult::kUnknown));
  const bool is_belied = (recorded != Result::kOngoing && recorded != outcome.result) ||
                         (after_moves != Result::kOngoing && after_moves != outcome.result);
  const std::string_view doubt = is_belied ? OtherReading(audit, replay) : "";
  for (Finding& finding : review.findings) {
    if (finding.kind != Finding::Kind::kWrongResult &&
        finding.kind != Finding::Kind::kResultMismatch)
      continue;
    if (!doubt.empty()) {
      absl::StrAppend(&finding.message, " Not mended, as ", doubt, ".");
      continue;
    }
    if (!std::exchange(changes.result, ToPgnResult(outcome.result)))
      absl::StrAppend(&changes.result_note, " Mended the result to ", right, ".");
    absl::StrAppend(&changes.result_note, " ", finding.message);
    finding.message += " Mended.";
    finding.severity = Finding::Severity::kWarning;
  }
}

}  // namespace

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
  const StatedEnding& stated = audit.stated;
  if (!review.outcome.over() && (whole || played_on))
    review.outcome = RecordedEnding(audit, stated, line);
  if (played_on && review.outcome.ply == line.plies()) review.outcome.ply = review.plies;
  if (review.outcome.result == Result::kDraw)
    ApplyDrawOdds(audit.rules.draw_odds ? audit.rules.draw_odds : RecordedDrawOdds(game),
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
    CheckResult(audit, board_decides, replay);
    if (whole) CheckStatedEnding(audit, stated, line);
  }
}

}  // namespace arbiter
