#include <map>

#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "service/api/clock_codec.h"
#include "service/api/errors.h"
#include "service/api/event_codec.h"
#include "service/api/game_codec.h"
#include "service/api/rules_codec.h"
#include "service/api/ruling_codec.h"
#include "service/api/start_codec.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

// What a client gets of that which is written as bytes.
template <typename Message>
Message Sent(const auto&... parts) {
  Message message;
  EXPECT_TRUE(message.ParseFromString(Written([&](WireWriter& out) { Write(parts..., out); })));
  return message;
}

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

template <typename T>
std::string FieldAtFault(const absl::StatusOr<T>& result) {
  return result.ok() ? "none" : FactsOf(result.status()).field;
}

absl::StatusOr<GameOptions> OptionsOf(const std::string& request) {
  v1::StartGameResponse response;
  return DecodeGameOptions(Parsed<v1::StartGameRequest>(request), {}, &response);
}

Game Started(const std::string& request) {
  MateOracle oracle;
  return Game::Start(OptionsOf(request).value(), oracle);
}

constexpr const char* kBlitz = R"(time_control { shorthand: "3+2" } time {})";

TEST(RulesCodecTest, TheTableOfRulesAndTheMessageHaveTheSameFields) {
  Ruleset rules = *FindRuleset("uschess");
  rules.draw_odds = Color::kBlack;
  rules.wrong_claim_penalty.blitz = rules.illegal_move_penalty.blitz = kNoTime;
  v1::Ruleset message;
  Encode(rules, &message);
  const google::protobuf::Descriptor& type = *v1::Ruleset::descriptor();
  for (int i = 0; i < type.field_count(); ++i)
    EXPECT_TRUE(v1::Ruleset::GetReflection()->HasField(message, type.field(i)))
        << type.field(i)->name();
}

TEST(RulesCodecTest, AnyRulesetCanBeSpeltOutAsOverrides) {
  for (const NamedRuleset& named : NamedRulesets()) {
    v1::Ruleset message;
    Encode(named.rules, &message);
    message.set_name("club");
    Ruleset decoded = DecodeRuleset(message).value();
    decoded.base = named.rules.base;
    EXPECT_EQ(decoded, named.rules) << named.name;
  }
}

TEST(RulesCodecTest, AnOverrideHoldsAtEveryFasterSpeedWithNoneOfItsOwn) {
  const auto limits = [](const std::string& fields) {
    const BySpeed<int32_t> limit =
        DecodeRuleset(Parsed<v1::Ruleset>("name: 'uschess' " + fields))->illegal_moves_to_lose;
    return std::vector{limit.For(Category::kClassical), limit.For(Category::kRapid),
                       limit.For(Category::kBlitz)};
  };
  EXPECT_THAT(limits("fivefold: false"), testing::ElementsAre(0, 0, 1));
  EXPECT_THAT(limits("illegal_moves_to_lose: 5"), testing::ElementsAre(5, 5, 5));
  EXPECT_THAT(limits("rapid_illegal_moves_to_lose: 4"), testing::ElementsAre(0, 4, 4));
  EXPECT_THAT(limits("illegal_moves_to_lose: 5 blitz_illegal_moves_to_lose: 2"),
              testing::ElementsAre(5, 5, 2));
}

TEST(RulesCodecTest, ABadValueNamesItsField) {
  for (const auto& [text, field] : std::map<std::string, std::string>{
           {"name: 'go'", "name"},
           {"threefold: 9", "threefold"},
           {"blitz_illegal_moves_to_lose: -1", "blitz_illegal_moves_to_lose"},
           {"notes_penalty: 9", "notes_penalty"},
           {"dead_position: MATE_TEST_US_CHESS", "dead_position"}})
    EXPECT_EQ(FieldAtFault(DecodeRuleset(Parsed<v1::Ruleset>(text))), "ruleset." + field);
}

TEST(TimeCodecTest, TimesAndDurationsKeepTheirNanoseconds) {
  google::protobuf::Timestamp instant;
  Encode(absl::FromUnixNanos(-1), &instant);
  EXPECT_EQ(instant.nanos(), 999'999'999);
  EXPECT_EQ(DecodeTime(instant, "time").value(), absl::FromUnixNanos(-1));
  google::protobuf::Duration duration;
  Encode(absl::Nanoseconds(-1'500'000'001), &duration);
  EXPECT_EQ(duration.nanos(), -500'000'001);
  EXPECT_EQ(DecodeSignedDuration(duration, "amount").value(), absl::Nanoseconds(-1'500'000'001));
  EXPECT_EQ(FieldAtFault(DecodeDuration(duration, "amount")), "amount");
}

TEST(ClockCodecTest, AClockComesBackWhole) {
  Clock clock = *Started(R"(time_control { pgn: "1/60+3:120+3" lag_quota: true lag_saves_flag: true
      margin { nanos: 5000 } } time {})")
                     .state()
                     .clock;
  clock.Press();
  clock.ForgoIncrement(Color::kBlack);
  ASSERT_TRUE(clock.AdvanceTo(absl::FromUnixMillis(60'100)).ok());
  ASSERT_LT(clock.balance(Color::kBlack), kNoTime);
  auto message = Sent<v1::Clock>(clock);
  EXPECT_EQ(DecodeClock(message, {}).value(), clock);
  message.mutable_black()->mutable_remaining()->set_seconds(1);
  EXPECT_EQ(FieldAtFault(DecodeClock(message, {})), "clock") << "time left, and an overrun too";
}

TEST(EventCodecTest, EveryActionOfTheApiIsOneOfCores) {
  const google::protobuf::OneofDescriptor& actions =
      *v1::Event::descriptor()->FindOneofByName("action");
  ASSERT_EQ(actions.field_count(), std::variant_size_v<Action>);
  for (int i = 0; i < actions.field_count(); ++i) {
    v1::Event message = Parsed<v1::Event>("player: COLOR_WHITE");
    v1::Event::GetReflection()->MutableMessage(&message, actions.field(i));
    const absl::StatusOr<Event> event = DecodeEvent(message, Started("").state(), {});
    if (event.ok()) {
      EXPECT_EQ(event->action.index(), i) << actions.field(i)->name();
    } else {
      EXPECT_THAT(FieldAtFault(event),
                  testing::StartsWith(std::string(actions.field(i)->name()) + "."));
    }
  }
}

TEST(EventCodecTest, AMalformedEventNamesItsField) {
  for (const auto& [text, field] : std::map<std::string, std::string>{
           {"time {}", "action"},
           {"tick {}", "time"},
           {"time { seconds: -1 } tick {}", "time"},
           {"time {} resign {}", "player"},
           {"time {} player: COLOR_WHITE by_spectator: true tick {}", "player"},
           {"move { text: 'e9' }", "move.text"},
           {"move { text: 'e4' ply: -1 }", "move.ply"},
           {"move { text: 'e4' lag { seconds: -1 } }", "move.lag"},
           {"premove { text: 'Sf3' language: 'xx' }", "premove.language"},
           {"touch { square: 'i1' }", "touch.square"},
           {"correct_position { fen: '8/8' }", "correct_position.fen"},
           {"report_touch { offender: COLOR_WHITE squares: ['e2', ''] }",
            "report_touch.squares[1]"}})
    EXPECT_EQ(FieldAtFault(DecodeEvent(Parsed<v1::Event>(text), Started(kBlitz).state(), {})),
              field)
        << text;
}

TEST(StartCodecTest, AResumedGameTakesItsTimesFromItsLastMoves) {
  const GameOptions options = OptionsOf(R"(time {} resume { black { seconds: 7 }
      pgn: "[TimeControl \"60\"]\n1. e4 {[%clk 0:00:55]} e5 {[%clk 0:00:50]} *" })")
                                  .value();
  EXPECT_EQ(options.resume->plies.size(), 2U);
  EXPECT_EQ(options.resume->remaining[Color::kWhite], absl::Seconds(55));
  EXPECT_EQ(options.resume->remaining[Color::kBlack], absl::Seconds(7)) << "the request prevails";
}

TEST(StartCodecTest, AnImpossibleStartNamesItsField) {
  for (const auto& [text, field] : std::map<std::string, std::string>{
           {"time_control { shorthand: '3+2' }", "time"},
           {"first_move_time { seconds: 5 }", "first_move_time"},
           {"ruleset { name: 'fide' } position { variant: VARIANT_ATOMIC }", "position.variant"},
           {"position { moves: ['e4', 'e4'] }", "position.moves[1]"},
           {std::string(kBlitz) + " position { moves: 'e4' } resume {}", "resume.white"}})
    EXPECT_EQ(FieldAtFault(OptionsOf(text)), field) << text;
}

TEST(GameCodecTest, APremoveShowsOnlyToItsPlayerUntilItIsPlayed) {
  Game game = Started(kBlitz);
  MateOracle oracle;
  ASSERT_TRUE(game.Apply({{}, Color::kBlack, event::Premove{"g8f6"}}, oracle).ok());
  for (const std::string color : {"COLOR_WHITE", "COLOR_BLACK"}) {
    const auto message = Sent<v1::Game>(game.state(), Parsed<v1::Include>("premove: " + color),
                                        Showing{game.state().latest()});
    EXPECT_EQ(message.premove(), color == "COLOR_BLACK" ? "g8f6" : "");
  }
  const auto ruling =
      Sent<v1::Ruling>(game.Apply({{}, Color::kWhite, event::MakeMove{"g1f3"}}, oracle).value());
  EXPECT_EQ(ruling.move().san(), "Nf3");
  EXPECT_EQ(ruling.reply().san(), "Nf6");
  EXPECT_EQ(ruling.message(), "White plays Nf3. Black has premoved Nf6.");
}

}  // namespace
}  // namespace arbiter
