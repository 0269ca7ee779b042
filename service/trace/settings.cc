#include "service/trace/settings.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace arbiter {
namespace {

std::string Variable(const char* name, std::string_view otherwise = "") {
  const char* value = std::getenv(name);
  return absl::AsciiStrToLower(value == nullptr || *value == 0 ? otherwise
                                                               : absl::StripAsciiWhitespace(value));
}

// As OpenTelemetry specifies, a value that cannot be used is reported and then counts as unset.
// It is removed, as the library reads some of the variables itself.
class Environment {
 public:
  explicit Environment(Ignored ignored) : ignored_(ignored) {}

  void Require(const std::string& name, std::string_view wanted,
               absl::FunctionRef<bool(const std::string&)> is_usable) const {
    const std::string value = Variable(name.c_str());
    if (value.empty() || is_usable(value)) return;
    ignored_(name, absl::StrCat("it must be ", wanted));
    unsetenv(name.c_str());
  }

  void RequireOneOf(const std::string& name, std::initializer_list<std::string_view> values) const {
    Require(name, absl::StrCat("one of ", absl::StrJoin(values, ", ")),
            [values](const std::string& value) { return std::ranges::count(values, value) > 0; });
  }

 private:
  Ignored ignored_;
};

bool IsListOfPairs(const std::string& value) {
  const std::vector<std::string_view> pairs = absl::StrSplit(value, ',', absl::SkipWhitespace());
  return std::ranges::all_of(pairs,
                             [](std::string_view pair) { return absl::StrContains(pair, '='); });
}

// The library also takes a unit.
bool IsDuration(const std::string& value) {
  constexpr std::string_view kUnits[] = {"", "ns", "us", "ms", "s", "m", "h"};
  const size_t digits = std::min(value.find_first_not_of("0123456789"), value.size());
  return value.find_first_not_of('0') < digits &&
         std::ranges::count(kUnits, value.substr(digits)) > 0;
}

void CheckExportSettings(const Environment& environment) {
  constexpr std::string_view kPairs = "pairs such as a=1,b=2";
  constexpr std::string_view kMilliseconds = "a number of milliseconds above 0";
  environment.Require("OTEL_RESOURCE_ATTRIBUTES", kPairs, IsListOfPairs);
  for (const char* name : {"OTEL_BSP_SCHEDULE_DELAY", "OTEL_BSP_EXPORT_TIMEOUT"})
    environment.Require(name, kMilliseconds, IsDuration);
  for (const char* name : {"OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE"}) {
    environment.Require(name, "a number above 0", [](const std::string& value) {
      int size = 0;
      return absl::SimpleAtoi(value, &size) && size > 0;
    });
  }
  for (const std::string prefix : {"OTEL_EXPORTER_OTLP_", "OTEL_EXPORTER_OTLP_TRACES_"}) {
    environment.RequireOneOf(prefix + "PROTOCOL", {"grpc", "http/protobuf", "http/json"});
    environment.RequireOneOf(prefix + "COMPRESSION", {"gzip", "none"});
    environment.Require(prefix + "HEADERS", kPairs, IsListOfPairs);
    environment.Require(prefix + "TIMEOUT", kMilliseconds, IsDuration);
    for (const char* file : {"CERTIFICATE", "CLIENT_CERTIFICATE", "CLIENT_KEY"}) {
      const std::string name = prefix + file;
      environment.Require(name, "a file that can be read", [&name](const std::string& /*lower*/) {
        return access(std::getenv(name.c_str()), R_OK) == 0;
      });
    }
  }
}

void ReadSampler(const Environment& environment, TraceSettings& settings) {
  environment.RequireOneOf("OTEL_TRACES_SAMPLER",
                           {"always_on", "always_off", "traceidratio", "parentbased_always_on",
                            "parentbased_always_off", "parentbased_traceidratio"});
  const std::string sampler = Variable("OTEL_TRACES_SAMPLER", "parentbased_always_on");
  settings.follows_parent = sampler.starts_with("parentbased_");
  if (sampler.ends_with("always_off")) settings.ratio = 0;
  if (!sampler.ends_with("traceidratio")) return;
  environment.Require("OTEL_TRACES_SAMPLER_ARG", "from 0 to 1", [&](const std::string& value) {
    double ratio = 0;
    const bool is_ratio = absl::SimpleAtod(value, &ratio) && ratio >= 0 && ratio <= 1;
    if (is_ratio) settings.ratio = ratio;
    return is_ratio;
  });
}

}  // namespace

std::optional<TraceSettings> ReadTraceSettings(Ignored ignored) {
  const Environment environment(ignored);
  environment.RequireOneOf("OTEL_SDK_DISABLED", {"true", "false"});
  if (Variable("OTEL_SDK_DISABLED") == "true") return std::nullopt;
  environment.RequireOneOf("OTEL_TRACES_EXPORTER", {"otlp", "none"});
  const bool has_endpoint =
      !Variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", Variable("OTEL_EXPORTER_OTLP_ENDPOINT"))
           .empty();
  if (Variable("OTEL_TRACES_EXPORTER", has_endpoint ? "otlp" : "none") == "none")
    return std::nullopt;
  CheckExportSettings(environment);
  TraceSettings settings{.over_grpc = Variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
                                               Variable("OTEL_EXPORTER_OTLP_PROTOCOL")) == "grpc"};
  ReadSampler(environment, settings);
  return settings;
}

}  // namespace arbiter
