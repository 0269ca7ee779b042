#ifndef SERVICE_TRACE_OTLP_TRACER_H_
#define SERVICE_TRACE_OTLP_TRACER_H_

#include <functional>
#include <memory>
#include <string_view>

#include "service/trace/settings.h"
#include "service/trace/tracer.h"

namespace arbiter {

// A tracer as the standard `OTEL_*` variables describe it, or null if they name no exporter.
// `complain` is told of failures to export, at most once in ten seconds, from any thread.
std::unique_ptr<Tracer> TracerFromEnvironment(Ignored ignored,
                                              std::function<void(std::string_view)> complain);

}  // namespace arbiter

#endif  // SERVICE_TRACE_OTLP_TRACER_H_
