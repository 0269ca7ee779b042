// The unary methods: decode, ask core, encode. They know nothing of gRPC, so the command line runs
// them in process. They fail only on malformed input, or when the call is cancelled.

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

// The batch form of any of those.
template <typename Request, typename Response>
  requires requires(const Request& request) { request.requests(); }
absl::Status Handle(const Request& request, Response* response, Call& call) {
  const Limits& limits = call.limits;
  if (request.requests_size() > limits.batch_items)
    return OverLimit("requests", request.requests_size(), "items", limits.batch_items,
                     "max_batch_items");
  response->mutable_results()->Reserve(request.requests_size());
  int64_t bytes = 0;
  for (int i = 0; i < request.requests_size(); ++i) {
    if (i % 64 == 63 && call.Cancelled())
      return absl::CancelledError("the call was cancelled or its deadline passed");
    auto* item = response->add_results();
    const size_t counted = call.counts.size();
    const absl::Status status = bytes > limits.response_bytes
                                    ? OverLimit("", bytes, "bytes of earlier answers",
                                                limits.response_bytes, "max_response_bytes")
                                    : Handle(request.requests(i), item->mutable_response(), call);
    if (status.ok()) {
      bytes += static_cast<int64_t>(item->response().ByteSizeLong());
      continue;
    }
    // Another replica may do better, and only the whole call can be sent there.
    if (absl::IsCancelled(status) || absl::IsUnavailable(status)) return status;
    call.counts.resize(counted, {});
    ErrorFacts facts = FactsOf(In(Indexed("requests", i), status));
    v1::Error* error = item->mutable_error();
    error->set_code(static_cast<int>(status.code()));
    error->set_message(std::move(facts.message));
    error->set_field(std::move(facts.field));
    error->set_reason(std::move(facts.reason));
  }
  return absl::OkStatus();
}

}  // namespace arbiter

#endif  // SERVICE_API_HANDLERS_H_
