#include "core/review/variations.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

constexpr int kMostVariationFindings = 32;

// Where a line of play stands, and stood before its last move: a variation starts from there.
struct Branch {
  void Advance(std::optional<Situation> next) {
    previous = std::exchange(current, next);
    previous_half_moves = half_moves++;
  }

  std::optional<Situation> previous, current;
  int previous_half_moves = 0, half_moves = 0;
};

}  // namespace

void WalkTokens(const PgnGame& game, const MainLine& main_line, Language language,
                absl::FunctionRef<void(const PlacedToken&)> visit) {
  using Kind = PgnGame::Token::Kind;
  const Situation& start = main_line.start;
  const int first = 2 * (start.fullmove_number() - 1) + static_cast<int>(start.side_to_move());
  std::vector<Branch> branches = {{start, start, first, first}};
  int written = 0;
  size_t played = 0;
  for (const PgnGame::Token& token : game.tokens) {
    if (token.kind == Kind::kClose && branches.size() > 1) branches.pop_back();
    Branch& branch = branches.back();
    PlacedToken placed{token, written, static_cast<int>(branches.size()) - 1};
    if (written < std::ssize(game.plies) && token.text.data() == game.plies[written].text.data()) {
      for (int i = written == main_line.added_at ? main_line.added : 0; i >= 0; --i, ++played)
        branch.Advance(played < main_line.moves.size()
                           ? std::optional(branch.current->After(main_line.moves[played]))
                           : std::nullopt);
      placed.main_ply = ++written;
      placed.is_move = true;
      if (played <= main_line.moves.size()) {
        placed.before = &*branch.previous;
        placed.move = main_line.moves[played - 1];
      }
    } else if (token.kind == Kind::kWord && placed.depth > 0 && !IsAnnotation(token.text) &&
               !MatchResult(token.text)) {
      placed.is_move = true;
      placed.half_moves = branch.half_moves;
      std::optional<Situation> next;
      if (branch.current && IsNullMove(token.text)) {
        next = branch.current->AfterPassing();
      } else if (branch.current) {
        placed.move = LegalMoveIn(*branch.current, token.text, language);
        if (placed.move) next = branch.current->After(*placed.move);
      }
      branch.Advance(next);
      if (branch.previous) placed.before = &*branch.previous;
    }
    visit(placed);
    if (token.kind == Kind::kOpen)
      branches.push_back({branch.previous, branch.previous, branch.previous_half_moves,
                          branch.previous_half_moves});
  }
}

void CheckVariations(Audit& audit, const MainLine& main_line) {
  int found = 0;
  bool has_lost_line = false;
  WalkTokens(audit.game, main_line, audit.options.language, [&](const PlacedToken& placed) {
    if (placed.depth == 0) return;
    has_lost_line |= placed.is_move && placed.before == nullptr;
    if (placed.before != nullptr && !placed.move && !IsNullMove(placed.token.text) &&
        ++found <= kMostVariationFindings)
      ReportBadMove(audit, *placed.before, placed.token.text, placed.main_ply, "In a variation, ");
    if (placed.move && absl::StrContains(placed.token.text, '#') &&
        !WinnerOnBoard(placed.before->After(*placed.move)) && ++found <= kMostVariationFindings) {
      audit.Error(Finding::Kind::kFalseClaim, placed.main_ply, placed.token.text.data(),
                  absl::StrCat("In a variation, ", Quoted(placed.token.text),
                               " is marked as mate, but is not."));
    }
  });
  if (has_lost_line)
    audit.Note("Moves in variations were not checked where they follow an illegal one.");
}

}  // namespace arbiter
