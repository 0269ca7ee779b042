#include "core/review/result_signal.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/game/record/game_pgn.h"
#include "core/notation/move_reader.h"
#include "core/rules/signalled_winner.h"

namespace arbiter {
namespace {

Square TargetOf(const Audit& audit, int ply) {
  return ReadMove(Position(), audit.game.plies[ply - 1].text, audit.options.language)->to;
}

// Adds to the last finding.
void CheckSignalledResult(Audit& audit, Square king, Square other_king) {
  const std::optional<Color> winner = SignalledWinner(king, other_king);
  const Result signalled = winner ? WinFor(*winner) : Result::kDraw;
  const Result recorded = audit.review.recorded.value_or(Result::kOngoing);
  if (recorded == Result::kOngoing || recorded == signalled) return;
  absl::StrAppend(&audit.review.findings.back().message, " It signals ",
                  ToText(ToPgnResult(signalled)), ", but the result is recorded as ",
                  ToText(ToPgnResult(recorded)), ".");
}

}  // namespace

int TrailingKingMoves(const Audit& audit, const Situation& start) {
  if (start.chess() == nullptr) return 0;  // Electronic boards play nothing else.
  std::vector<Square> squares;
  for (int i = audit.written_plies() - 1; i >= 0 && squares.size() < 2; --i) {
    const std::optional<Attempt> attempt =
        ReadMove(Position(), audit.game.plies[i].text, audit.options.language);
    if (!attempt || attempt->role != Role::kKing || !kCentre.contains(attempt->to) ||
        (!squares.empty() && squares[0] == attempt->to))
      break;
    squares.push_back(attempt->to);
  }
  return static_cast<int>(squares.size());
}

void ReportSignal(Audit& audit, int plies, Replay& replay) {
  const int first = audit.written_plies() - plies + 1;
  const Situation before =
      replay.PositionAfter(std::min(first - 1 + replay.changes.added_plies, replay.line.plies()));
  const Square other_king = before.board().king(Opponent(before.side_to_move()));
  const bool has_variation =
      std::ranges::any_of(audit.game.tokens, [&](const PgnGame::Token& token) {
        return token.kind == PgnGame::Token::Kind::kOpen && token.text.data() > audit.Place(first);
      });
  const bool is_whole = plies == 2 || kCentre.contains(other_king);
  std::string moves;
  std::string numbered;
  for (int ply = first; ply <= audit.written_plies(); ++ply) {
    const std::string_view text = audit.game.plies[ply - 1].text;
    absl::StrAppend(&moves, moves.empty() ? "" : " ", Printable(text));
    if (const std::optional<PgnGame::Label> label = audit.game.LabelBefore(text))
      absl::StrAppend(&numbered, " ", label->number, label->is_blacks ? "..." : ".");
    absl::StrAppend(&numbered, " ", Printable(text));
  }
  audit.Warn(
      Finding::Kind::kResultSignal, first, audit.Place(first),
      absl::StrCat(
          "\"", moves, "\" looks like ", is_whole ? "" : "half of ",
          "an electronic board's result signal, so the game was judged without it.",
          is_whole || !audit.mends ? "" : " It is kept, as the other king is not in the centre."));
  if (is_whole)
    CheckSignalledResult(audit, plies == 2 ? TargetOf(audit, first + 1) : other_king,
                         TargetOf(audit, first));
  replay.signal_plies = plies;
  if (!is_whole || !audit.mends) return;
  if (has_variation) {
    audit.Note("A result signal has a variation, so it was kept.");
    return;
  }
  replay.changes.dropped_plies = plies;
  replay.changes.drop_note =
      absl::StrCat("Dropped an electronic board's result signal:", numbered, ".");
}

}  // namespace arbiter
