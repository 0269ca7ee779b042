#include "service/dispatch/log.h"

#include <string>
#include <utility>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/text.h"
#include "service/dispatch/log_writer.h"

namespace arbiter {
namespace {

class JsonSink : public absl::LogSink {
 public:
  void Send(const absl::LogEntry& entry) override {
    if (entry.log_severity() < absl::LogSeverity::kWarning) return;
    Log(entry.log_severity() == absl::LogSeverity::kWarning ? "warning" : "error",
        entry.text_message(), {{"source", entry.source_basename()}});
  }
};

}  // namespace

void Log(std::string_view level, std::string_view message, std::initializer_list<LogField> fields) {
  std::string line = absl::StrCat(
      R"({"time":")", absl::FormatTime("%Y-%m-%dT%H:%M:%E6SZ", absl::Now(), absl::UTCTimeZone()),
      R"(","level":")", level, R"(","message":)");
  AppendJsonString(message, line);
  for (const LogField& field : fields) {
    absl::StrAppend(&line, ",\"", field.name, "\":");
    if (const auto* text = std::get_if<std::string_view>(&field.value)) {
      AppendJsonString(*text, line);
    } else {
      absl::StrAppend(&line, std::get<int64_t>(field.value));
    }
  }
  line += "}\n";
  LogWriter::Get().Add(std::move(line));
}

void FlushLog() { LogWriter::Get().Flush(std::chrono::seconds(1)); }

void SilenceLibraryLogs() {
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
}

void ForwardLibraryLogs() {
  static auto* const sink = new JsonSink;
  absl::AddLogSink(sink);
}

}  // namespace arbiter
