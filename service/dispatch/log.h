// Structured logs: one JSON object on each line of standard error.

#ifndef SERVICE_DISPATCH_LOG_H_
#define SERVICE_DISPATCH_LOG_H_

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

namespace arbiter {

struct LogField {
  std::string_view name;
  std::variant<std::string_view, int64_t> value;
};

// `level` is "info", "warning" or "error". It never waits: a line that cannot be written is
// dropped.
void Log(std::string_view level, std::string_view message,
         std::initializer_list<LogField> fields = {});

// Call it before the process ends. It waits a second at most.
void FlushLog();

// Stops gRPC and its libraries from writing to standard error themselves.
void SilenceLibraryLogs();
// Passes their warnings and errors on as JSON.
void ForwardLibraryLogs();

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_LOG_H_
