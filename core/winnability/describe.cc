#include "core/winnability/describe.h"

#include "absl/strings/str_cat.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::string List(SquareSet squares) {
  std::string text;
  for (const Square square : squares)
    absl::StrAppend(&text, text.empty() ? "" : " ", square.name());
  return text;
}

Wording WhyMaterialFails(const Board& board, Color winner) {
  if (!board.pieces(winner).several()) return words::kLoneKing;
  if (board.pieces(winner, Role::kKnight)) {
    return words::kLoneKnight;
  }
  return words::kBishopsOfOneColor;
}

Wording WhyBlockadeHolds(const Blockade& blockade, Color winner) {
  const SquareSet region = blockade.king_region;
  const Wording range = region == SquareSet::All()
                            ? words::kGoesAnywhere
                            : (region.size() <= 32 ? words::kConfinedTo(List(region))
                                                   : words::kShutOutOf(List(~region)));
  const Wording king = words::kKingIsSafe(Name(Opponent(winner)), range);
  return blockade.walls ? words::kBlockadeWithWalls(List(blockade.walls), king)
                        : words::kBlockade(king);
}

}  // namespace

Wording WordsFor(const Winnability& analysis, const Position& position, Color winner) {
  const auto never = [winner](const Wording& why) {
    return words::kCanNever(Name(winner), words::kToMate, why);
  };
  switch (analysis.stage) {
    case Stage::kMaterial:
      return never(WhyMaterialFails(position.board(), winner));
    case Stage::kNarrowTree:
      return never(words::kEveryLineIsShort);
    case Stage::kBlockade:
      return never(WhyBlockadeHolds(analysis.blockade, winner));
    case Stage::kClosure:
      return never(words::kEveryLineIsExhausted);
    case Stage::kSearch:
      return analysis.mate_line.empty() ? words::kHasMated(Name(winner))
                                        : words::kCanStill(Name(winner), words::kToMate);
    case Stage::kNone:
      break;
  }
  return words::kSearchFoundNothing(words::kToMate, Name(winner));
}

std::string Describe(const Winnability& analysis, const Position& position, Color winner) {
  return WordsFor(analysis, position, winner).English();
}

}  // namespace arbiter
