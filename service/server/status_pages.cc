#include "service/server/status_pages.h"

#include "core/base/version.h"
#include "core/board/attacks.h"
#include "prometheus/text_serializer.h"
#include "service/server/process_metrics.h"

namespace arbiter {
namespace {

using Families = std::vector<prometheus::MetricFamily>;

prometheus::MetricFamily Readiness(bool ready) {
  return {"arbiter_ready",
          "1 while the server wants traffic, 0 once it drains.",
          prometheus::MetricType::Gauge,
          {Sample(ready ? 1 : 0)}};
}

Families OfTheServer(const ServerStatus& status) {
  const auto of = [](int64_t value, const char* secret) {
    return Sample(value, {{"secret", secret}});
  };
  return {Readiness(status.ready),
          {"arbiter_build_info",
           "Always 1.",
           prometheus::MetricType::Gauge,
           {Sample(1, {{"version", std::string(kVersion)}, {"sliders", SliderMethod()}})}},
          {"arbiter_reload_failures_total",
           "Reloads that kept the last good secret.",
           prometheus::MetricType::Counter,
           {of(status.tls.failures, "tls"), of(status.token_keys.failures, "token_keys")}},
          {"arbiter_secret_stale",
           "1 while the file cannot be used, and the last good secret is.",
           prometheus::MetricType::Gauge,
           {of(status.tls.last_failed ? 1 : 0, "tls"),
            of(status.token_keys.last_failed ? 1 : 0, "token_keys")}}};
}

}  // namespace

StatusPages::StatusPages(const ServerStatus& status, const Dispatcher& dispatcher)
    : status_(status),
      dispatcher_(dispatcher),
      count_(prometheus::BuildCounter()
                 .Name("exposer_scrapes_total")
                 .Help("Scrapes served.")
                 .Register(scrapes_)
                 .Add({})),
      bytes_(prometheus::BuildCounter()
                 .Name("exposer_transferred_bytes_total")
                 .Help("Bytes of scrapes.")
                 .Register(scrapes_)
                 .Add({})),
      micros_(
          prometheus::BuildSummary()
              .Name("exposer_request_latencies")
              .Help("Microseconds to gather a scrape.")
              .Register(scrapes_)
              .Add({}, prometheus::Summary::Quantiles{{0.5, 0.05}, {0.9, 0.01}, {0.99, 0.001}})) {}

Page StatusPages::Get(std::string_view path) {
  const prometheus::TextSerializer serializer;
  if (path == "/ready") {
    const bool ready = status_.ready;
    return {ready ? 200 : 503, serializer.Serialize({Readiness(ready)})};
  }
  if (path != "/metrics") return {404, "The pages are /metrics and /ready.\n"};
  const auto start = std::chrono::steady_clock::now();
  std::string text;
  for (const Families& part : {dispatcher_.CollectMetrics(), CollectProcessMetrics(),
                               OfTheServer(status_), scrapes_.Collect()})
    text += serializer.Serialize(part);
  count_.Increment();
  bytes_.Increment(static_cast<double>(text.size()));
  micros_.Observe(
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  return {200, std::move(text)};
}

}  // namespace arbiter
