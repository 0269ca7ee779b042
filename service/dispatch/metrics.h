// Every series is created at start-up, so no label can take its value from a request and counting
// is one atomic addition.

#ifndef SERVICE_DISPATCH_METRICS_H_
#define SERVICE_DISPATCH_METRICS_H_

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "service/api/methods.h"

namespace arbiter {

struct MethodMetrics {
  void Handled(absl::StatusCode code, double seconds) const;

  prometheus::Counter* started;
  prometheus::Counter* received;
  prometheus::Counter* sent;
  prometheus::Histogram* latency;
  std::array<prometheus::Counter*, 17> handled;  // By status code; null for those we never give.
};

// A value for a gauge or a counter that is worked out at each scrape.
prometheus::ClientMetric Sample(int64_t value,
                                std::vector<prometheus::ClientMetric::Label> labels = {});

// "REASON_NO_PIECE" becomes "no_piece".
std::string LabelOf(const google::protobuf::EnumDescriptor& type, int value);

class Metrics {
 public:
  Metrics();

  // For the waits in that pool's queue.
  prometheus::Histogram& AddQueue(std::string_view pool);

  // `method` must be one of `Methods()`.
  const MethodMetrics& ForMethod(const Method& method) const {
    return methods_[&method - Methods().data()];
  }
  void Add(const Call& call) const;

  const prometheus::Registry& registry() const { return registry_; }

 private:
  using Counters = std::vector<prometheus::Counter*>;  // By the value of an API enum.

  void AddMethods();
  void AddRulings();
  void AddOnlinePlay();

  prometheus::Registry registry_;
  std::vector<MethodMetrics> methods_;
  prometheus::Counter* legal_moves_ = nullptr;
  prometheus::Counter* illegal_moves_ = nullptr;
  Counters violations_, findings_;
  std::vector<Counters> terminations_, rulings_;  // By ruleset first.
  std::vector<Counters> searches_;                // By verdict first.
  Counters lag_refunds_, late_moves_;             // By ruleset.
  std::vector<Counters> abandonments_;            // By ruleset, then by `Count::Cause`.
  prometheus::Histogram* search_nodes_ = nullptr;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_METRICS_H_
