#include <random>
#include <type_traits>
#include <unordered_set>

#include "absl/strings/str_split.h"
#include "core/variants/chances.h"
#include "core/variants/variant_rules.h"
#include "gmock/gmock.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

int64_t Leaves(const Situation& at, int depth) {
  const MoveList moves = LegalMoves(at);
  int64_t leaves = depth == 1 ? moves.size() : 0;
  for (int i = 0; depth > 1 && i < moves.size(); ++i)
    leaves += Leaves(at.After(moves[i]), depth - 1);
  return leaves;
}

TEST(VariantPerftTest, MatchesEveryCount) {
  const char* bound = std::getenv("ARBITER_PERFT_NODES");
  for (const std::string name :
       {"3check", "antichess", "atomic", "crazyhouse", "horde", "racingkings"}) {
    const std::vector<std::string> lines = DataLines("variants/" + name + ".perft");
    ARBITER_SKIP_WITHOUT(lines);
    Situation at;
    for (const std::string& line : lines) {
      if (line.starts_with("epd "))
        at = Situation::Parse(line.substr(4), *FindVariant(name)).value();
      if (!line.starts_with("perft ")) continue;
      const std::vector<std::string> words = absl::StrSplit(line, ' ');
      if (bound != nullptr && std::stoll(words[2]) > std::stoll(bound)) continue;
      EXPECT_EQ(Leaves(at, std::stoi(words[1])), std::stoll(words[2])) << name << " " << ToFen(at);
    }
  }
}

// Exact for three pieces, one of which may be in hand, with no pawns.
uint64_t KeyOf(const Situation& at) {
  auto key = static_cast<uint64_t>(at.side_to_move());
  for (const Square square : at.board().occupied())
    key = (key * 128 + Letter(*at.board().PieceAt(square))) * 64 + square.index();
  return key * 2 + (at.extras().pockets[Color::kWhite] == Extras::Pocket() ? 0 : 1);
}

// Every position that play can reach, with no knowledge of material.
bool CanWinByBruteForce(const Situation& root, Color winner) {
  std::vector<Situation> waiting = {root};
  std::unordered_set<uint64_t> seen;
  while (!waiting.empty()) {
    const Situation at = waiting.back();
    waiting.pop_back();
    if (WinnerOnBoard(at) == winner) return true;
    for (const Move move : LegalMoves(at)) {
      const Situation next = at.After(move);
      if (seen.insert(KeyOf(next)).second) waiting.push_back(next);
    }
  }
  return false;
}

TEST(VariantExhaustiveTest, WhatMaterialRulesOutCannotHappen) {
  const std::pair<const char*, const char*> cases[] = {
      {"3check", "4k3/8/8/8/8/8/8/4K3 w"},        {"antichess", "n7/8/8/8/8/8/8/7N b"},
      {"antichess", "1n6/8/8/8/8/8/8/7N w"},      {"antichess", "1b6/8/8/8/8/8/8/6NB w"},
      {"atomic", "4k3/8/8/8/8/8/8/R3K3 w"},       {"atomic", "4k3/8/8/8/8/8/8/B3K3 w"},
      {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w"}, {"horde", "4k3/8/8/8/8/8/8/Q7 w"},
      {"horde", "4k3/8/8/8/8/8/8/BN6 w"},         {"horde", "4k3/8/8/8/8/8/8/BB6 w"},
      {"horde", "4k3/8/8/8/8/8/8/NN6 w"},         {"horde", "r3k3/8/8/8/8/8/8/1R6 w"}};
  for (const auto& [name, fen] : cases) {
    const Situation at = Situation::Parse(fen, *FindVariant(name)).value();
    EXPECT_EQ(AnalyzeChances(at, Color::kWhite, 1000, [] { return false; }).stage, Stage::kMaterial)
        << name << " " << fen;
    EXPECT_FALSE(CanWinByBruteForce(at, Color::kWhite)) << name << " " << fen;
  }
}

// Larger ones cannot be exhausted. But no win may come from a position that was called hopeless.
TEST(VariantPropertyTest, NoSideWinsOnceItWasHopeless) {
  std::mt19937 random(15);
  for (const VariantRules* rules : AllVariants()) {
    for (int game = 0; game < 400; ++game) {
      Situation at = Situation::Start(rules->facts().variant);
      ByColor<bool> hopeless;
      for (int ply = 0; ply < 400 && HasLegalMove(at); ++ply) {
        for (const Color color : kColors) hopeless[color] |= !rules->WhyHopeless(at, color).empty();
        const MoveList moves = LegalMoves(at);
        at.Play(moves[static_cast<int>(random() % moves.size())]);
      }
      const std::optional<Color> winner = WinnerOnBoard(at);
      ASSERT_FALSE(winner && hopeless[*winner]) << ToFen(at);
      ASSERT_EQ(Situation::Parse(ToFen(at), at.variant()).value(), at) << ToFen(at);
    }
  }
}

#ifndef __clang_analyzer__  // The linter reads the headers as other programs do.
static_assert(!std::is_convertible_v<Situation, Position> &&
                  !std::is_constructible_v<Position, Situation>,
              "a variant's position must not become a chess position by accident");
#endif

}  // namespace
}  // namespace arbiter
