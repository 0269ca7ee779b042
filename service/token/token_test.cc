#include "service/token/token.h"

#include "core/game/game.h"
#include "core/game/game_pgn.h"
#include "core/wording/stored_words.h"
#include "gmock/gmock.h"
#include "service/token/state_format.h"
#include "tests/support/random_events.h"

namespace arbiter {
namespace {

using testing::HasSubstr;

Keyring Keys(std::string_view text) { return Keyring::Parse(text).value(); }
std::string ErrorOf(std::string_view token, const Keyring& keys) {
  return std::string(OpenToken(token, keys).status().message());
}

GameState SomeGame() {
  std::mt19937 random(10);
  MateOracle oracle;
  Game game = Game::Start(RandomGameOptions(random), oracle);
  for (int i = 0; i < 30; ++i)
    EXPECT_TRUE(game.Apply(RandomEvent(game.state(), random), oracle).ok());
  return game.state();
}

TEST(TokenTest, EveryTruncationAndEveryFlippedBitIsRefused) {
  for (const Keyring& keys : {Keyring(), Keys("a secret of some length")}) {
    const std::string token = SealToken(SomeGame(), keys);
    ASSERT_TRUE(OpenToken(token, keys).ok());
    ASSERT_FALSE(OpenToken(token + '\0', keys).ok());
    for (size_t size = 0; size < token.size(); ++size)
      ASSERT_FALSE(OpenToken(token.substr(0, size), keys).ok());
    for (size_t bit = 0; bit < 8 * token.size(); ++bit) {
      std::string damaged = token;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
      ASSERT_FALSE(OpenToken(damaged, keys).ok());
    }
  }
}

TEST(TokenTest, KeysRotate) {
  const Keyring old_key = Keys("the old secret key");
  const Keyring both = Keys("# newest first\r\nthe new secret key\r\n\r\nthe old secret key\r\n");
  const Keyring new_key = Keys("the new secret key");
  EXPECT_TRUE(OpenToken(SealToken(SomeGame(), old_key), both).ok());
  EXPECT_TRUE(OpenToken(SealToken(SomeGame(), both), new_key).ok());
  EXPECT_THAT(ErrorOf(SealToken(SomeGame(), old_key), new_key),
              HasSubstr("key that this server does not have"));
  EXPECT_THAT(ErrorOf(SealToken(SomeGame(), Keyring()), new_key), HasSubstr("not signed"));
  EXPECT_FALSE(Keyring::Parse("short").ok());
}

TEST(TokenTest, ASignatureCoversItsMessage) {
  const Keyring keys = Keys("a secret of some length");
  EXPECT_TRUE(keys.Verify("e4", keys.Sign("e4")).ok());
  EXPECT_FALSE(keys.Verify("d4", keys.Sign("e4")).ok());
}

GameState Played(std::string_view ruleset, std::initializer_list<Event> events) {
  MateOracle oracle;
  Game game = Game::Start({.rules = *FindRuleset(ruleset),
                           .time_control = TimeControl::ForBoth({{.time = absl::Minutes(5)}})},
                          oracle);
  for (const Event& event : events)
    EXPECT_NE(game.Apply(event, oracle)->decision, Decision::kRefused);
  return game.state();
}

const Event kFirstMove = {{}, Color::kWhite, event::MakeMove{"e4"}};
const Event kReply = {{}, Color::kBlack, event::MakeMove{"e5"}};

TEST(TokenTest, FormatOneIsWrittenWheneverItCanHoldTheGame) {
  for (const char* name : {"online", "club", "fide", "uschess"})
    EXPECT_EQ(SealToken(Played(name, {kFirstMove, kReply}), {})[0], 1) << name;
  for (const char* name : {"lichess", "engine"}) EXPECT_EQ(SealToken(Played(name, {}), {})[0], 2);
  EXPECT_EQ(
      SealToken(Played("online", {{{}, Color::kWhite, event::GiveTime{absl::Seconds(1)}}}), {})[0],
      2);
}

TEST(TokenTest, WhatALaterReleaseWroteIsUnavailableNotInvalid) {
  std::string bytes;
  ASSERT_EQ(AppendState(Played("online", {}), bytes), 1);
  EXPECT_TRUE(absl::IsUnavailable(ReadState(3, bytes).status()));
  EXPECT_TRUE(absl::IsUnavailable(ReadState(2, bytes + "\x63\x01x").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(ReadState(2, bytes + "\x63\x05x").status())) << "cut short";
  EXPECT_TRUE(absl::IsInvalidArgument(ReadState(2, bytes).status())) << "no tail";
  EXPECT_TRUE(absl::IsInvalidArgument(ReadState(0, bytes).status()));
  EXPECT_TRUE(absl::IsUnavailable(ReadState(2, bytes + "\x0F\x05\x0A\x03\x0A\x01z").status()))
      << "a fact named z";
  EXPECT_TRUE(absl::IsInvalidArgument(ReadState(2, bytes + "\x0F\x02\x0A\x03").status()))
      << "no message";
}

TEST(TokenTest, AStateWhosePartsDisagreeIsRefused) {
  const std::function<void(GameState&)> forgeries[] = {
      [](GameState& state) {
        state.history.line = Line(state.position(), {Move::FromBits(0xF70C)}, 0);
      },
      [](GameState& state) { state.history.readings += '\1'; },
      [](GameState& state) { state.unpressed = Color::kBlack; },
      [](GameState& state) { state.late_press = true; },
      [](GameState& state) { state.irregularities.push_back({.ply = 7}); },
      [](GameState& state) {
        state.irregularities.push_back({Irregularity::Kind::kUnreplacedPawn});
      },
      [](GameState& state) {
        state.history.jumps.push_back({1, true, Position()});
        state.history.moves_made = {{0, 1}};
      },
      [](GameState& state) { state.incidents.push_back({.ply = 2}); },
      [](GameState& state) {
        state.outcome = {Result::kWhiteWins, Termination::kTimeout, "", "", 1, false,
                         {Move::FromBits(1)}};
      },
  };
  for (const auto& forge : forgeries) {
    GameState state = Played("fide", {kFirstMove});
    forge(state);
    EXPECT_THAT(ErrorOf(SealToken(state, {}), {}), HasSubstr("does not hold a valid game"))
        << &forge - forgeries;
  }
}

// One game stays in memory, as for events sent together; the other passes through a token each
// time.
TEST(GamePropertyTest, RandomEventsKeepTheInvariants) {
  std::mt19937 random(11);
  std::map<Termination, int> endings;
  for (int round = 0; round < 1500; ++round) {
    MateOracle oracle({.node_budget = 2000});
    Game together = Game::Start(RandomGameOptions(random), oracle);
    std::string token = SealToken(together.state(), {});
    for (int i = 0, after_end = 0; i < 150 && after_end < 4; ++i) {
      const GameState before = together.state();
      const Event event = RandomEvent(before, random);
      const Ruling ruling = together.Apply(event, oracle).value();
      const GameState& state = together.state();
      Game singly(OpenToken(token, {}).value());
      ASSERT_EQ(singly.Apply(event, oracle)->message, ruling.message);
      token = SealToken(singly.state(), {});
      ASSERT_EQ(token, SealToken(state, {}));
      ASSERT_TRUE(OpenToken(token, {}).ok()) << ruling.message << ToPgn(state);

      ASSERT_EQ(state.sequence, before.sequence + 1);
      ASSERT_FALSE(ruling.article.empty() || ruling.message.empty());
      if (before.outcome.over() && !ScopeOf(event.action).after_the_end &&
          before.revisable_plies == 0) {
        ++after_end;
        ASSERT_EQ(state.outcome, before.outcome);
        ASSERT_EQ(state.position(), before.position());
        ASSERT_TRUE(!state.clock || state.clock->state().sides == before.clock->state().sides);
      }
      // A move that stands by a refused reply may have its pawn made a queen.
      if (ruling.decision == Decision::kRefused && !ruling.move &&
          ruling.code != RulingCode::kMoveStands) {
        ASSERT_EQ(state.position(), before.position()) << ruling.message;
      }
      for (const Color color : kColors)
        ASSERT_TRUE(!state.clock || state.clock->remaining(color) >= absl::ZeroDuration());
    }
    ASSERT_TRUE(together.state().history.IsSound());
    History replayed = together.state().history;
    replayed.RewindTo(replayed.plies());
    ASSERT_EQ(replayed.position(), together.state().position()) << ToPgn(together.state());
    if (const Outcome& outcome = together.state().outcome; outcome.over()) {
      ASSERT_EQ(WordsStoredAs(outcome.message).view().id(), outcome.wording.view().id())
          << outcome.message;
    }
    ++endings[together.state().outcome.termination];
  }
  EXPECT_GE(endings.size(), 12U) << "the events must be varied enough to end games in many ways";
}

}  // namespace
}  // namespace arbiter
