#include "service/api/board_codec.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/board/chess960.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "service/api/errors.h"
#include "service/api/wording_codec.h"

namespace arbiter {

NamedLanguage::NamedLanguage(std::string_view name) {
  if (name.empty()) return;
  const absl::StatusOr<Language> known = Language::Find(name);
  language = known.value_or(Language());
  found = known.status();
}

absl::Status NamedLanguage::Check(std::string_view text) const {
  return found.ok() || NeedsNoLanguage(text) ? absl::OkStatus() : found;
}

absl::StatusOr<Situation> DecodeFen(std::string_view fen, Variant variant, const Limits& limits,
                                    Notes* notes) {
  if (std::ssize(fen) > limits.fen_bytes)
    return OverLimit("", std::ssize(fen), "bytes", limits.fen_bytes, "max_fen_bytes");
  if (fen.empty()) return Situation::Start(variant);
  std::vector<std::string> dropped;
  absl::StatusOr<Situation> position =
      Situation::Parse(fen, variant, notes == nullptr ? nullptr : &dropped);
  if (!position.ok()) return FieldError("", reasons::kInvalidFen, position.status().message());
  for (std::string& note : dropped) notes->Add(std::move(note));
  return position;
}

absl::StatusOr<Attempt> DecodeAttempt(const Situation& position, std::string_view text,
                                      Language language, const Limits& limits) {
  if (std::ssize(text) > limits.move_bytes)
    return OverLimit("", std::ssize(text), "bytes", limits.move_bytes, "max_move_bytes");
  if (const std::optional<Attempt> attempt = ReadMove(position, text, language)) return *attempt;
  return FieldError("", reasons::kInvalidMoveText, NotAMoveError(text).message());
}

absl::StatusOr<DecodedPosition> DecodeStart(const v1::Position& message, const Limits& limits,
                                            Notes* notes) {
  if (message.moves_size() > limits.plies)
    return OverLimit("position.moves", message.moves_size(), "plies", limits.plies, "max_plies");
  ARBITER_ASSIGN_OR_RETURN(const std::optional<Variant> variant,
                           DecodeOptionalEnum<Variant>(message.variant(), "position.variant"));
  if (message.has_chess960_number()) {
    const int number = message.chess960_number();
    const auto fault = [](std::string_view cause) {
      return FieldError("position.chess960_number", reasons::kInvalidValue, cause);
    };
    if (number < 0 || number >= kChess960Positions) return fault("it must be from 0 to 959");
    if (!message.fen().empty()) return fault("give either this or a fen");
    if (variant && variant != Variant::kChess960)
      return fault("it goes only with VARIANT_CHESS960");
    return DecodedPosition{Chess960Start(number), NamedLanguage(message.language())};
  }
  ARBITER_ASSIGN_OR_RETURN(
      const Situation position,
      In("position.fen",
         DecodeFen(message.fen(), variant.value_or(Variant::kStandard), limits, notes)));
  return DecodedPosition{position, NamedLanguage(message.language())};
}

absl::Status PlayMoves(const v1::Position& message, const Limits& limits, DecodedPosition& decoded,
                       absl::FunctionRef<void(Move)> each) {
  Situation& position = decoded.position;
  for (int i = 0; i < message.moves_size(); ++i) {
    ARBITER_RETURN_IF_ERROR(In("position.language", decoded.named.Check(message.moves(i))));
    const absl::StatusOr<Attempt> attempt =
        DecodeAttempt(position, message.moves(i), decoded.named.language, limits);
    if (!attempt.ok()) return In(Indexed("position.moves", i), attempt.status());
    const std::optional<Move> move = Resolve(position, *attempt);
    if (!move) {
      return FieldError(Indexed("position.moves", i), reasons::kIllegalMove,
                        absl::StrCat(Quoted(message.moves(i)), " is illegal. ",
                                     MessageWithCandidates(position, Explain(position, *attempt))));
    }
    position.Play(*move);
    each(*move);
  }
  return absl::OkStatus();
}

absl::StatusOr<DecodedPosition> DecodePosition(const v1::Position& message, const Limits& limits,
                                               Notes* notes) {
  absl::StatusOr<DecodedPosition> decoded = DecodeStart(message, limits, notes);
  if (decoded.ok()) ARBITER_RETURN_IF_ERROR(PlayMoves(message, limits, *decoded, [](Move) {}));
  return decoded;
}

void Encode(const Situation& position, Move move, v1::Move* out) {
  out->set_uci(ToUci(move, position.variant()));
  out->set_san(ToSan(position, move));
}

void AddMove(int field, const Situation& position, Move move, WireWriter& out,
             std::string_view san) {
  out.Nest(field, [&] {
    out.Add(v1::Move::kUciFieldNumber, ToUci(move, position.variant()));
    out.Add(v1::Move::kSanFieldNumber, san.empty() ? ToSan(position, move) : san);
  });
}

void EncodeLine(Situation position, std::span<const Move> line,
                google::protobuf::RepeatedPtrField<v1::Move>* out) {
  for (const Move move : line) {
    Encode(position, move, out->Add());
    position.Play(move);
  }
}

void EncodeChoices(const Situation& position, std::span<const Move> moves,
                   google::protobuf::RepeatedPtrField<v1::Move>* out) {
  for (const Move move : moves) Encode(position, move, out->Add());
}

void Encode(const Situation& position, const Violation& violation, v1::Violation* out) {
  out->set_reason(Encode(violation.reason));
  out->set_article(violation.article);
  for (const Square square : violation.squares) out->add_squares(square.name());
  const Wording wording = WordsWithCandidates(position, violation);
  out->set_message(wording.English());
  EncodeWording(wording, out);
  EncodeChoices(position, violation.candidates, out->mutable_candidates());
}

}  // namespace arbiter
