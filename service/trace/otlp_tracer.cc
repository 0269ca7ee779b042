#include "service/trace/otlp_tracer.h"

#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "core/base/version.h"
#include "opentelemetry/exporters/otlp/otlp_grpc_exporter_factory.h"
#include "opentelemetry/exporters/otlp/otlp_http_exporter_factory.h"
#include "opentelemetry/sdk/common/global_log_handler.h"
#include "opentelemetry/sdk/trace/batch_span_processor_factory.h"
#include "opentelemetry/sdk/trace/batch_span_processor_options.h"
#include "opentelemetry/sdk/trace/samplers/parent_factory.h"
#include "opentelemetry/sdk/trace/samplers/trace_id_ratio_factory.h"
#include "opentelemetry/sdk/trace/tracer_provider_factory.h"
#include "opentelemetry/trace/propagation/http_trace_context.h"

namespace arbiter {
namespace {

namespace otel = opentelemetry;
namespace sdk = otel::sdk::trace;
namespace internal_log = otel::sdk::common::internal_log;

// Each unsent span holds a copy. This is as much as W3C asks anyone to pass on.
constexpr size_t kLongestTracestate = 512;

otel::nostd::string_view View(std::string_view text) { return {text.data(), text.size()}; }

void SetOn(otel::trace::Span& span, std::string_view name, const Span::Value& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    span.SetAttribute(View(name), View(*text));
  } else if (const auto* count = std::get_if<int64_t>(&value)) {
    span.SetAttribute(View(name), *count);
  } else {
    span.SetAttribute(View(name), std::get<double>(value));
  }
}

template <typename Id>
std::string Hex(const Id& id) {
  char digits[2 * Id::kSize];
  id.ToLowerBase16(digits);
  return {digits, sizeof(digits)};
}

class W3cHeaders final : public otel::context::propagation::TextMapCarrier {
 public:
  W3cHeaders(std::string_view traceparent, std::string_view tracestate)
      : traceparent_(traceparent),
        tracestate_(tracestate.size() <= kLongestTracestate ? tracestate : "") {}

  otel::nostd::string_view Get(otel::nostd::string_view key) const noexcept override {
    return View(key == "traceparent" ? traceparent_ : tracestate_);
  }
  void Set(otel::nostd::string_view /*key*/, otel::nostd::string_view /*value*/) noexcept override {
  }

  otel::trace::SpanContext Parent() const {
    if (traceparent_.empty()) return otel::trace::SpanContext::GetInvalid();
    otel::context::Context none;
    return otel::trace::GetSpan(otel::trace::propagation::HttpTraceContext().Extract(*this, none))
        ->GetContext();
  }

 private:
  std::string_view traceparent_, tracestate_;
};

otel::trace::StartSpanOptions Since(Span::Instant start, const otel::trace::SpanContext& parent,
                                    otel::trace::SpanKind kind) {
  return {std::chrono::system_clock::now() - (std::chrono::steady_clock::now() - start), start,
          parent, kind};
}

class OtlpSpan final : public Span {
 public:
  OtlpSpan(otel::trace::Tracer& tracer, otel::nostd::shared_ptr<otel::trace::Span> span)
      : tracer_(tracer), span_(std::move(span)) {}

  bool recording() const override { return span_->IsRecording(); }
  std::string trace_id() const override { return Hex(span_->GetContext().trace_id()); }
  std::string span_id() const override { return Hex(span_->GetContext().span_id()); }

  void Set(std::string_view name, const Value& value) override { SetOn(*span_, name, value); }

  void AddChild(std::string_view name, Instant start, Instant end, Attributes attributes) override {
    if (!recording()) return;
    const auto child = tracer_.StartSpan(
        View(name), Since(start, span_->GetContext(), otel::trace::SpanKind::kInternal));
    for (const auto& [key, value] : attributes) SetOn(*child, key, value);
    child->End({.end_steady_time = end});
  }

  std::unique_ptr<Span> StartLinked(std::string_view name, std::string_view traceparent,
                                    std::string_view tracestate, Instant start) override {
    const auto options =
        Since(start, W3cHeaders(traceparent, tracestate).Parent(), otel::trace::SpanKind::kServer);
    return std::make_unique<OtlpSpan>(
        tracer_, tracer_.StartSpan(View(name), {}, {{span_->GetContext(), {}}}, options));
  }

  void End(bool failed) override {
    if (failed) span_->SetStatus(otel::trace::StatusCode::kError);
    span_->End();
  }

 private:
  otel::trace::Tracer& tracer_;
  otel::nostd::shared_ptr<otel::trace::Span> span_;
};

class OtlpTracer final : public Tracer {
 public:
  explicit OtlpTracer(std::unique_ptr<sdk::TracerProvider> provider)
      : provider_(std::move(provider)), tracer_(provider_->GetTracer("arbiter", View(kVersion))) {}

  std::unique_ptr<Span> Start(std::string_view name, std::string_view traceparent,
                              std::string_view tracestate) override {
    return std::make_unique<OtlpSpan>(
        *tracer_,
        tracer_->StartSpan(View(name), {.parent = W3cHeaders(traceparent, tracestate).Parent(),
                                        .kind = otel::trace::SpanKind::kServer}));
  }

  // The library's own timeout does not cover an export that is under way.
  bool Flush(std::chrono::milliseconds patience) override {
    std::packaged_task<void()> shut_down([this] { provider_->Shutdown(); });
    const std::future<void> done = shut_down.get_future();
    std::thread(std::move(shut_down)).detach();
    return done.wait_for(patience) == std::future_status::ready;
  }

 private:
  std::unique_ptr<sdk::TracerProvider> provider_;
  otel::nostd::shared_ptr<otel::trace::Tracer> tracer_;
};

// The library reports every span that it drops.
class Complaints final : public internal_log::LogHandler {
 public:
  explicit Complaints(std::function<void(std::string_view)> complain)
      : complain_(std::move(complain)) {}

  void Handle(internal_log::LogLevel /*level*/, const char* /*file*/, int /*line*/,
              const char* message,
              const otel::sdk::common::AttributeMap& /*attributes*/) noexcept override {
    const Span::Instant now = std::chrono::steady_clock::now();
    Span::Instant next = next_;
    if (message != nullptr && now >= next &&
        next_.compare_exchange_strong(next, now + std::chrono::seconds(10)))
      complain_(std::string_view(message).substr(0, 500));
  }

 private:
  const std::function<void(std::string_view)> complain_;
  std::atomic<Span::Instant> next_;
};

// The library is built without compression for HTTP, and would complain of every export.
otel::exporter::otlp::OtlpHttpExporterOptions UncompressedHttp() {
  otel::exporter::otlp::OtlpHttpExporterOptions options;
  options.compression = "none";
  return options;
}

otel::sdk::resource::Resource ThisService() {
  otel::sdk::resource::ResourceAttributes attributes{{"service.version", View(kVersion)}};
  const auto given = otel::sdk::resource::Resource::Create({}).GetAttributes();
  for (const auto& [name, value] : given) {
    if (const auto* text = otel::nostd::get_if<std::string>(&value))
      attributes.SetAttribute(name, PercentDecoded(*text));
  }
  if (otel::nostd::get<std::string>(given.at("service.name")).starts_with("unknown_service"))
    attributes.SetAttribute("service.name", "arbiter");
  return otel::sdk::resource::Resource::Create(attributes);
}

}  // namespace

std::unique_ptr<Tracer> TracerFromEnvironment(Ignored ignored,
                                              std::function<void(std::string_view)> complain) {
  const std::optional<TraceSettings> settings = ReadTraceSettings(ignored);
  if (!settings) return nullptr;
  internal_log::GlobalLogHandler::SetLogHandler(
      otel::nostd::shared_ptr<internal_log::LogHandler>(new Complaints(std::move(complain))));
  std::unique_ptr<sdk::SpanExporter> exporter =
      settings->over_grpc
          ? otel::exporter::otlp::OtlpGrpcExporterFactory::Create()
          : otel::exporter::otlp::OtlpHttpExporterFactory::Create(UncompressedHttp());
  std::unique_ptr<sdk::Sampler> sampler =
      sdk::TraceIdRatioBasedSamplerFactory::Create(settings->ratio);
  if (settings->follows_parent)
    sampler = sdk::ParentBasedSamplerFactory::Create(std::move(sampler));
  return std::make_unique<OtlpTracer>(sdk::TracerProviderFactory::Create(
      sdk::BatchSpanProcessorFactory::Create(std::move(exporter), {}), ThisService(),
      std::move(sampler)));
}

}  // namespace arbiter
