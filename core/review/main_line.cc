#include "core/review/main_line.h"

#include <algorithm>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/text.h"
#include "core/board/legal_moves.h"
#include "core/game/state/displacement.h"
#include "core/notation/move_reader.h"
#include "core/review/recorded_facts.h"
#include "core/review/result_signal.h"
#include "core/review/slips.h"
#include "core/rules/board_endings.h"

namespace arbiter {
namespace {

[[gnu::always_inline]] inline void PlayOn(Audit& audit, Replay& replay, Move move) {
  replay.line.Play(move);
  if (!MayBeCounted(replay.line)) return;
  ChargeForRepetition(replay.line, audit.oracle);
  replay.counted_ending =
      replay.counted_ending ||
      (!audit.oracle.cut_short() && CountedEnding(replay.line, audit.rules) != Termination::kNone);
}

// Starts again with other moves.
void PlayInstead(Audit& audit, Replay& replay, const std::vector<Move>& moves) {
  replay.line = Line(replay.start);
  replay.counted_ending = CountedEnding(replay.line, audit.rules) != Termination::kNone;
  for (const Move move : moves) PlayOn(audit, replay, move);
}

void CheckMateMark(Audit& audit, const Situation& after, int ply) {
  const std::string_view text = audit.game.plies[ply - 1].text;
  if (!absl::StrContains(text, '#') || WinnerOnBoard(after)) return;
  audit.Error(Finding::Kind::kFalseClaim, ply, text.data(),
              absl::StrCat(Quoted(text), " is marked as mate, but is not."));
}

// Where the game ends up if the illegal move at the end of `line` stayed on the board. A check may
// go unnoticed for a while, but any other illegal move is too much.
std::optional<Situation> PlayedOnTo(const Audit& audit, const Line& line) {
  if (line.position().chess() == nullptr || line.plies() + 1 >= audit.written_plies() ||
      audit.written_plies() > audit.options.max_plies)
    return std::nullopt;
  Position position = *line.position().chess();
  for (int i = line.plies(); i < audit.written_plies(); ++i) {
    const std::optional<Attempt> attempt =
        ReadMove(position, audit.game.plies[i].text, audit.options.language);
    if (!attempt) return std::nullopt;
    if (const std::optional<Move> move = Resolve(position, *attempt)) {
      position.Play(*move);
      continue;
    }
    const Violation violation = Explain(position, *attempt);
    const std::optional<Displacement> done = Reconstruct(position, *attempt, violation);
    if (!done || done->kind != Irregularity::Kind::kIllegalMove ||
        (i > line.plies() && violation.reason != Reason::kLeavesKingInCheck))
      return std::nullopt;
    position = *done->after.chess();
  }
  return position;
}

// Looks for the slip behind `finding`, and makes the change if only one fits.
void Mend(Audit& audit, Replay& replay, Finding& finding) {
  const auto stop = [&audit] {
    return audit.options.search.should_stop && audit.options.search.should_stop();
  };
  const int64_t budget = std::min(audit.options.repair_nodes, audit.budget.repair_nodes());
  NodeCounter nodes(budget, stop);
  SlipSearch search = SearchForSlips(audit.game, audit.game.plies, replay.start,
                                     replay.line.moves(), audit.options.language, nodes);
  audit.budget.SpendOnRepair(nodes.used());
  if (search.fits.size() == 1 && search.finished) {
    Mending& mending = search.fits[0];
    absl::StrAppend(&finding.message, " Mended: ", mending.description, ".");
    finding.severity = Finding::Severity::kWarning;
    finding.mended_ply = replay.changes.ply = mending.ply;
    replay.changes.move_note = absl::StrCat("Mended: ", mending.description, ".");
    replay.changes.added_plies = mending.added_plies;
    replay.complete = true;
    PlayInstead(audit, replay, mending.moves);
    std::erase_if(audit.review.findings,
                  [](const Finding& other) { return other.kind == Finding::Kind::kFalseClaim; });
  } else if (!search.fits.empty()) {
    const bool more = search.fits.size() > SlipSearch::kMostListed || !search.finished;
    for (size_t i = 0; i < std::min(search.fits.size(), SlipSearch::kMostListed); ++i)
      finding.candidates.push_back(search.fits[i].description);
    absl::StrAppend(&finding.message, " Not mended, as more than one change ",
                    search.fits.size() > 1 ? "fits: " : "may fit: ",
                    absl::StrJoin(finding.candidates, "; "), more ? "; and perhaps others." : ".");
  } else if (!search.finished) {
    absl::StrAppend(&finding.message, " The search for a slip ran out of its ", budget, " nodes.");
  } else if (const std::optional<Situation> end = HasLegalMove(replay.line.position())
                                                      ? PlayedOnTo(audit, replay.line)
                                                      : std::nullopt) {
    finding.message += " No small change fits, and the players went on from there.";
    audit.review.plies = audit.written_plies();
    audit.review.position = end;
  } else {
    finding.message += " No small change makes the rest of the game legal and true to its marks.";
  }
  if (!search.finished && budget < audit.options.repair_nodes) {
    audit.Warn(Finding::Kind::kOverLimit, finding.ply, audit.Place(finding.ply),
               "The review's budget for repair is spent, so the search for a slip "
               "was cut short. Send this game with fewer others, or raise that budget.");
  }
}

// Checks the moves after the null move at the end of `line`, as far as another that is illegal.
void PlayOnAfterPassing(Audit& audit, const Line& line) {
  constexpr int kMostNullMovesReported = 8;
  const int last = std::min(audit.written_plies(), audit.options.max_plies);
  std::optional<Situation> position = line.position().AfterPassing();
  int null_moves = 1;
  for (int ply = line.plies() + 2; position && ply <= last; ++ply) {
    const std::string_view text = audit.game.plies[ply - 1].text;
    const std::optional<Move> move = LegalMoveIn(*position, text, audit.options.language);
    if (move) {
      position->Play(*move);
      CheckMateMark(audit, *position, ply);
      continue;
    }
    if (!IsNullMove(text) || ++null_moves <= kMostNullMovesReported)
      ReportBadMove(audit, *position, text, ply);
    if (!IsNullMove(text)) return;
    position = position->AfterPassing();
  }
  if (!position) audit.Note("The moves after a null move in check were not checked.");
}

Color MoverOfLastPly(const Audit& audit, const Situation& start) {
  return audit.game.plies.size() % 2 == 1 ? start.side_to_move() : Opponent(start.side_to_move());
}

// Whether the record lets the side that moved last be the one at fault.
bool MayBlameLastMover(const Audit& audit, const Situation& start) {
  const Color mover = MoverOfLastPly(audit, start);
  return audit.stated.loser != Opponent(mover) &&
         (audit.review.recorded == WinFor(Opponent(mover)) ||
          audit.review.recorded == Result::kDraw);
}

// Whether the record itself says that the move at `ply` was, or may have been, illegal.
bool IsOwnedAsIllegal(const Audit& audit, int ply) {
  return audit.stated.kind == StatedEnding::Kind::kIllegalMove ||
         audit.stated.kind == StatedEnding::Kind::kInfraction ||
         absl::StrContainsIgnoreCase(audit.game.plies[ply - 1].comments, "illegal");
}

// A game that is cut off or too long has no rest to go by. Nor is a slip to be looked for where it
// is in doubt whose move it is, or what is a comment.
bool MayHaveSlipped(const Audit& audit) {
  return audit.mends && audit.game.problems.empty() && !audit.last_was_unplayed &&
         audit.written_plies() <= audit.options.max_plies &&
         !audit.Has(Finding::Kind::kMoveNumber) && audit.game.doubtful_comments.empty();
}

Review::BadMove BadMoveIn(const Situation& position, std::string_view text, Language language) {
  Review::BadMove bad{position, std::string(text)};
  if (const std::optional<Attempt> attempt = ReadMove(position, text, language)) {
    bad.violation = Explain(position, *attempt);
    if (!attempt->castling) bad.target = attempt->to;
  }
  return bad;
}

void DealWithBadMove(Audit& audit, Replay& replay) {
  const int ply = replay.line.plies() + 1;
  const int signal = TrailingKingMoves(audit, replay.start);
  const std::string_view text = audit.game.plies[ply - 1].text;
  if (replay.line.plies() == audit.options.max_plies) {
    replay.complete = false;
    audit.Error(Finding::Kind::kOverLimit, ply, audit.Place(ply),
                absl::StrCat("The game exceeds the limit of ", audit.options.max_plies, " plies."));
  } else if (ply == std::ssize(audit.game.plies) && IsOwnedAsIllegal(audit, ply) &&
             MayBlameLastMover(audit, replay.start)) {
    audit.last_was_unplayed = true;
    audit.Note("The last move is the illegal one that ended the game, and was not played.");
  } else if (LacksPosition(audit.game)) {
    replay.complete = false;
  } else if (ply > audit.written_plies() - signal) {
    const std::vector<Move>& moves = replay.line.moves();
    PlayInstead(audit, replay, {moves.begin(), moves.begin() + audit.written_plies() - signal});
    ReportSignal(audit, signal, replay);
  } else {
    replay.complete = false;
    Finding& finding = ReportBadMove(audit, replay.line.position(), text, ply);
    if (IsNullMove(text)) {
      PlayOnAfterPassing(audit, replay.line);
    } else if (MayHaveSlipped(audit) && !IsOwnedAsIllegal(audit, ply)) {
      Mend(audit, replay, finding);
    }
    if (audit.options.keep_moves && !replay.complete)
      audit.review.bad_move = BadMoveIn(replay.line.position(), text, audit.options.language);
  }
}

}  // namespace

Situation Replay::PositionAfter(int plies) const {
  Situation position = start;
  for (const Move move : std::span(line.moves()).first(plies)) position.Play(move);
  return position;
}

Replay PlayMainLine(Audit& audit, const Situation& start) {
  Replay replay{start, Line(start)};
  Line& line = replay.line;
  line.Reserve(audit.game.plies.size());
  replay.counted_ending = CountedEnding(line, audit.rules) != Termination::kNone;
  const Language language = audit.options.language;
  if (audit.stated.says_late && !audit.game.plies.empty() && MayBlameLastMover(audit, start)) {
    audit.last_was_unplayed = true;
    audit.Note("The last move came after its flag, and was not played.");
  }
  for (const PgnGame::Ply& ply : std::span(audit.game.plies).first(audit.written_plies())) {
    const std::optional<Attempt> attempt = ReadMove(line.position(), ply.text, language);
    const Move move = attempt ? ResolveOrNoMove(line.position(), *attempt) : kNoMove;
    if (move == kNoMove || line.plies() == audit.options.max_plies) [[unlikely]] {
      DealWithBadMove(audit, replay);
      break;
    }
    PlayOn(audit, replay, move);
    if (ply.text.back() < '+' || ply.text.back() == '?') [[unlikely]]
      CheckMateMark(audit, line.position(), line.plies());
  }
  if (!audit.review.position) {
    audit.review.plies = line.plies();
    audit.review.position = line.position();
  }
  return replay;
}

}  // namespace arbiter
