#include "service/api/ruling_codec.h"

#include "arbiter/v1/game.pb.h"
#include "core/base/text.h"
#include "service/api/board_codec.h"
#include "service/api/wording_codec.h"

namespace arbiter {
namespace {

void WriteFacts(const RulingFacts& facts, WireWriter& out) {
  using Out = v1::Facts;
  out.Set(Out::kPlayerFieldNumber, Encode(facts.player));
  out.Set(Out::kClockFieldNumber, Encode(facts.clock));
  if (facts.clock) out.Add(Out::kTimeFieldNumber, facts.time);
  if (facts.count) out.Add(Out::kCountFieldNumber, *facts.count);
  if (facts.square) out.Add(Out::kSquareFieldNumber, facts.square->name());
  for (const Square square : facts.squares) out.Add(Out::kSquaresFieldNumber, square.name());
  out.Set(Out::kResultFieldNumber, Encode(facts.result));
  out.Set(Out::kTextFieldNumber, facts.text);
  if (!facts.late_by) return;
  out.Add(Out::kLateByFieldNumber, *facts.late_by);
  out.Add(Out::kLagFieldNumber, facts.lag);
}

void WriteReplies(const Ruling& ruling, WireWriter& out) {
  Situation position = ruling.position->After(*ruling.move);
  const auto play = [&](int field, Move reply) {
    AddMove(field, position, reply, out);
    position.Play(reply);
  };
  play(v1::Ruling::kReplyFieldNumber, *ruling.reply);
  for (const Move reply : ruling.further_replies)
    play(v1::Ruling::kFurtherRepliesFieldNumber, reply);
}

}  // namespace

void Write(const Ruling& ruling, WireWriter& out) {
  using Out = v1::Ruling;
  out.Set(Out::kDecisionFieldNumber, Encode(ruling.decision));
  out.Set(Out::kArticleFieldNumber, ruling.article);
  if (IsAscii(ruling.message)) {
    out.Set(Out::kMessageFieldNumber, ruling.message);
  } else {
    out.Set(Out::kMessageFieldNumber, Printable(ruling.message));
  }
  if (ruling.move) AddMove(Out::kMoveFieldNumber, *ruling.position, *ruling.move, out, ruling.san);
  if (ruling.violation) {
    out.Build<v1::Violation>(Out::kViolationFieldNumber, [&ruling](v1::Violation* message) {
      Encode(*ruling.position, *ruling.violation, message);
    });
  }
  out.Set(Out::kCodeFieldNumber, Encode(ruling.code));
  out.Nest(Out::kFactsFieldNumber, [&] { WriteFacts(ruling.facts, out); });
  if (ruling.reply) WriteReplies(ruling, out);
  out.Set(Out::kEndedGameFieldNumber, ruling.ended_game);
  if (!ruling.wording.empty())
    out.Nest(Out::kWordingFieldNumber, [&] { Write(ruling.wording.view(), out); });
}

}  // namespace arbiter
