#include "service/server/server.h"

#include <csignal>
#include <cstdlib>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/base/version.h"
#include "service/dispatch/log.h"
#include "service/dispatch/priority.h"
#include "service/server/certificates.h"
#include "service/server/key_file.h"
#include "service/server/process_metrics.h"
#include "service/server/status_pages.h"
#include "service/trace/otlp_tracer.h"

namespace arbiter {
namespace {

template <typename Door>
std::string AddressOf(const std::string& flag_value, const std::unique_ptr<Door>& door) {
  return door == nullptr
             ? ""
             : absl::StrCat(flag_value.substr(0, flag_value.rfind(':') + 1), door->port());
}

absl::Status CannotListen(std::string_view flag, std::string_view address) {
  return absl::UnavailableError(
      absl::StrCat("--", flag, ": cannot listen on ", address,
                   ": the port is in use, or the address is not this machine's"));
}

void NoteReload(const absl::Status& status, std::string_view complaint,
                ServerStatus::Reloads& reloads) {
  reloads.last_failed = !status.ok();
  if (status.ok()) return;
  ++reloads.failures;
  Log("error", complaint, {{"cause", status.message()}});
}

// Call it before any other thread exists.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGHUP, SIG_IGN);  // Sent to ask for a reload, which is coming anyway.
  return signals;
}

// Until a signal has come, and the calls have drained.
absl::Status Serve(const Config& config, const sigset_t& signals, Tracer* tracer) {
  KeyFile key_file(config.token_keys);
  ARBITER_RETURN_IF_ERROR(key_file.Reload());
  Certificates certificates(config);
  ARBITER_RETURN_IF_ERROR(certificates.Reload());

  Dispatcher dispatcher(
      config.dispatch, [&key_file]() -> const Keyring& { return key_file.keys(); }, SmallHeapBytes,
      tracer);
  ServerStatus status;
  StatusPages pages(status, dispatcher);
  std::unique_ptr<HttpDoor> metrics;
  if (!config.metrics_listen.empty()) {
    // A thread of its own, so that no load delays a probe. With no age, a connection gets one page.
    const HttpOptions options{.threads = 1,
                              .max_connections = 64,
                              .pages = [&pages](std::string_view path) { return pages.Get(path); }};
    metrics = HttpDoor::Start(config.metrics_listen, options, std::nullopt, dispatcher);
    if (metrics == nullptr) return CannotListen("metrics_listen", config.metrics_listen);
  }
  const std::unique_ptr<Listener> main =
      Listener::Start(config.listen, config.connections, certificates.paths(), &dispatcher);
  if (main == nullptr) return CannotListen("listen", config.listen);
  std::unique_ptr<HttpDoor> http;
  if (!config.http_listen.empty()) {
    http = HttpDoor::Start(config.http_listen, config.http, certificates.paths(), dispatcher);
    if (http == nullptr) return CannotListen("http_listen", config.http_listen);
  }
  // A server of its own, because a second port would expose every service.
  std::unique_ptr<Listener> health;
  if (!config.health_listen.empty()) {
    health = Listener::Start(config.health_listen, config.connections, std::nullopt, nullptr);
    if (health == nullptr) return CannotListen("health_listen", config.health_listen);
  }

  status.ready = true;
  ForwardLibraryLogs();
  Log("info", "serving",
      {{"listen", AddressOf(config.listen, main)},
       {"http_listen", AddressOf(config.http_listen, http)},
       {"metrics_listen", AddressOf(config.metrics_listen, metrics)},
       {"health_listen", AddressOf(config.health_listen, health)},
       {"tracing", tracer != nullptr ? "on" : "off"},
       {"version", kVersion}});
  const timespec interval = absl::ToTimespec(config.reload_interval);
  while (sigtimedwait(&signals, nullptr, &interval) < 0) {
    if (errno != EAGAIN) continue;  // Two reloads must be a whole interval apart.
    NoteReload(key_file.Reload(), "keeping the old token keys", status.token_keys);
    const int version = certificates.version();
    NoteReload(certificates.Reload(), "keeping the old certificate", status.tls);
    if (http != nullptr && certificates.version() != version) http->ReloadTls();
  }

  status.ready = false;
  main->ReportDraining();
  if (health != nullptr) health->ReportDraining();
  if (http != nullptr) http->ReportDraining();
  Log("info", "draining");
  absl::SleepFor(config.drain_delay);
  const absl::Time deadline = absl::Now() + config.drain_timeout;
  if (http != nullptr) http->Close();
  // This waits for every call to finish, so the dispatcher must outlive it.
  main->Stop(deadline);
  if (http != nullptr) http->Await(deadline);
  if (health != nullptr) health->Stop(absl::Now());
  return absl::OkStatus();
}

}  // namespace

absl::Status RunServer(const Config& config) {
  constexpr std::chrono::seconds kPatienceWithCollector(3);
  const sigset_t signals = BlockStopSignals();
  SetPriorityOfThisThread(Priority::kPrompt);  // For the transports' threads.
  SilenceLibraryLogs();
  const std::unique_ptr<Tracer> tracer = TracerFromEnvironment(
      [](std::string_view variable, std::string_view cause) {
        Log("warning", "ignoring a variable", {{"variable", variable}, {"cause", cause}});
      },
      [](std::string_view cause) { Log("warning", "spans may be lost", {{"cause", cause}}); });
  ARBITER_RETURN_IF_ERROR(Serve(config, signals, tracer.get()));
  const bool flushed = tracer == nullptr || tracer->Flush(kPatienceWithCollector);
  if (!flushed) Log("warning", "spans were lost: the collector did not answer in time");
  Log("info", "stopped");
  if (flushed) return absl::OkStatus();
  FlushLog();
  std::_Exit(0);  // The exporter's thread is still at work.
}

}  // namespace arbiter
