#include "core/notation/placement.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

// The 64 squares from a8 to h1 with a dot for each empty one, or nothing if `text` is malformed.
std::string SpellOut(std::string_view text) {
  if (text.ends_with('/')) text.remove_suffix(1);
  std::string squares;
  for (const std::string_view rank : absl::StrSplit(text, '/')) {
    const size_t before = squares.size();
    for (const char c : rank) {
      if (c >= '1' && c <= '8') {
        squares.append(c - '0', '.');
      } else if (std::string_view("pnbrqkPNBRQK").find(c) != std::string_view::npos) {
        squares += c;
      } else {
        return "";
      }
    }
    if (squares.size() != before + 8) return "";
  }
  return squares.size() == 64 ? squares : "";
}

TEST(PlacementTest, AgreesWithAPlainReadingOfDamagedText) {
  constexpr std::string_view kAlphabet = "pnbrqkPNBRQK1234567890//x";
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 50'000; ++i) {
    std::string text = "r3k2r/p1ppqpb1/8/3PN3/7p/2N2Q1p/PPPBBPPP/R3K2R";
    for (int edit = 0; edit <= i % 3; ++edit) {
      const size_t at = random() % text.size();
      const char c = kAlphabet[random() % kAlphabet.size()];
      const size_t removed = random() % 2;
      text.replace(at, removed, random() % 2, c);
      std::swap(text[at % text.size()], text[(at + random() % 2) % text.size()]);
    }
    Board board;
    const std::string squares = SpellOut(text);
    ASSERT_EQ(ParsePlacement(text, board).ok(), !squares.empty()) << text;
    if (squares.empty()) continue;
    ++accepted;
    char written[72];
    ASSERT_EQ(SpellOut({written, WritePlacement(board, written) - 1}), squares) << text;
  }
  EXPECT_GT(accepted, 5000);
}

TEST(PlacementTest, WritesEveryPatternOfEmptySquares) {
  for (int files = 0; files < 256; ++files) {
    std::string rank;
    for (int file = 0; file < 8; ++file) {
      if ((files >> file) % 2 == 1) {
        rank += "PnBrQkpNbRqK"[(files + file) % 12];
      } else if (!rank.empty() && rank.back() <= '8') {
        ++rank.back();
      } else {
        rank += '1';
      }
    }
    const std::string text = absl::StrCat(rank, "/8/8/8/8/8/8/", rank);
    Board board;
    ASSERT_TRUE(ParsePlacement(text, board).ok());
    char written[72];
    EXPECT_EQ(std::string(written, WritePlacement(board, written)), text + " ");
  }
}

TEST(PlacementTest, WritesTheLongestAndTheShortest) {
  for (const std::string text :
       {"8/8/8/8/8/8/8/8",
        "rnbqkbnr/pppppppp/pppppppp/qqqqqqqq/QQQQQQQQ/PPPPPPPP/PPPPPPPP/RNBQKBNR"}) {
    Board board;
    ASSERT_TRUE(ParsePlacement(text, board).ok());
    char written[72];
    EXPECT_EQ(std::string(written, WritePlacement(board, written)), text + " ");
  }
}

}  // namespace
}  // namespace arbiter
