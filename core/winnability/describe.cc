// The verdicts of winnability.h, in words.

#include "absl/strings/str_cat.h"
#include "core/winnability/winnability.h"

namespace arbiter {
namespace {

std::string List(SquareSet squares) {
  std::string text;
  for (const Square square : squares)
    absl::StrAppend(&text, text.empty() ? "" : " ", square.name());
  return text;
}

std::string_view WhyMaterialFails(const Board& board, Color winner) {
  if (!board.pieces(winner).several()) return "a lone king cannot give check.";
  if (board.pieces(winner, Role::kKnight)) {
    return "a lone knight mates only a king hemmed in by a pawn, knight, bishop or rook, and there "
           "is none.";
  }
  return "bishops of one colour mate only a king hemmed in by a pawn, a knight or a bishop of the "
         "other colour, and there is none.";
}

std::string WhyBlockadeHolds(const Blockade& blockade, Color winner) {
  const SquareSet region = blockade.king_region;
  const bool few = region.size() <= 32;
  return absl::StrCat(
      blockade.walls
          ? absl::StrCat("the pieces on ", List(blockade.walls), " can never move or be taken. ")
          : "",
      Name(Opponent(winner)), "'s king ",
      region == SquareSet::All() ? "may go anywhere"
                                 : (few ? "is confined to " : "is shut out of "),
      List(few ? region : ~region), ", and nowhere can it be checked with every escape closed.");
}

}  // namespace

std::string Describe(const Winnability& analysis, const Position& position, Color winner) {
  const auto never = [winner](std::string_view why) {
    return absl::StrCat(Name(winner), " can never mate: ", why);
  };
  switch (analysis.stage) {
    case Stage::kMaterial:
      return never(WhyMaterialFails(position.board(), winner));
    case Stage::kNarrowTree:
      return never(
          "every line is exhausted within a few moves, ending in stalemate, in that side being "
          "mated, in too little material or in a blockade.");
    case Stage::kBlockade:
      return never(absl::StrCat("in this blockade ", WhyBlockadeHolds(analysis.blockade, winner)));
    case Stage::kClosure:
      return never(
          "every line is exhausted. Each position that play can reach while any hope remains is "
          "accounted for.");
    case Stage::kSearch:
      return absl::StrCat(Name(winner), analysis.mate_line.empty()
                                            ? " has mated."
                                            : " can still mate, as the line shows.");
    case Stage::kNone:
      break;
  }
  return absl::StrCat("Within its budget the search found neither a mate for ", Name(winner),
                      " nor a proof that there is none.");
}

}  // namespace arbiter
