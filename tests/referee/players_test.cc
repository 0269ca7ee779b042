// Whatever a browser can put into an `Event`, sent through `from_player`. The messages are made
// from the API's own descriptors, so a field that is added later is tried too.

#include <random>
#include <set>

#include "gmock/gmock.h"
#include "service/api/enums.h"
#include "service/api/event_codec.h"
#include "service/api/time_codec.h"
#include "service/token/token.h"
#include "tests/referee/ask.h"
#include "tests/support/random_events.h"

namespace arbiter {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// All that a player may fill in.
const std::set<std::string_view> kOpenFields = {
    "MakeMove.text",      "MakeMove.ply",          "MakeMove.lag",
    "MakeMove.language",  "Premove.text",          "Premove.ply",
    "Premove.lag",        "Premove.language",      "Premove.then",
    "Plan.lines",         "Plan.language",         "ClaimDraw.move",
    "ClaimDraw.language", "ClaimAbandonment.draw", "GiveTime.amount",
    "Handle.square",      "StopClocks.purpose",    "ReportSetup.fault"};

class Browser {
 public:
  explicit Browser(uint32_t seed) : random_(seed) {}

  v1::Event Send(const Situation& position) {
    moves_ = LegalMoves(position);
    variant_ = position.variant();
    v1::Event event;
    Fill(event);
    if (OneIn(3)) Fill(*event.mutable_move());
    return event;
  }

 private:
  bool OneIn(int odds) { return random_() % odds == 0; }
  template <typename T>
  T Any(std::initializer_list<T> values) {
    return values.begin()[random_() % values.size()];
  }

  std::string Text(std::string_view name) {
    if (name == "language") return OneIn(4) ? Any({"de", "ru", "xx"}) : "";
    if (!moves_.empty() && name != "square" && !OneIn(4))
      return ToUci(moves_[random_() % moves_.size()], variant_);
    return Any<std::string>({"", "e2", "e5", "Nf6", "O-O", "Q@e4", "♘f3", "{x}\n",
                             std::string(5000, 'e'), "4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"});
  }

  void Fill(Message& message) {
    const google::protobuf::Descriptor& type = *message.GetDescriptor();
    const FieldDescriptor* action = nullptr;
    if (type.real_oneof_decl_count() > 0)
      action = type.oneof_decl(0)->field(
          static_cast<int>(random_() % type.oneof_decl(0)->field_count()));
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor* field = type.field(i);
      if (field->containing_oneof() != nullptr ? field != action : OneIn(3)) continue;
      const int count = field->is_repeated() ? (OneIn(30) ? 40 : Any({1, 2, 4})) : 1;
      for (int item = 0; item < count; ++item) Fill(message, field);
    }
  }

  void Fill(Message& message, const FieldDescriptor* field) {
    using R = google::protobuf::Reflection;
    const R& reflection = *message.GetReflection();
    const bool list = field->is_repeated();
    const auto put = [&](auto add, auto set, auto value) {
      (reflection.*(list ? add : set))(&message, field, value);
    };
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return Fill(list ? *reflection.AddMessage(&message, field)
                         : *reflection.MutableMessage(&message, field));
      case FieldDescriptor::CPPTYPE_STRING:
        return list ? reflection.AddString(&message, field, Text(field->name()))
                    : reflection.SetString(&message, field, Text(field->name()));
      case FieldDescriptor::CPPTYPE_BOOL:
        return put(&R::AddBool, &R::SetBool, true);
      case FieldDescriptor::CPPTYPE_ENUM:
        return put(&R::AddEnumValue, &R::SetEnumValue, Any({1, 1, 2, 2, 3, 99, -1}));
      case FieldDescriptor::CPPTYPE_INT32:
        return put(&R::AddInt32, &R::SetInt32, OneIn(3) ? Any({1, 2, -1, INT32_MAX}) : 0);
      case FieldDescriptor::CPPTYPE_INT64:
        return put(&R::AddInt64, &R::SetInt64,
                   Any<int64_t>({0, 1, 3600, 3600, 315'576'000'000, -1, INT64_MAX}));
      default:
        FAIL() << "no values for " << field->full_name();
    }
  }

  std::mt19937 random_;
  MoveList moves_;
  Variant variant_ = Variant::kStandard;
};

// The action alone, with nothing but its open fields.
v1::Event Honest(const v1::Event& sent) {
  v1::Event honest;
  const FieldDescriptor* action = v1::Event::descriptor()->FindFieldByNumber(sent.action_case());
  Message& details = *v1::Event::GetReflection()->MutableMessage(&honest, action);
  details.CopyFrom(v1::Event::GetReflection()->GetMessage(sent, action));
  const google::protobuf::Descriptor& type = *details.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (!kOpenFields.contains(absl::StrCat(type.name(), ".", type.field(i)->name())))
      details.GetReflection()->ClearField(&details, type.field(i));
  }
  return honest;
}

v1::ApplyEventsResponse Forward(const std::string& token, Color player, absl::Time time,
                                const v1::Event& event) {
  v1::ApplyEventsRequest request;
  request.set_state(token);
  *request.add_events() = event;
  request.mutable_from_player()->set_player(Encode(player));
  Encode(time, request.mutable_from_player()->mutable_time());
  return Ask<v1::ApplyEventsResponse>(request);
}

// `idle` is the game if nothing had been said.
void ExpectNothingUsurped(const GameState& idle, const GameState& after, Color sender,
                          const v1::Ruling& ruling) {
  const Color other = Opponent(sender);
  EXPECT_TRUE(after.history.comments.empty());
  EXPECT_FALSE(after.presence[other].gone_since || after.presence[sender].gone_since);
  EXPECT_TRUE(after.draw_offer != other || idle.draw_offer == other);
  for (const Incident& incident : after.incidents) {
    EXPECT_THAT(incident.kind, testing::Not(testing::AnyOf(
                                   Incident::Kind::kClockCorrection,
                                   Incident::Kind::kPositionCorrection, Incident::Kind::kMisconduct,
                                   Incident::Kind::kResultDeclared, Incident::Kind::kReopened)));
  }
  if (idle.outcome.over()) {
    EXPECT_EQ(after.outcome, idle.outcome);
  }
  if (after.outcome.result == WinFor(sender) && !idle.outcome.over() && !after.rules.draw_odds) {
    EXPECT_THAT(after.outcome.termination,
                testing::AnyOf(Termination::kCheckmate, Termination::kVariantRule,
                               Termination::kTimeout, Termination::kIllegalMoves));
  }
  // What these earn is the referee's own sum, which the explorer checks.
  const bool earns = after.history.plies() != idle.history.plies() ||
                     after.unpressed != idle.unpressed || after.late_press != idle.late_press ||
                     after.offences[other].illegal_moves > idle.offences[other].illegal_moves ||
                     ruling.code() == v1::RULING_CODE_BOTH_FLAGS_PLAY_ON;
  if (!after.clock || earns) return;
  const absl::Duration behind = after.terms.reorder_window;  // An ending catches the clock up.
  EXPECT_LE(after.clock->remaining(sender) - behind, idle.clock->remaining(sender));
  EXPECT_GE(after.clock->remaining(other) + behind, idle.clock->remaining(other));
}

TEST(PlayersTest, NoMessageDoesWhatIsNotItsSendersToDo) {
  std::mt19937 random(23);
  Browser browser(23);
  std::set<int> codes;
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    MateOracle oracle({.node_budget = 200});
    GameState state = Game::Start(RandomGameOptions(random), oracle).state();
    for (int i = 0; i < 100 && !HasFailure() && (!state.outcome.over() || random() % 3 != 0); ++i) {
      const std::string token = SealToken(state, {});
      const Color sender = kColors[random() % 2];
      const absl::Time time = state.latest() + absl::Milliseconds(random() % 500);
      const v1::Event event = browser.Send(state.position());
      if ((event.has_resign() || event.has_abandon() || event.has_abort()) && i < 50) continue;
      SCOPED_TRACE(event.ShortDebugString().substr(0, 500));
      const v1::ApplyEventsResponse answer = Forward(token, sender, time, event);
      ASSERT_EQ(answer.rulings_size(), 1);
      EXPECT_EQ(answer.state(), Forward(token, sender, time, Honest(event)).state());
      const GameState idle = OpenToken(Forward(token, sender, time, {}).state(), {}).value();
      state = OpenToken(answer.state(), {}).value();
      EXPECT_EQ(state.latest(), time);
      ExpectNothingUsurped(idle, state, sender, answer.rulings(0));
      codes.insert(answer.rulings(0).code());
    }
  }
  EXPECT_GT(codes.size(), 35U) << "the messages must be varied enough to get many rulings";
}

TEST(PlayersTest, OnePlayerCannotGrowATokenWithoutBound) {
  Browser browser(24);
  for (const NamedRuleset& named : NamedRulesets()) {
    MateOracle oracle;
    const GameOptions options{.rules = named.rules,
                              .time_control = TimeControl::ForBoth({{.time = absl::Hours(1)}})};
    std::string token = SealToken(Game::Start(options, oracle).state(), {});
    v1::Event gift;
    gift.mutable_give_time()->mutable_amount()->set_nanos(1);
    for (int i = 0; i < 3000; ++i) {
      const v1::Event event = i % 3 == 0 ? gift : browser.Send(Situation());
      const v1::ApplyEventsResponse answer = Forward(token, Color::kWhite, options.time, event);
      if (answer.game().outcome().result() == v1::RESULT_ONGOING) token = answer.state();
      ASSERT_LT(token.size(), 16U << 10) << named.name;
    }
  }
}

TEST(PlayersTest, AnActionIsClosedUntilItIsOpened) {
  std::vector<std::string_view> closed;
  for (size_t action = 0; action < kScopes.size(); ++action) {
    if (kScopes[action].actor == Actor::kArbiter) {
      EXPECT_FALSE(kScopes[action].open_to_players) << action;
    }
    const FieldDescriptor& field = FieldOfAction(action);
    EXPECT_EQ(IndexOfAction(static_cast<v1::Event::ActionCase>(field.number())), action);
    if (!kScopes[action].open_to_players && kScopes[action].actor != Actor::kArbiter)
      closed.push_back(field.name());
  }
  EXPECT_THAT(closed, testing::ElementsAre("tick", "report_spectator", "disconnect", "reconnect"));
}

}  // namespace
}  // namespace arbiter
