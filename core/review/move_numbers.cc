#include "core/review/move_numbers.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

int NumberOf(const Situation& start, int index) {
  return start.fullmove_number() + (index + static_cast<int>(start.side_to_move())) / 2;
}

}  // namespace

std::optional<int> NumberAhead(const PgnGame& game, const Situation& start, int index) {
  const std::optional<PgnGame::Label> label = game.LabelBefore(game.plies[index].text);
  return label ? std::optional(label->number - NumberOf(start, index)) : std::nullopt;
}

void CheckFirstMover(Audit& audit, const Situation& start) {
  const PgnGame& game = audit.game;
  if (game.plies.empty() || game.FindTag("FEN") == nullptr) return;
  const std::string_view text = game.plies[0].text;
  const std::optional<PgnGame::Label> label = game.LabelBefore(text);
  const Color mover = start.side_to_move();
  if (!label || label->is_blacks == (mover == Color::kBlack)) return;
  const std::string message =
      absl::StrCat("The number before ", Quoted(text), " says that ", Name(Opponent(mover)),
                   " moves, but the FEN tag says ", Name(mover), ".");
  if (label->is_blacks) {
    audit.Error(Finding::Kind::kMoveNumber, 1, text.data(), message);
    return;
  }
  // Black's first move often has only one dot, which matters only if White could make it too.
  const std::optional<Situation> passed = start.AfterPassing();
  if (passed && LegalMoveIn(*passed, text, audit.options.language))
    audit.Warn(Finding::Kind::kMoveNumber, 1, text.data(), message);
}

void CheckMoveNumbers(Audit& audit, const Situation& start) {
  const PgnGame& game = audit.game;
  const int plies = audit.written_plies();
  if (plies == 0) return;
  // A game from a position of its own may be numbered from anywhere, and any game from 0.
  int ahead = NumberAhead(game, start, 0).value_or(0);
  if (game.FindTag("FEN") == nullptr) ahead = std::min(ahead, 0);
  // Moves that are missing show in every later number, so the last one tells.
  const bool ends_with_black = (plies + static_cast<int>(start.side_to_move())) % 2 == 0;
  if (NumberAhead(game, start, std::max(plies - (ends_with_black ? 2 : 1), 0)) == ahead) return;
  for (int index = 0; index < plies; ++index) {
    const int now = NumberAhead(game, start, index).value_or(ahead);
    if (now == ahead) continue;
    const int number = NumberOf(start, index);
    audit.Warn(Finding::Kind::kMoveNumber, index + 1, audit.Place(index + 1),
               absl::StrCat(Quoted(game.plies[index].text), " is numbered ", number + now,
                            " where ", number + ahead, " is due. Moves may be ",
                            now > ahead ? "missing." : "written twice."));
    return;
  }
}

}  // namespace arbiter
