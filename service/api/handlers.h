// The unary methods: decode, ask core, encode. They know nothing of gRPC, so the command line runs
// them in process. They fail only on malformed input, or when the call is cancelled. Parts of a
// response are written as bytes, so `Reparse` it before reading it.

#ifndef SERVICE_API_HANDLERS_H_
#define SERVICE_API_HANDLERS_H_

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"
#include "service/api/call.h"
#include "service/api/errors.h"

namespace arbiter {

absl::Status Handle(const v1::ValidateMoveRequest& request, v1::ValidateMoveResponse* response,
                    Call& call);
absl::Status Handle(const v1::ListLegalMovesRequest& request, v1::ListLegalMovesResponse* response,
                    Call& call);
absl::Status Handle(const v1::AdjudicateGameRequest& request, v1::AdjudicateGameResponse* response,
                    Call& call);
absl::Status Handle(const v1::AnalyzeWinnabilityRequest& request,
                    v1::AnalyzeWinnabilityResponse* response, Call& call);
absl::Status Handle(const v1::ListRulesetsRequest& request, v1::ListRulesetsResponse* response,
                    Call& call);
absl::Status Handle(const v1::TickClockRequest& request, v1::TickClockResponse* response,
                    Call& call);
absl::Status Handle(const v1::StartGameRequest& request, v1::StartGameResponse* response,
                    Call& call);
absl::Status Handle(const v1::ApplyEventsRequest& request, v1::ApplyEventsResponse* response,
                    Call& call);

}  // namespace arbiter

#endif  // SERVICE_API_HANDLERS_H_
