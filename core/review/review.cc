#include "core/review/review.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/board/legal_moves.h"
#include "core/game/game_pgn.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/review/clock_audit.h"
#include "core/review/recorded_facts.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

// A game that ends dead has usually been so for fewer plies than this.
constexpr int kLookBack = 6;

// The review of one game.
class Audit {
 public:
  Audit(const PgnGame& game, const ReviewOptions& options, PgnReader& reader)
      : game_(game),
        options_(options),
        reader_(reader),
        oracle_(options.search),
        review_{.game = &game, .line = reader.LineOf(game.start)} {}

  Review Run(bool too_large) && {
    ReadResult();
    const absl::StatusOr<Position> start = RecordedStart(game_);
    if (too_large) {
      Add(Finding::Kind::kOverLimit, 0, game_.start,
          "The game exceeds the limit on the size of one PGN game, and was not judged.");
    } else if (!start.ok()) {
      Add(absl::IsUnimplemented(start.status()) ? Finding::Kind::kUnsupportedVariant
                                                : Finding::Kind::kBadPosition,
          0, game_.start, std::string(start.status().message()));
    } else {
      Judge(*start);
    }
    std::ranges::stable_sort(review_.findings, {}, &Finding::ply);
    return std::move(review_);
  }

 private:
  void Add(Finding::Kind kind, int ply, const char* where, std::string message) {
    review_.findings.push_back({kind, ply, reader_.LineOf(where), std::move(message)});
  }
  void AddAtPly(Finding::Kind kind, int ply, std::string message) {
    Add(kind, ply, ply == 0 ? game_.start : game_.plies[ply - 1].text.data(), std::move(message));
  }

  void ReadResult() {
    const std::optional<PgnResult> tag = ResultInTag(game_);
    const std::optional<PgnResult> ending = game_.ending;
    const bool tag_decides = tag && (*tag != PgnResult::kUnknown || !ending);
    if (tag || ending) review_.recorded = ToResult(tag_decides ? *tag : *ending);
    if (tag && ending && *tag != *ending && EndsMovetext(*tag)) {
      Add(Finding::Kind::kResultMismatch, static_cast<int>(game_.plies.size()), game_.end,
          absl::StrCat("The Result tag says ", ToText(*tag), " but the moves end with ",
                       ToText(*ending), "."));
    }
  }

  void Judge(const Position& start) {
    Line line(start);
    const bool all_legal = PlayMoves(line);
    review_.plies = line.plies();
    review_.position = line.position();
    for (const PgnGame::Problem& problem : game_.problems)
      Add(Finding::Kind::kSyntax, problem.ply, problem.where, problem.message);
    FindEnding(start, line);
    if (review_.outcome.over() && review_.outcome.ply == line.plies() &&
        game_.FindTag(kIrregularPlyTag) != nullptr)
      review_.outcome = {.ply = line.plies()};  // The game went on, in comments.
    const Outcome& outcome = review_.outcome;
    if (outcome.over() && outcome.ply < static_cast<int>(game_.plies.size())) {
      // A move after mate is illegal too, but this says more.
      if (outcome.ply == line.plies())
        std::erase_if(review_.findings, [](const Finding& finding) {
          return finding.kind == Finding::Kind::kIllegalMove;
        });
      AddAtPly(Finding::Kind::kMovesAfterEnd, outcome.ply + 1,
               absl::StrCat("Moves follow the end of the game at ply ", outcome.ply, ". ",
                            outcome.message, " (", outcome.article, ")"));
    }
    const Result recorded = review_.recorded.value_or(Result::kOngoing);
    if (!outcome.over() && all_legal && game_.problems.empty())
      review_.outcome = RecordedEnding(game_, recorded, line, options_.rules, oracle_);
    ApplyDrawOdds(options_.rules.draw_odds ? options_.rules.draw_odds : RecordedDrawOdds(game_),
                  review_.outcome);
    if (game_.FindTag(kDeclaredResultTag) != nullptr) {
      review_.outcome = {recorded == Result::kOngoing ? Result::kCancelled : recorded,
                         Termination::kDeclared, std::string(articles::kDeclaredResult.fide),
                         "Recorded as the arbiter's decision.", line.plies()};
    } else if (oracle_.cut_short()) {
      review_.outcome = {.ply = line.plies()};
      Add(Finding::Kind::kOverLimit, line.plies(), game_.end,
          "The game needs more than the limit on search nodes, so its result was not checked.");
    } else if (outcome.over() && recorded != Result::kOngoing && recorded != outcome.result) {
      Add(Finding::Kind::kWrongResult, outcome.ply, game_.end,
          absl::StrCat("The result is recorded as ", ToText(ToPgnResult(recorded)),
                       " but should be ", ToText(ToPgnResult(outcome.result)), ". ",
                       outcome.message, " (", outcome.article, ")"));
    }
    if (!options_.check_clocks) return;
    if (std::optional<ClockFault> fault = AuditClocks(game_, start, line.plies())) {
      AddAtPly(fault->ply == 0 ? Finding::Kind::kSyntax : Finding::Kind::kImpossibleClock,
               fault->ply, std::move(fault->message));
    }
  }

  bool PlayMoves(Line& line) {
    line.Reserve(game_.plies.size());
    counted_ending_ = CountedEnding(line, options_.rules) != Termination::kNone;
    for (const PgnGame::Ply& ply : game_.plies) {
      const std::optional<Attempt> attempt = ReadMove(line.position(), ply.text, options_.language);
      const Move move = attempt ? ResolveOrNoMove(line.position(), *attempt) : kNoMove;
      if (move == kNoMove || line.plies() == options_.max_plies) [[unlikely]] {
        ReportBadMove(line, ply.text, attempt);
        return false;
      }
      line.Play(move);
      ChargeForRepetition(line, oracle_);
      counted_ending_ =
          counted_ending_ ||
          (!oracle_.cut_short() && CountedEnding(line, options_.rules) != Termination::kNone);
    }
    return true;
  }

  void ReportBadMove(const Line& line, std::string_view text,
                     const std::optional<Attempt>& attempt) {
    const Position& position = line.position();
    const int ply = line.plies() + 1;
    const std::string move =
        absl::StrCat(position.fullmove_number(),
                     position.side_to_move() == Color::kWhite ? ". " : "... ", Quoted(text));
    if (line.plies() == options_.max_plies) {
      AddAtPly(Finding::Kind::kOverLimit, ply,
               absl::StrCat("The game exceeds the limit of ", options_.max_plies, " plies."));
    } else if (IsNullMove(text)) {
      AddAtPly(Finding::Kind::kIllegalMove, ply,
               absl::StrCat(move, " is a null move; a player cannot pass."));
    } else if (!attempt) {
      AddAtPly(
          Finding::Kind::kSyntax, ply,
          absl::StrCat(move,
                       " is not a move. If the piece letters are not English, name the language."));
    } else {
      const Violation violation = Explain(position, *attempt);
      const bool ambiguous = violation.reason == Reason::kAmbiguous;
      AddAtPly(
          ambiguous ? Finding::Kind::kAmbiguousMove : Finding::Kind::kIllegalMove, ply,
          absl::StrCat(move, ambiguous ? " is ambiguous. " : " is illegal. ",
                       MessageWithCandidates(position, violation), " (", violation.article, ")"));
    }
  }

  // If a position is alive, so were all before it, so this looks back only as far as it must.
  void FindEnding(const Position& start, const Line& line) {
    const Ruleset& rules = options_.rules;
    const Termination last = BoardEnding(line, rules, oracle_);
    review_.outcome = BoardOutcome(last, line, rules);
    if (counted_ending_ || (last != Termination::kNone && last != Termination::kCheckmate)) {
      const int recent = counted_ending_ ? 0 : std::max(line.plies() - kLookBack, 0);
      review_.outcome = FirstEnding(start, line, recent);
      if (recent > 0 && review_.outcome.ply == recent)
        review_.outcome = FirstEnding(start, line, 0);
    } else if (last == Termination::kNone && !options_.search.quick_only) {
      review_.outcome = SearchForDeadPosition(line, rules, oracle_).value_or(review_.outcome);
    }
  }

  // Examines the positions from `first_ply` on.
  Outcome FirstEnding(const Position& start, const Line& line, int first_ply) {
    Line replay(start);
    replay.Reserve(line.moves().size());
    while (true) {
      const Termination ending = replay.plies() < first_ply
                                     ? Termination::kNone
                                     : BoardEnding(replay, options_.rules, oracle_);
      if (ending != Termination::kNone || replay.plies() == line.plies())
        return BoardOutcome(ending, replay, options_.rules);
      replay.Play(line.moves()[replay.plies()]);
    }
  }

  const PgnGame& game_;
  const ReviewOptions& options_;
  PgnReader& reader_;
  MateOracle oracle_;
  Review review_;
  bool counted_ending_ = false;  // Repetition or a move count ended the game at some ply.
};

}  // namespace

void Reviewer::Open(const PgnSection& section) {
  reader_.Open(section);
  too_large_ = section.too_large;
}

std::optional<Review> Reviewer::Next() {
  const PgnGame* game = reader_.Next();
  if (game == nullptr) return std::nullopt;
  return Audit(*game, options_, reader_).Run(too_large_);
}

}  // namespace arbiter
