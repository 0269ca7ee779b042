#include "core/winnability/winnability.h"

#include <set>

#include "core/board/legal_moves.h"
#include "core/notation/fen.h"
#include "core/winnability/forced_mate.h"
#include "core/winnability/outline_search.h"
#include "core/winnability/sweep.h"
#include "gmock/gmock.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

using testing::HasSubstr;
constexpr Color kWhite = Color::kWhite;
constexpr Color kBlack = Color::kBlack;

TEST(WinnabilityTest, EachStageProvesItsOwnKind) {
  const std::pair<const char*, Stage> cases[] = {
      {"8/8/3k4/7q/8/2N5/8/4K3 b", Stage::kMaterial},
      {"7k/6Q1/8/8/8/1p6/8/K7 b", Stage::kNarrowTree},
      {"8/2k5/8/1p1p1p1p/1P1P1P1P/8/4K3/8 w", Stage::kBlockade},
      {"8/7p/1p6/kP6/pP6/P7/7P/4K3 b", Stage::kNone}};
  for (const auto& [fen, stage] : cases)
    EXPECT_EQ(QuickUnwinnable(Fen(fen), kWhite).value_or(Stage::kNone), stage) << fen;
}

TEST(WinnabilityTest, ABlockadeIsExplainedByItsSquares) {
  const Position position = Fen("8/2k5/8/1p1p1p1p/1P1P1P1P/8/4K3/8 w");
  EXPECT_THAT(Describe(AnalyzeWinnability(position, kWhite), position, kWhite),
              HasSubstr("b4 d4 f4 h4 b5 d5 f5 h5"));
}

TEST(WinnabilityTest, AWallThatOnlyStalemateKeepsShutHoldsAgainstManyBishops) {
  // Whenever the white king comes near enough to matter, Black is stalemated first.
  const Position bishops = Fen("1K6/1p6/kPp2B2/2P1B3/p1PB4/P1B5/1B6/B7 w");
  EXPECT_EQ(AnalyzeWinnability(bishops, kWhite).verdict, Verdict::kUnwinnable);
}

bool OutlineProves(const char* fen, Color winner) {
  const auto never = [] { return false; };
  NodeCounter nodes(kDefaultNodeBudget, never);
  return SearchOutlines(Fen(fen), winner, 200'000, nodes) == OutlineResult::kNoMate;
}

TEST(OutlineTest, EachKindOfArgument) {
  // A cramped piece: taking the bishop on c8 is stalemate.
  EXPECT_TRUE(OutlineProves("k1b5/1p1p4/1P1P4/B7/8/2B5/8/K7 w", kWhite));
  // A piece whose every move mates: the knight never gets out to block.
  EXPECT_TRUE(OutlineProves("8/2b4B/4k3/8/8/2p1p1p1/2PpP1P1/1B1K3n b", kWhite));
  // Cases on a capture: the king is let out only by losing the rook.
  EXPECT_TRUE(OutlineProves("B2b4/8/8/4k3/1p6/1Pp1p1pB/K1P1P1Pb/RB6 b", kWhite));
  // A capture that is always answered: the queen cannot break in and live.
  EXPECT_TRUE(OutlineProves("8/4b3/6r1/4q3/ppp5/bkp4Q/qnp5/n1K5 b", kWhite));
  EXPECT_FALSE(OutlineProves("8/4b3/6r1/4q3/ppp5/bkp4Q/qnp5/n1K5 b", kBlack));
}

TEST(SweepTest, OneTempoDecidesARaceWithACagedKing) {
  const Position in_time = Fen("k7/p1p1p3/8/8/8/P5p1/2P1P1Pp/7K w");
  EXPECT_TRUE(EndsInMateBy(in_time, AnalyzeWinnability(in_time, kWhite).mate_line, kWhite));
  EXPECT_EQ(AnalyzeWinnability(Fen("k7/p1p1p3/8/8/P7/6p1/2P1P1Pp/7K w"), kWhite).verdict,
            Verdict::kUnwinnable);
}

TEST(WinnabilityTest, AWinComesWithItsMate) {
  for (const char* fen : {"", "8/8/3k4/7p/8/2N5/8/4K3 b", "8/2k5/8/1p1p1p2/1P1P1P2/8/4K3/8 w",
                          "4k1b1/8/8/8/8/8/8/2B1K3 w"}) {
    EXPECT_TRUE(EndsInMateBy(Fen(fen), AnalyzeWinnability(Fen(fen), kWhite).mate_line, kWhite))
        << fen;
  }
}

TEST(WinnabilityTest, AnExhaustedBudgetIsNeverAGuess) {
  const Position position = Fen("8/8/3k4/7p/8/2N5/8/4K3 b");
  const Winnability full = AnalyzeWinnability(position, kWhite);
  EXPECT_EQ(AnalyzeWinnability(position, kWhite, full.nodes - 1).verdict, Verdict::kUndetermined);
  EXPECT_EQ(AnalyzeWinnability(position, kWhite, full.nodes).mate_line, full.mate_line);
}

TEST(ForcedMateTest, FindsOnlyWhatCannotBeAvoided) {
  const auto never = [] { return false; };
  NodeCounter nodes(kDefaultNodeBudget, never);
  const Position trapped = Fen("8/8/8/8/8/p7/2K1N3/k7 w");  // The pawn shuts its own king in.
  EXPECT_TRUE(EndsInMateBy(trapped, FindForcedMate(trapped, kWhite, nodes).value(), kWhite));
  EXPECT_FALSE(FindForcedMate(Fen("8/8/3k4/7p/8/2N5/8/4K3 b"), kWhite, nodes));
  EXPECT_FALSE(nodes.exhausted());
}

// Visits every reachable position, with no pruning of any kind.
std::optional<bool> MateExists(const Position& start, Color winner, size_t most_positions) {
  std::set<std::array<uint64_t, 9>> seen;
  std::vector<Position> open = {start};
  while (!open.empty() && seen.size() < most_positions) {
    const Position position = open.back();
    open.pop_back();
    std::array<uint64_t, 9> key = {position.board().pieces(kWhite).bits(),
                                   position.castling_rooks().bits(),
                                   position.en_passant().value_or(Square(0)).index() * 2U +
                                       static_cast<unsigned>(position.side_to_move())};
    for (const Role role : kRoles)
      key[3 + static_cast<int>(role)] = position.board().pieces(role).bits();
    if (!seen.insert(key).second) continue;
    if (position.side_to_move() != winner && IsCheckmate(position)) return true;
    for (const Move move : LegalMoves(position)) open.push_back(position.After(move));
  }
  return open.empty() ? std::optional(false) : std::nullopt;
}

// A chain of rammed pawns, and a few pieces dropped anywhere.
std::optional<Position> RandomBlockedPosition(std::mt19937& random) {
  Setup setup{.side_to_move = kColors[random() % 2]};
  int rank = 1 + static_cast<int>(random() % 5);
  for (int file = static_cast<int>(random() % 2); file < 8; file += random() % 3 == 0 ? 1 : 2) {
    if (random() % 4 == 0) rank = std::clamp(rank + static_cast<int>(random() % 3) - 1, 1, 5);
    setup.board.Put({kWhite, Role::kPawn}, Square(file, rank));
    setup.board.Put({kBlack, Role::kPawn}, Square(file, rank + 1));
  }
  const auto drop = [&](Piece piece) {
    Square square(static_cast<int>(random() % 64));
    while (setup.board.occupied().contains(square))
      square = Square(static_cast<int>(random() % 64));
    setup.board.Put(piece, square);
  };
  constexpr Role kExtras[] = {Role::kPawn,   Role::kPawn,   Role::kPawn, Role::kBishop,
                              Role::kBishop, Role::kKnight, Role::kRook};
  for (auto extras = random() % 4; extras > 0; --extras)
    drop({kColors[random() % 2], kExtras[random() % 7]});
  for (const Color color : kColors) drop({color, Role::kKing});
  const absl::StatusOr<Position> position = Position::Create(setup);
  return position.ok() ? std::optional(*position) : std::nullopt;
}

// No proof may hold anywhere along a mating line, and the sweep's own lines must be mates.
void ExpectNoProofAlong(Position position, const std::vector<Move>& line, Color winner) {
  const auto never = [] { return false; };
  NodeCounter nodes(kNodeBudgetCeiling, never);
  for (size_t ply = 0; ply < line.size(); position.Play(line[ply++])) {
    if (ply > 0 && ply + 2 < line.size()) continue;
    EXPECT_FALSE(FindBlockade(position, winner).proves_unwinnable()) << ToFen(position);
    EXPECT_NE(SearchOutlines(position, winner, 300, nodes), OutlineResult::kNoMate)
        << ToFen(position);
    const SweepResult sweep = Sweep(position, winner, kColors[ply % 2], 100, nodes);
    EXPECT_NE(sweep.result, Search::Result::kNoMate) << ToFen(position);
    EXPECT_EQ(EndsInMateBy(position, sweep.mate_line, winner),
              sweep.result == Search::Result::kMate)
        << ToFen(position);
  }
}

TEST(WinnabilityPropertyTest, NoProofIsRefutedByExhaustiveSearch) {
  std::mt19937 random(6);
  int confirmed = 0;
  for (int i = 0; i < 12000; ++i) {
    const std::optional<Position> position = RandomBlockedPosition(random);
    if (!position) continue;
    const Color winner = kColors[i % 2];
    const Winnability analysis = AnalyzeWinnability(*position, winner, 30'000);
    if (analysis.verdict == Verdict::kWinnable) {
      ASSERT_TRUE(EndsInMateBy(*position, analysis.mate_line, winner)) << ToFen(*position);
      ExpectNoProofAlong(*position, analysis.mate_line, winner);
    } else if (analysis.verdict == Verdict::kUnwinnable) {
      const std::optional<bool> mate = MateExists(*position, winner, 40'000);
      ASSERT_NE(mate, true) << ToFen(*position);
      confirmed += mate ? 1 : 0;
    }
  }
  EXPECT_GT(confirmed, 100);
}

// A seeded sample; `./dev bench winnability` checks every line.
TEST(WinnabilityDataTest, AgreesWithTheLabels) {
  for (const auto& [file, one_in, least_decided] :
       {std::tuple("chasolver-lichess-65536.txt", 4U, 1.0),
        {"chasolver-positions.txt", 12U, 0.99}}) {
    const std::vector<LabelledQuestion> questions = WinnabilityQuestions(file);
    ARBITER_SKIP_WITHOUT(questions);
    std::mt19937 random(7);
    double asked = 0;
    double decided = 0;
    for (const auto& [position, winner, winnable] : questions) {
      if (random() % one_in != 0) continue;
      const Winnability analysis = AnalyzeWinnability(position, winner);
      ++asked;
      if (analysis.verdict == Verdict::kUndetermined) continue;
      ++decided;
      ASSERT_EQ(analysis.verdict == Verdict::kWinnable, winnable) << ToFen(position);
      ASSERT_EQ(EndsInMateBy(position, analysis.mate_line, winner), winnable) << ToFen(position);
      if (one_in > 4) ExpectNoProofAlong(position, analysis.mate_line, winner);
    }
    EXPECT_GE(decided / asked, least_decided) << file;
  }
}

TEST(WinnabilityDataTest, TheQuickTestFindsEveryUnfairTimeout) {
  const std::vector<LabelledQuestion> questions =
      WinnabilityQuestions("lichess-unfair-timeouts.txt");
  ARBITER_SKIP_WITHOUT(questions);
  for (const LabelledQuestion& question : questions)
    ASSERT_TRUE(QuickUnwinnable(question.position, question.winner)) << ToFen(question.position);
}

}  // namespace
}  // namespace arbiter
