#include "service/api/player_codec.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "service/api/enums.h"
#include "service/api/errors.h"
#include "service/api/event_codec.h"

namespace arbiter {
namespace {

template <typename Message>
void CopyMove(const Message& from, Message& to) {
  to.set_text(from.text());
  to.set_language(from.language());
  to.set_ply(from.ply());
  if (from.has_lag()) *to.mutable_lag() = from.lag();
}

// The action with only those of its fields that a player may fill in. One that is not named here is
// left empty, so a new field is closed until it is.
v1::Event OpenFieldsOf(const v1::Event& from) {
  v1::Event to;
  switch (from.action_case()) {
    case v1::Event::kMove:
      CopyMove(from.move(), *to.mutable_move());
      break;
    case v1::Event::kPremove:
      CopyMove(from.premove(), *to.mutable_premove());
      *to.mutable_premove()->mutable_then() = from.premove().then();
      break;
    case v1::Event::kPlan:
      to.mutable_plan()->set_language(from.plan().language());
      for (const v1::Event::Plan::Line& line : from.plan().lines())
        *to.mutable_plan()->add_lines()->mutable_moves() = line.moves();
      break;
    case v1::Event::kClaimDraw:
      to.mutable_claim_draw()->set_move(from.claim_draw().move());
      to.mutable_claim_draw()->set_language(from.claim_draw().language());
      break;
    case v1::Event::kClaimAbandonment:
      to.mutable_claim_abandonment()->set_draw(from.claim_abandonment().draw());
      break;
    case v1::Event::kGiveTime:
      *to.mutable_give_time()->mutable_amount() = from.give_time().amount();
      break;
    case v1::Event::kTouch:
      to.mutable_touch()->set_square(from.touch().square());
      break;
    case v1::Event::kAdjust:
      to.mutable_adjust()->set_square(from.adjust().square());
      break;
    case v1::Event::kStopClocks:
      to.mutable_stop_clocks()->set_purpose(from.stop_clocks().purpose());
      break;
    case v1::Event::kReportSetup:
      to.mutable_report_setup()->set_fault(from.report_setup().fault());
      break;
    default:
      v1::Event::GetReflection()->MutableMessage(&to,
                                                 &FieldOfAction(IndexOfAction(from.action_case())));
  }
  return to;
}

// The move that the event would make or queue, or nothing.
std::string_view MoveIn(const v1::Event& message) {
  if (message.has_premove()) return message.premove().text();
  return message.has_move() ? message.move().text() : message.claim_draw().move();
}

Flaw FlawOf(const absl::Status& error, const v1::Event& message, const Limits& limits) {
  const ErrorFacts facts = FactsOf(error);
  const bool is_a_move = facts.field.ends_with(".text") || facts.field.ends_with(".move") ||
                         facts.field.ends_with(']');
  if (is_a_move && (message.has_premove() || message.has_plan()))
    return {Flaw::Kind::kNoSecretMove};
  if (is_a_move) {
    std::string text;
    ForEachCharacter(MoveIn(message).substr(0, limits.move_bytes + 3),
                     [&](char32_t character, bool /*is_utf8*/) {
                       if (std::ssize(text) < limits.move_bytes) AppendUtf8(character, text);
                     });
    return {Flaw::Kind::kNoMove, std::move(text)};
  }
  return {Flaw::Kind::kMalformed, std::string(absl::StripSuffix(facts.message, "."))};
}

Event EventOf(Sender sender, Action action, std::optional<Flaw> flaw = std::nullopt) {
  return {.time = sender.time,
          .player = sender.player,
          .action = std::move(action),
          .from_player = true,
          .flaw = std::move(flaw)};
}

}  // namespace

absl::StatusOr<Sender> DecodeSender(const v1::FromPlayer& message, const GameState& state,
                                    std::optional<absl::Time> received) {
  Sender sender;
  ARBITER_ASSIGN_OR_RETURN(sender.player, DecodeEnum<Color>(message.player(), "player"));
  if (received && !message.has_time()) return Sender{sender.player, *received};
  ARBITER_ASSIGN_OR_RETURN(
      sender.time, DecodeEventTime(message.has_time() ? &message.time() : nullptr, state, "time"));
  return sender;
}

Event DecodePlayerEvent(const v1::Event& message, Sender sender, const GameState& state,
                        const Limits& limits) {
  if (message.action_case() == v1::Event::ACTION_NOT_SET ||
      !kScopes[IndexOfAction(message.action_case())].open_to_players)
    return EventOf(sender, {}, Flaw());
  absl::StatusOr<Action> action = DecodeAction(OpenFieldsOf(message), state, limits);
  if (action.ok() && !MoveIn(message).empty() && state.history.plies() >= limits.plies)
    action = OverLimit("", state.history.plies() + 1, "plies", limits.plies, "max_plies");
  return action.ok() ? EventOf(sender, *std::move(action))
                     : EventOf(sender, {}, FlawOf(action.status(), message, limits));
}

Event OneEventTooMany(Sender sender, int heard) {
  return EventOf(sender, {},
                 Flaw{Flaw::Kind::kMalformed,
                      absl::StrCat("only ", heard, " events from a player are heard in one call")});
}

}  // namespace arbiter
