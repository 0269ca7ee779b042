#include "service/trace/settings.h"

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"

namespace arbiter {
namespace {

std::string Variable(const char* name, std::string_view otherwise = "") {
  const char* value = std::getenv(name);
  return absl::AsciiStrToLower(value == nullptr || *value == 0 ? otherwise
                                                               : absl::StripAsciiWhitespace(value));
}

absl::Status MustBe(std::string_view name, std::string_view choices) {
  return absl::InvalidArgumentError(absl::StrCat(name, " must be ", choices));
}

// What the library reads itself, and would lose every span over.
absl::Status CheckExportSettings() {
  for (const char* name : {"OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE"}) {
    if (int size = 0; !absl::SimpleAtoi(Variable(name, "1"), &size) || size < 1)
      return MustBe(name, "a number above 0");
  }
  for (const char* prefix : {"OTEL_EXPORTER_OTLP_", "OTEL_EXPORTER_OTLP_TRACES_"}) {
    for (const char* file : {"CERTIFICATE", "CLIENT_CERTIFICATE", "CLIENT_KEY"}) {
      const std::string name = absl::StrCat(prefix, file);
      const char* path = std::getenv(name.c_str());
      if (path != nullptr && *path != 0 && access(path, R_OK) != 0)
        return MustBe(name, "a file that can be read");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<TraceSettings>> ReadTraceSettings() {
  const bool has_endpoint =
      !Variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", Variable("OTEL_EXPORTER_OTLP_ENDPOINT"))
           .empty();
  const std::string exporter = Variable("OTEL_TRACES_EXPORTER", has_endpoint ? "otlp" : "none");
  if (Variable("OTEL_SDK_DISABLED") == "true" || exporter == "none") return std::nullopt;
  if (exporter != "otlp") return MustBe("OTEL_TRACES_EXPORTER", "otlp or none");

  const std::string protocol = Variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
                                        Variable("OTEL_EXPORTER_OTLP_PROTOCOL", "http/protobuf"));
  if (protocol != "grpc" && protocol != "http/protobuf" && protocol != "http/json")
    return MustBe("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc, http/protobuf or http/json");

  const std::string named = Variable("OTEL_TRACES_SAMPLER", "parentbased_always_on");
  std::string_view sampler = named;
  TraceSettings settings{.over_grpc = protocol == "grpc",
                         .follows_parent = absl::ConsumePrefix(&sampler, "parentbased_")};
  if (sampler == "traceidratio") {
    if (!absl::SimpleAtod(Variable("OTEL_TRACES_SAMPLER_ARG", "1"), &settings.ratio) ||
        !(settings.ratio >= 0 && settings.ratio <= 1))
      return MustBe("OTEL_TRACES_SAMPLER_ARG", "from 0 to 1");
  } else if (sampler == "always_off") {
    settings.ratio = 0;
  } else if (sampler != "always_on") {
    return MustBe("OTEL_TRACES_SAMPLER",
                  "always_on, always_off or traceidratio, or one of those after parentbased_");
  }
  ARBITER_RETURN_IF_ERROR(CheckExportSettings());
  return settings;
}

}  // namespace arbiter
