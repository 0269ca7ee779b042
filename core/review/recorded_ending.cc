#include "core/review/recorded_ending.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/board/legal_moves.h"
#include "core/game/record/game_pgn.h"
#include "core/review/clock_audit.h"
#include "core/review/recorded_facts.h"
#include "core/rules/board_endings.h"
#include "core/rules/forfeits.h"
#include "core/winnability/material.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Outcome AsRecorded(Result result, Termination termination, std::string_view article,
                   Wording wording, const Line& line) {
  return MakeOutcome(result, termination, article, std::move(wording), line.plies());
}

// A draw that nothing but the record speaks for.
Outcome DrawAsRecorded(Audit& audit, Termination termination, std::string_view article,
                       Wording wording, const Line& line) {
  audit.draw_is_only_recorded = true;
  return AsRecorded(Result::kDraw, termination, article, std::move(wording), line);
}

// It reads the time control only where the answer matters.
bool IsUnderBlitzRules(const Audit& audit) {
  if (!audit.rules.win_in_blitz_needs_material) return false;
  const absl::StatusOr<TimeControlReading> control =
      RecordedControl(audit.game, audit.options.time_control);
  return control.ok() && IsBlitzOrFaster(Categorize({control->periods}, audit.rules.categories));
}

Outcome FlagFallOf(Audit& audit, Color loser, const Line& line) {
  Flags flags{.in_blitz = IsUnderBlitzRules(audit)};
  flags.down[loser] = true;
  return FlagFall(line, audit.rules, flags, audit.oracle);
}

Outcome RecordedDrawOnTime(Audit& audit, const Line& line) {
  const Ruleset& rules = audit.rules;
  const Color mover = line.position().side_to_move();
  Outcome outcome = FlagFallOf(audit, mover, line);
  if (outcome.result == Result::kDraw) return outcome;
  // Moves may have been taken back since the flag fell.
  if (Outcome other = FlagFallOf(audit, Opponent(mover), line); other.result == Result::kDraw)
    return other;
  // Over the board both flags may have been down, on some sites an offer may have been open, and an
  // exact win needs its mating line.
  if (!rules.over_the_board() && !rules.draw_offer_saves_flag &&
      (rules.flag_test != MateTest::kExact || !outcome.mate_line.empty())) {
    audit.Warn(Finding::Kind::kWrongResult, line.plies(), audit.game.end,
               absl::StrCat("The game is recorded as drawn on time, though ", Name(Opponent(mover)),
                            " could mate. A player may have left, or had an offer open."));
  }
  return DrawAsRecorded(audit, Termination::kTimeout, rules.Cite(articles::kFlagDraws),
                        words::kRecordedDrawOnTime, line);
}

Outcome RecordedLoss(Audit& audit, const StatedEnding& stated, Color loser, const Line& line) {
  using Kind = StatedEnding::Kind;
  const Ruleset& rules = audit.rules;
  const Situation& position = line.position();
  const bool unplayed =
      line.plies() == 0 &&
      position.board().occupied() == Situation::Start(position.variant()).board().occupied();
  if (stated.kind == Kind::kForfeit || IsMarkedAsForfeit(audit.game) ||
      (unplayed && stated.kind == Kind::kNone)) {
    return AsRecorded(WinFor(Opponent(loser)), Termination::kAbsence,
                      rules.Cite(articles::kAbsence), words::kRecordedForfeit(Name(loser)), line);
  }
  if (stated.kind == Kind::kNone || stated.kind == Kind::kResignation)
    return Resignation(line, rules, loser, audit.oracle);
  if (stated.kind == Kind::kFlag) return FlagFallOf(audit, loser, line);
  if (stated.kind == Kind::kIllegalMove || audit.last_was_unplayed)
    return LossByIllegalMove(line, rules, loser, IsUnderBlitzRules(audit),
                             words::kMadeAnIllegalMove, audit.oracle);
  if (stated.kind == Kind::kAbandoned) {
    const bool has_moved = line.plies() > (position.side_to_move() == loser ? 1 : 0);
    return has_moved ? Abandonment(line, rules, loser, audit.oracle) : Absence(line, rules, loser);
  }
  return AsRecorded(
      WinFor(Opponent(loser)),
      stated.kind == Kind::kAdjudication ? Termination::kAdjudicated : Termination::kNone, "",
      words::kRecordedWin(Quoted(stated.text)), line);
}

Outcome RecordedDraw(Audit& audit, const StatedEnding& stated, const Line& line) {
  const Ruleset& rules = audit.rules;
  if (stated.kind == StatedEnding::Kind::kFlag) return RecordedDrawOnTime(audit, line);
  if (stated.kind == StatedEnding::Kind::kBothFlags)
    return AsRecorded(Result::kDraw, Termination::kBothFlags, rules.Cite(articles::kBothFlags),
                      words::kBothFlagsDown, line);
  if (stated.kind == StatedEnding::Kind::kAbandoned ||
      stated.kind == StatedEnding::Kind::kIllegalMove) {
    const Color mover = line.position().side_to_move();
    for (const Color loser : {mover, Opponent(mover)}) {
      if (Outcome outcome = RecordedLoss(audit, stated, loser, line);
          outcome.result == Result::kDraw)
        return outcome;
    }
  }
  if (MayBeCounted(line)) {
    for (const DrawClaim& claim : ClaimableDraws(line, rules)) {
      if (!claim.move) return BoardOutcome(claim.termination, line, rules);
    }
  }
  if (stated.kind == StatedEnding::Kind::kAdjudication)
    return DrawAsRecorded(audit, Termination::kAdjudicated, "", words::kRecordedAdjudication, line);
  return DrawAsRecorded(audit, Termination::kAgreement, rules.Cite(articles::kAgreement),
                        words::kRecordedDraw, line);
}

// A draw may be claimed by declaring a move, which the record then often lacks.
bool CouldClaim(const Line& line, Termination termination) {
  const std::vector<DrawClaim> claims = ClaimableDraws(
      line, {.threefold = DrawRule::kClaimOrDeclare, .fifty_moves = DrawRule::kClaimOrDeclare});
  return std::ranges::find(claims, termination, &DrawClaim::termination) != claims.end();
}

// What is so instead, or nothing if the statement may be true.
std::string_view Contradiction(Audit& audit, StatedEnding::Kind kind, const Line& line) {
  const Situation& position = line.position();
  const Position* chess = position.chess();  // Sites count a variant's pieces in ways of their own.
  const auto is_short = [&](Color color) {
    return chess == nullptr || LacksMaterial(position, color) ||
           HasAtMostOneMinor(chess->board(), color);
  };
  switch (kind) {
    case StatedEnding::Kind::kMate:
      return WinnerOnBoard(position) ? "" : "the last position is no mate";
    case StatedEnding::Kind::kStalemate:
      return !position.InCheck() && !HasLegalMove(position) ? ""
                                                            : "the last position is no stalemate";
    case StatedEnding::Kind::kRepetition:
      return CouldClaim(line, Termination::kThreefoldRepetition)
                 ? ""
                 : "the last position has not occurred three times";
    case StatedEnding::Kind::kFiftyMoves:
      return CouldClaim(line, Termination::kFiftyMoves)
                 ? ""
                 : "there was a capture or a pawn move in the last fifty";
    case StatedEnding::Kind::kMaterial:  // Sites also say so when a flag falls against such a side.
      return std::ranges::any_of(kColors, is_short) ||
                     audit.review.outcome.termination == Termination::kDeadPosition
                 ? ""
                 : "both sides have the pieces to mate";
    default:
      return "";
  }
}

}  // namespace

Outcome RecordedEnding(Audit& audit, const StatedEnding& stated, const Line& line) {
  const Result recorded = audit.review.recorded.value_or(Result::kOngoing);
  if (recorded == Result::kOngoing) return {.ply = line.plies()};
  if (recorded == Result::kBothLose)
    return AsRecorded(recorded, Termination::kNone, "", words::kRecordedLossByBoth, line);
  if (recorded == Result::kHalfToWhite || recorded == Result::kHalfToBlack)
    return AsRecorded(recorded, Termination::kNone, "", words::kRecordedScore, line);
  if (audit.game.FindTag(kIrregularPlyTag) != nullptr || line.plies() < audit.review.plies)
    return AsRecorded(recorded, Termination::kNone, "", words::kRecordedAfterIrregularity, line);
  if (recorded == Result::kDraw) return RecordedDraw(audit, stated, line);
  return RecordedLoss(audit, stated, recorded == Result::kWhiteWins ? Color::kBlack : Color::kWhite,
                      line);
}

void CheckStatedEnding(Audit& audit, const StatedEnding& stated, const Line& line) {
  if (stated.kind == StatedEnding::Kind::kNone || audit.game.FindTag(kIrregularPlyTag) != nullptr)
    return;
  // A file of results alone has no moves to check.
  std::string_view instead = line.plies() == 0 && line.position() == Position()
                                 ? ""
                                 : Contradiction(audit, stated.kind, line);
  if (instead.empty() && stated.loser && audit.review.recorded == WinFor(*stated.loser) &&
      audit.review.outcome.result == WinFor(*stated.loser))
    instead = "the result is the other way round";
  const Result recorded = audit.review.recorded.value_or(Result::kOngoing);
  const bool is_win = recorded == Result::kWhiteWins || recorded == Result::kBlackWins;
  // Where the board has corrected the result, or armageddon has turned it, that is the finding.
  if (instead.empty() && audit.review.outcome.result == recorded && !audit.rules.draw_odds &&
      !RecordedDrawOdds(audit.game)) {
    if (stated.says_drawn && is_win) instead = "the result is a win";
    if (stated.says_won && recorded == Result::kDraw && audit.draw_is_only_recorded)
      instead = "the result is a draw";
  }
  if (instead.empty()) return;
  audit.Error(Finding::Kind::kFalseClaim, line.plies(), audit.game.end,
              absl::StrCat("The game says ", Quoted(stated.text), ", but ", instead, "."));
}

}  // namespace arbiter
