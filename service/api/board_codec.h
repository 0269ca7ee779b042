// Positions and moves, between the API and core. Errors name fields relative to the message given.

#ifndef SERVICE_API_BOARD_CODEC_H_
#define SERVICE_API_BOARD_CODEC_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "arbiter/v1/board.pb.h"
#include "core/board/attempt.h"
#include "core/board/violation.h"
#include "core/notation/language.h"
#include "service/api/call.h"
#include "service/api/enums.h"
#include "service/api/wire_writer.h"

namespace arbiter {

using Notes = google::protobuf::RepeatedPtrField<std::string>;

absl::StatusOr<Situation> DecodeFen(std::string_view fen, Variant variant, const Limits& limits,
                                    Notes* notes);

// A `language` field. One that is unknown is an error only for a move that needs it.
struct NamedLanguage {
  explicit NamedLanguage(std::string_view name);

  // The error, if it is unknown and `text` needs it.
  absl::Status Check(std::string_view text) const;

  Language language;
  absl::Status found;
};

absl::StatusOr<Attempt> DecodeAttempt(const Situation& position, std::string_view text,
                                      Language language, const Limits& limits);

// A request's `position` field.
struct DecodedPosition {
  Situation position;
  NamedLanguage named;
};
// The position before any moves.
absl::StatusOr<DecodedPosition> DecodeStart(const v1::Position& message, const Limits& limits,
                                            Notes* notes);
// Plays the message's moves on `decoded`, telling `each` of them.
absl::Status PlayMoves(const v1::Position& message, const Limits& limits, DecodedPosition& decoded,
                       absl::FunctionRef<void(Move)> each);
// The position after the moves.
absl::StatusOr<DecodedPosition> DecodePosition(const v1::Position& message, const Limits& limits,
                                               Notes* notes);

void Encode(const Situation& position, Move move, v1::Move* out);
// The same, as the field `field`. `san` is the move's, if that is known already.
void AddMove(int field, const Situation& position, Move move, WireWriter& out,
             std::string_view san = "");
// Legal moves, played one after another.
void EncodeLine(Situation position, std::span<const Move> line,
                google::protobuf::RepeatedPtrField<v1::Move>* out);
// Alternatives in one position.
void EncodeChoices(const Situation& position, std::span<const Move> moves,
                   google::protobuf::RepeatedPtrField<v1::Move>* out);
void Encode(const Situation& position, const Violation& violation, v1::Violation* out);

}  // namespace arbiter

#endif  // SERVICE_API_BOARD_CODEC_H_
