#include "core/base/status_macros.h"
#include "core/board/legal_moves.h"
#include "core/notation/fen.h"
#include "service/api/board_codec.h"
#include "service/api/charges.h"
#include "service/api/handlers.h"

namespace arbiter {

absl::Status Handle(const v1::ValidateMoveRequest& request, v1::ValidateMoveResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForMovesOf(request.position())));
  ARBITER_ASSIGN_OR_RETURN(
      const DecodedPosition decoded,
      DecodePosition(request.position(), call.limits, response->mutable_notes()));
  const Situation& position = decoded.position;
  ARBITER_RETURN_IF_ERROR(In("position.language", decoded.named.Check(request.move())));
  ARBITER_ASSIGN_OR_RETURN(
      const Attempt attempt,
      In("move", DecodeAttempt(position, request.move(), decoded.named.language, call.limits)));
  if (const std::optional<Move> move = Resolve(position, attempt)) {
    response->set_legal(true);
    Encode(position, *move, response->mutable_move());
    response->set_fen(ToFen(position.After(*move)));
    call.Record(Count::Kind::kLegalMove, 0);
  } else {
    const Violation violation = Explain(position, attempt);
    ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForViolation(position, violation)));
    Encode(position, violation, response->mutable_violation());
    call.Record(Count::Kind::kViolation, response->violation().reason());
  }
  return absl::OkStatus();
}

absl::Status Handle(const v1::ListLegalMovesRequest& request, v1::ListLegalMovesResponse* response,
                    Call& call) {
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForMovesOf(request.position())));
  ARBITER_ASSIGN_OR_RETURN(
      const DecodedPosition decoded,
      DecodePosition(request.position(), call.limits, response->mutable_notes()));
  ARBITER_RETURN_IF_ERROR(call.Charge(charges::ForListing(decoded.position)));
  EncodeChoices(decoded.position, LegalMoves(decoded.position), response->mutable_moves());
  response->set_fen(ToFen(decoded.position));
  response->set_in_check(decoded.position.InCheck());
  return absl::OkStatus();
}

}  // namespace arbiter
