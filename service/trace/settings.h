#ifndef SERVICE_TRACE_SETTINGS_H_
#define SERVICE_TRACE_SETTINGS_H_

#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace arbiter {

// The `OTEL_*` variables that opentelemetry-cpp leaves to its user.
struct TraceSettings {
  bool over_grpc = false;
  bool follows_parent = true;
  double ratio = 1;  // Of the traces that are sampled, where no parent decides.
};

using Ignored = absl::FunctionRef<void(std::string_view variable, std::string_view cause)>;

// Nothing if tracing is off. It changes the environment, which no other thread may be reading.
std::optional<TraceSettings> ReadTraceSettings(Ignored ignored);

}  // namespace arbiter

#endif  // SERVICE_TRACE_SETTINGS_H_
