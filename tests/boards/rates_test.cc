// The follower against the simulated hands, over a whole file of tournament games.

#include <algorithm>

#include "gtest/gtest.h"
#include "service/token/token.h"
#include "tests/boards/trial.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

constexpr uint32_t kSeed = 1;

const std::vector<PlayedGame>& Games() {
  static const auto* const games = new std::vector(PublicGames("games/twic.pgn"));
  return *games;
}

void ExpectExact(const Habits& habits, double share) {
  ARBITER_SKIP_WITHOUT(Games());
  const Rates rates = FollowAll(Games(), habits, /*assume=*/false, kSeed);
  EXPECT_GE(rates.exact, share * rates.games);
  EXPECT_LE(rates.wrong_in_silence + rates.short_in_silence, rates.games / 1000);
}

TEST(RatesTest, Slides) { ExpectExact({}, 0.99); }
TEST(RatesTest, OverlappingHands) { ExpectExact({.overlaps = 0.15}, 0.99); }
TEST(RatesTest, UndetectedPieces) { ExpectExact({.undetected = 0.02}, 0.99); }
TEST(RatesTest, AllThree) { ExpectExact({.overlaps = 0.15, .undetected = 0.02}, 0.97); }

TEST(RatesTest, DropoutsWithAssume) {
  ARBITER_SKIP_WITHOUT(Games());
  const Rates rates = FollowAll(Games(), {.dropouts = 0.02}, /*assume=*/true, kSeed);
  EXPECT_GE(rates.marked, 0.9 * rates.games);
}

// Without `assume`, many of these games wait for the arbiter with a long line in hand.
TEST(RatesTest, TokensHoldAllThatIsKnownAndGrowByLessThanAKibibyte) {
  ARBITER_SKIP_WITHOUT(Games());
  const Habits rough = {.overlaps = 0.15,
                        .undetected = 0.05,
                        .dropouts = 0.03,
                        .early_replies = 0.1,
                        .unseen_landings = 0.5};
  size_t most = 0;
  for (uint32_t i = 0; i < 40; ++i) {
    Game kept = StartAtBoard(Games()[i].start);
    std::string token = SealToken(kept.state(), {});
    for (const Frame& frame : PlayOnBoard(Games()[i], rough, i)) {
      MateOracle oracle;
      const Event event = EventOf(frame, /*assume=*/i % 2 == 0);
      Game opened(OpenToken(token, {}).value());
      ASSERT_EQ(opened.ApplyUnchecked(event, oracle).message,
                kept.ApplyUnchecked(event, oracle).message);
      token = SealToken(opened.state(), {});
      GameState without = opened.state();
      without.board_memory.reset();
      without.sighting() = {};
      without.history.assumed = {};
      most = std::max(most, token.size() - SealToken(without, {}).size());
    }
    ASSERT_EQ(token, SealToken(kept.state(), {}));
  }
  EXPECT_GT(most, 600U) << "some game must fill the follower's memory";
  EXPECT_LE(most, 1024U);
}

}  // namespace
}  // namespace arbiter
