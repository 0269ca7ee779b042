#include "service/api/call.h"

#include "absl/strings/str_cat.h"
#include "service/api/errors.h"

namespace arbiter {

absl::Status Call::WithOracle(int64_t node_budget,
                              absl::FunctionRef<absl::Status(MateOracle&)> work) {
  if (node_budget < 0)
    return FieldError("node_budget", reasons::kInvalidValue, "it must not be negative");
  if (node_budget > limits.nodes)
    return OverLimit("node_budget", node_budget, "nodes", limits.nodes, "max_nodes");
  MateOracle oracle({.node_budget = node_budget > 0 ? node_budget : limits.default_nodes,
                     .total_nodes = nodes_left,
                     .should_stop = should_stop});
  absl::Status status = work(oracle);
  nodes_left = std::max<int64_t>(nodes_left - oracle.nodes_used(), 0);
  if (!oracle.cut_short()) {
    searches.insert(searches.end(), oracle.searches().begin(), oracle.searches().end());
    return status;
  }
  if (Cancelled()) return CallCancelled();
  ran_out_of_nodes = true;
  return FieldError("node_budget", reasons::kLimitExceeded,
                    absl::StrCat("the call's searches exceed the limit of ", limits.call_nodes,
                                 " nodes in total (--max_call_nodes); send fewer at a time"));
}

}  // namespace arbiter
