#include "tests/fuzz/work/mutator.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/str_cat.h"
#include "arbiter/v1/game.pb.h"
#include "core/base/text.h"
#include "core/game/game_pgn.h"
#include "core/variants/variant_rules.h"
#include "service/api/board_codec.h"
#include "service/api/time_codec.h"
#include "service/token/token.h"
#include "tests/support/random_events.h"

namespace arbiter {
namespace {

using google::protobuf::DynamicCastMessage;

// Many moves, many rivals for a square, locked pawns, a caged king, full pockets.
constexpr std::array kPositions = {
    "startpos",
    "kr6/nn6/qQqQqQqQ/QqQqQqQq/qQqQqQqQ/QqQqQqQq/6NN/6RK w",
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w",
    "B1B1B1B1/pBpBpBp1/P1P1P1P1/b1b1b1b1/1b1b1b1b/b1b1b1b1/1b1b1b1b/k1b1b2K w",
    "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w",
    "k7/Pp6/1P6/8/8/5p1p/5P1P/4B2K w",
    "3N4/2R5/5b2/8/8/3P4/3k3K/8 w",
    "4k3/8/8/8/8/8/8/4K3[QRBNPqrbnp] w",
};
constexpr std::array kWords = {"5+3",         "40/90, ",  "SD/30;", "d5",   "1h30m",
                               "40/5400+30:", " ",        "{a}",    "(e4)", "é",
                               "e4",          "[A \"\"]", "x"};

}  // namespace

int Mutator::Size(int most) {
  return 1 + Below(std::min(most, 1 << Below(std::bit_width(static_cast<unsigned>(most)) + 1)));
}

void Mutator::Mutate(Message& request) {
  position_ = {};
  for (int changes = Size(6); changes > 0; --changes) ChangeSomeField(request, 0);
}

void Mutator::Orient(const Message& message) {
  if (const auto* events = DynamicCastMessage<v1::ApplyEventsRequest>(&message)) {
    if (const absl::StatusOr<GameState> state = OpenToken(events->state(), {}); state.ok())
      position_ = state->position();
  }
  const Field* field = message.GetDescriptor()->FindFieldByName("position");
  if (field == nullptr || field->message_type() != v1::Position::descriptor()) return;
  const absl::StatusOr<DecodedPosition> decoded = DecodePosition(
      DynamicCastMessage<v1::Position>(message.GetReflection()->GetMessage(message, field)), {},
      nullptr);
  if (decoded.ok()) position_ = decoded->position;
}

void Mutator::PlayOn(Message& message) {
  if (auto* position = DynamicCastMessage<v1::Position>(&message)) {
    position_ = Nearby();
    position->Clear();
    position->set_variant(Encode(position_.variant()));
    position->set_fen(ToFen(position_));
    for (int plies = Size(300) - 1; plies > 0 && HasLegalMove(position_); --plies)
      position->add_moves(TakeSomeMove());
  }
  auto* request = DynamicCastMessage<v1::ApplyEventsRequest>(&message);
  if (request == nullptr) return;
  if (request->state().empty() || Below(2) == 0) request->set_state(SomeToken());
  const absl::StatusOr<GameState> state = OpenToken(request->state(), {});
  if (!state.ok()) return;
  position_ = state->position();
  Encode(state->latest(), request->mutable_received());
  request->clear_events();
  const bool on_a_board = Below(3) == 0;
  for (int events = Size(60); events > 0; --events) {
    v1::Event& event = *request->add_events();
    if (!on_a_board) event.set_player(Encode(position_.side_to_move()));
    event.mutable_move()->set_text(TakeSomeMove());
    if (on_a_board)
      event.mutable_board()->set_placement(
          TextFor(*v1::Event::SeeBoard::descriptor()->FindFieldByName("placement"), ""));
  }
}

void Mutator::ChangeSomeField(Message& message, int depth) {
  Orient(message);
  if (Below(5) == 0) PlayOn(message);
  const google::protobuf::Reflection& access = *message.GetReflection();
  std::vector<const Field*> fields;
  if (Below(2) == 0) access.ListFields(message, &fields);
  for (int i = 0; fields.size() < 2 && i < message.GetDescriptor()->field_count(); ++i)
    fields.push_back(message.GetDescriptor()->field(Below(message.GetDescriptor()->field_count())));
  if (fields.empty()) return;
  const Field* field = fields[Below(fields.size())];
  if (depth > 5 || Below(8) == 0) return access.ClearField(&message, field);
  if (field->is_repeated()) return ChangeList(message, *field, depth);
  switch (field->cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return ChangeSomeField(*access.MutableMessage(&message, field), depth + 1);
    case Field::CPPTYPE_STRING:
      return access.SetString(&message, field, TextFor(*field, access.GetString(message, field)));
    case Field::CPPTYPE_ENUM:
      return access.SetEnumValue(&message, field, Below(field->enum_type()->value_count()));
    case Field::CPPTYPE_BOOL:
      return access.SetBool(&message, field, Below(3) > 0);
    case Field::CPPTYPE_INT32:
      return access.SetInt32(&message, field, Size(100'000));
    default:
      return access.SetInt64(&message, field, Size(100'000'000));
  }
}

void Mutator::ChangeList(Message& message, const Field& field, int depth) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  const int size = access.FieldSize(message, &field);
  if (size > 0 && Below(4) == 0) return access.RemoveLast(&message, &field);
  const int count = Size(64);
  if (field.cpp_type() == Field::CPPTYPE_ENUM) {
    access.AddEnumValue(&message, &field, Below(field.enum_type()->value_count()));
  } else if (field.cpp_type() == Field::CPPTYPE_STRING) {
    for (int i = 0; i < count; ++i) access.AddString(&message, &field, TextFor(field, ""));
  } else if (size > 0 && Below(3) == 0) {
    const int first = Below(size);
    for (int i = 0; i < count; ++i)
      access.AddMessage(&message, &field)
          ->CopyFrom(access.GetRepeatedMessage(message, &field, first + i));
  } else {
    Message& item = size > 0 && Below(2) == 0
                        ? *access.MutableRepeatedMessage(&message, &field, Below(size))
                        : *access.AddMessage(&message, &field);
    if (auto* event = DynamicCastMessage<v1::Event>(&item); event != nullptr && Below(2) == 0)
      event->set_player(Encode(kColors[Below(2)]));
    ChangeSomeField(item, depth + 1);
  }
}

std::string Mutator::TextFor(const Field& field, std::string text) {
  const std::string_view name = field.name();
  const auto is = [&](auto... names) { return Below(8) > 0 && ((name == names) || ...); };
  if (name == "state" || name == "supersedes") return SomeToken();
  if (is("fen")) return ToFen(position_ = Nearby());
  if (is("placement")) return text = ToFen(Nearby().as_if_chess()), text.substr(0, text.find(' '));
  if (is("move", "moves", "text", "then")) return TakeSomeMove();
  if (is("square", "squares")) return Square(Below(64)).name();
  if (is("name")) return std::string(NamedRulesets()[Below(NamedRulesets().size())].name);
  if (is("language")) return "de";
  if (is("pgn") && Below(2) == 0) return SomePgn();
  const char* word = kWords[Below(kWords.size())];
  if (!IsAscii(text)) text.clear();
  const size_t place = Below(text.size() + 1);
  for (int count = Size(2000); count > 0; --count) text.insert(place, word);
  return text;
}

Situation Mutator::Nearby() {
  Situation position = position_;
  if (Below(6) == 0) {
    const Variant variant = Below(2) == 0
                                ? Variant::kStandard
                                : AllVariants()[Below(AllVariants().size())]->facts().variant;
    position = Situation::Parse(kPositions[Below(kPositions.size())], variant)
                   .value_or(Situation::Start(variant));
  }
  for (int changes = Size(16) - 1; changes > 0; --changes) {
    Setup setup = position.setup();
    const Square square(Below(64));
    setup.board.Clear(square);
    if (Below(3) > 0) setup.board.Put({kColors[Below(2)], kRoles[Below(5)]}, square);
    position = Situation::Create(setup, position.extras()).value_or(position);
  }
  return position;
}

// Mostly one that takes nothing, so that the board stays full and the game goes on.
std::string Mutator::TakeSomeMove() {
  const MoveList moves = LegalMoves(position_);
  if (moves.empty()) return "e4";
  Move move = moves[Below(moves.size())];
  for (int tries = 0; tries < 3 && position_.IsCapture(move); ++tries)
    move = moves[Below(moves.size())];
  std::string text = Below(2) == 0 ? ToSan(position_, move) : ToUci(move, position_.variant());
  position_.Play(move);
  return text;
}

namespace {

Game SomeGame(const Situation& start, int events, std::mt19937& random) {
  GameOptions options = RandomGameOptions(random);
  options.resume.reset();
  options.position = start;
  if (!CheckPlayable(options.rules, start).ok()) options.rules = {};
  const bool only_moves = random() % 2 == 0;
  if (only_moves) {
    options.rules.fivefold = options.rules.seventy_five_moves = false;
    options.time_control = {};
  }
  MateOracle oracle({.node_budget = 300, .quick_only = true});
  Game game = Game::Start(options, oracle);
  for (; events > 0 && !game.state().outcome.over(); --events) {
    const Situation& position = game.state().position();
    if (position.board().occupied().size() < 8 && position.is_variant()) break;
    Event event = RandomEvent(game.state(), random);
    if (const MoveList moves = LegalMoves(position); only_moves && !moves.empty()) {
      event = {game.state().latest(), position.side_to_move(),
               event::MakeMove{ToUci(moves[random() % moves.size()], position.variant())}};
    }
    Game next = game;
    if (next.Apply(event, oracle).ok() && (!next.state().outcome.over() || events == 1))
      game = std::move(next);
  }
  return game;
}

}  // namespace

std::string Mutator::SomeToken() {
  const Game game = SomeGame(Nearby(), Size(2000) - 1, random_);
  position_ = game.state().position();
  return SealToken(game.state(), {});
}

std::string Mutator::SomePgn() { return ToPgn(SomeGame(Nearby(), Size(500), random_).state()); }

}  // namespace arbiter
