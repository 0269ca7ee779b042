#ifndef SERVICE_TRACE_SETTINGS_H_
#define SERVICE_TRACE_SETTINGS_H_

#include <optional>

#include "absl/status/statusor.h"

namespace arbiter {

// The `OTEL_*` variables that opentelemetry-cpp leaves to its user.
struct TraceSettings {
  bool over_grpc = false;
  bool follows_parent = true;
  double ratio = 1;  // Of the traces that are sampled, where no parent decides.
};

// Nothing if tracing is off.
absl::StatusOr<std::optional<TraceSettings>> ReadTraceSettings();

}  // namespace arbiter

#endif  // SERVICE_TRACE_SETTINGS_H_
