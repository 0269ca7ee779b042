#include "service/server/config.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/reflection.h"
#include "absl/flags/usage.h"
#include "absl/flags/usage_config.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/base/version.h"

namespace {
const arbiter::DispatchOptions kDispatch;
constexpr arbiter::Limits kLimits;
}  // namespace

ABSL_FLAG(std::string, listen, "127.0.0.1:50051", "HOST:PORT for gRPC. Port 0 picks a free one.");
ABSL_FLAG(std::string, http_listen, "",
          "HOST:PORT for calls over HTTP, /openapi.json and the console.");
ABSL_FLAG(std::vector<std::string>, http_cors_origins, {},
          "Origins whose pages may call over HTTP, such as https://chess.example, with commas "
          "between; or *.");
ABSL_FLAG(int, http_threads, 2, "Threads that serve HTTP, and answer its small calls.");
ABSL_FLAG(std::string, metrics_listen, "127.0.0.1:9090",
          "HOST:PORT for /metrics and /ready; empty for none.");
ABSL_FLAG(std::string, health_listen, "",
          "HOST:PORT for plaintext gRPC health alone, for probes when TLS is on.");
ABSL_FLAG(std::string, tls_cert, "", "PEM certificate chain. Turns TLS on.");
ABSL_FLAG(std::string, tls_key, "", "PEM private key for --tls_cert.");
ABSL_FLAG(std::string, tls_client_ca, "",
          "PEM roots that must have signed each client's certificate.");
ABSL_FLAG(std::string, token_keys, "",
          "File of secrets, one a line. The first signs state tokens; all verify.");
ABSL_FLAG(absl::Duration, reload_interval, absl::Seconds(5),
          "How often certificates and token keys are read again.");
ABSL_FLAG(absl::Duration, drain_delay, absl::ZeroDuration(),
          "After SIGTERM, how long to keep serving while not ready.");
ABSL_FLAG(absl::Duration, drain_timeout, absl::Seconds(15),
          "After that, how long running calls have to finish.");
ABSL_FLAG(absl::Duration, max_connection_age, absl::Seconds(60),
          "When clients are told to reconnect, so that new replicas get traffic.");
ABSL_FLAG(absl::Duration, max_connection_age_grace, absl::Hours(1),
          "How long calls and streams may outlast that.");
ABSL_FLAG(absl::Duration, keepalive_time, absl::Seconds(60),
          "How often a silent client is pinged.");
ABSL_FLAG(absl::Duration, keepalive_min_ping_interval, absl::Milliseconds(500),
          "How often a client may ping.");
ABSL_FLAG(int, max_concurrent_streams, 256,
          "Calls at once on one connection; more wait in the client.");
ABSL_FLAG(int, max_connections, 2048, "Connections at once on each port; more are refused.");
ABSL_FLAG(int64_t, max_memory_bytes, kDispatch.memory_bytes,
          "The budget for requests, searches and answers together. Past it, calls are shed.");
ABSL_FLAG(absl::Duration, idle_timeout, kDispatch.idle_timeout,
          "How long a caller may keep a call waiting for a message to be sent or read.");
ABSL_FLAG(int, batch_threads, kDispatch.batch_threads,
          "Threads for batches, long requests and reviews, and as many again for single rulings.");
ABSL_FLAG(int, search_threads, kDispatch.search_threads, "Threads for analysis and long searches.");
ABSL_FLAG(int, max_queue, kDispatch.max_queue,
          "Calls waiting in one queue for a thread before more are shed.");
ABSL_FLAG(int, max_review_streams, kDispatch.max_review_streams,
          "Reviews at once before more are shed.");
ABSL_FLAG(int, access_log_every, kDispatch.access_log_every,
          "Log one call in this many; 0 for none.");
ABSL_FLAG(absl::Duration, slow_call, absl::ZeroDuration(),
          "Log every call that takes longer, but for ReviewGames streams; 0 for none.");
ABSL_FLAG(std::string, caller_header, "",
          "A header that names the caller, for fair shares. Set it only if every call comes "
          "through a proxy that sets the header.");
ABSL_FLAG(std::vector<std::string>, disabled_methods, {},
          "Methods to refuse, with commas between: names, or the groups rulings, analysis and "
          "review. A name covers its batch method too.");
ABSL_FLAG(int, max_request_bytes, kLimits.request_bytes, "Limit on one request message.");
ABSL_FLAG(int, max_response_bytes, kLimits.response_bytes,
          "Limit on a batch's answers, past which items fail, and on the rulings of a call.");
ABSL_FLAG(int, max_json_bytes, 0, "Limit on a request in JSON; 0 for twice --max_request_bytes.");
ABSL_FLAG(int, max_json_depth, kLimits.json_depth, "Limit on the nesting of a request in JSON.");
ABSL_FLAG(int, max_fen_bytes, kLimits.fen_bytes, "Limit on a FEN.");
ABSL_FLAG(int, max_move_bytes, kLimits.move_bytes, "Limit on one move's text.");
ABSL_FLAG(int, max_plies, kLimits.plies, "Limit on the plies of a game.");
ABSL_FLAG(int, max_batch_items, kLimits.batch_items, "Limit on the items of a batch.");
ABSL_FLAG(int, max_events, kLimits.events, "Limit on the events of a call.");
ABSL_FLAG(int, max_pgn_game_bytes, kLimits.pgn_game_bytes, "Limit on one PGN game.");
ABSL_FLAG(int, max_variation_depth, kLimits.variation_depth, "Limit on nested PGN variations.");
ABSL_FLAG(int, max_periods, kLimits.time_control.max_periods,
          "Limit on the periods of a time control.");
ABSL_FLAG(absl::Duration, max_total_time, kLimits.time_control.max_total,
          "Limit on the sum of those periods.");
ABSL_FLAG(int64_t, default_nodes, kLimits.default_nodes,
          "Budget of a search whose request names none. Keep it equal on all replicas.");
ABSL_FLAG(int64_t, max_nodes, kLimits.nodes, "Ceiling on the budget of one search.");
ABSL_FLAG(int64_t, max_call_nodes, kLimits.call_nodes, "Limit on all the searches of a call.");
ABSL_FLAG(int64_t, max_repair_nodes, kLimits.repair_nodes,
          "Budget of all the searches for slips in a review. Each game earns a 64th of it back.");

namespace arbiter {
namespace {

bool IsOurs(std::string_view filename) { return filename.ends_with("server/config.cc"); }

absl::Status ReadEnvironment() {
  for (const auto& [name, flag] : absl::GetAllFlags()) {
    const std::string variable = absl::StrCat("ARBITER_", absl::AsciiStrToUpper(name));
    const char* value = std::getenv(variable.c_str());
    std::string error;
    if (IsOurs(flag->Filename()) && value != nullptr && !flag->ParseFrom(value, &error)) {
      return absl::InvalidArgumentError(absl::StrCat(variable, ": ", error));
    }
  }
  return absl::OkStatus();
}

// Reads flags, keeping the first complaint.
class FlagReader {
 public:
  template <typename T>
  T Within(const absl::Flag<T>& flag, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    const T value = absl::GetFlag(flag);
    Require(value >= least && value <= most, flag,
            absl::StrCat("must be from ", least, " to ", most));
    return value;
  }
  template <typename T>
  T Positive(const absl::Flag<T>& flag) {
    return Within(flag, 1, std::numeric_limits<T>::max() / 2);
  }
  // gRPC takes its intervals as 32-bit milliseconds.
  absl::Duration Interval(const absl::Flag<absl::Duration>& flag, absl::Duration least) {
    return Within(flag, least, absl::Hours(24 * 20));
  }

  std::string Address(const absl::Flag<std::string>& flag, bool optional) {
    const std::string address = absl::GetFlag(flag);
    const size_t colon = address.rfind(':');
    int port = -1;
    const bool valid = colon != std::string::npos && colon > 0 &&
                       absl::SimpleAtoi(address.substr(colon + 1), &port) && port >= 0 &&
                       port <= 65535;
    Require(valid || (optional && address.empty()), flag,
            absl::StrCat("must be HOST:PORT, not ", Quoted(address)));
    return address;
  }

  template <typename T>
  void Require(bool condition, const absl::Flag<T>& flag, std::string_view complaint) {
    if (!condition)
      status_.Update(absl::InvalidArgumentError(
          absl::StrCat("--", absl::GetFlagReflectionHandle(flag).Name(), " ", complaint)));
  }

  const absl::Status& status() const { return status_; }

 private:
  absl::Status status_;
};

Limits ReadLimits(FlagReader& read) {
  const int64_t nodes = read.Positive(FLAGS_max_nodes);
  const int request_bytes = read.Positive(FLAGS_max_request_bytes);
  const int64_t most_json = std::min<int64_t>(3LL * request_bytes, std::numeric_limits<int>::max());
  const int json_bytes = read.Within(FLAGS_max_json_bytes, 0, static_cast<int>(most_json));
  return {.request_bytes = request_bytes,
          .response_bytes = read.Positive(FLAGS_max_response_bytes),
          .json_bytes = json_bytes > 0
                            ? json_bytes
                            : static_cast<int>(std::min<int64_t>(2LL * request_bytes, most_json)),
          .json_depth = read.Within(FLAGS_max_json_depth, 1, 100),
          .fen_bytes = read.Positive(FLAGS_max_fen_bytes),
          .move_bytes = read.Positive(FLAGS_max_move_bytes),
          .plies = read.Within(FLAGS_max_plies, 1, 1'000'000),
          .batch_items = read.Positive(FLAGS_max_batch_items),
          .events = read.Positive(FLAGS_max_events),
          .pgn_game_bytes = read.Positive(FLAGS_max_pgn_game_bytes),
          .variation_depth = read.Positive(FLAGS_max_variation_depth),
          .time_control = {read.Within(FLAGS_max_periods, 1, 1000),
                           read.Within(FLAGS_max_total_time, absl::Seconds(1),
                                       absl::Hours(24 * 366 * 10))},
          .default_nodes = read.Within(FLAGS_default_nodes, 1, nodes),
          .nodes = nodes,
          .call_nodes = read.Positive(FLAGS_max_call_nodes),
          .repair_nodes = read.Positive(FLAGS_max_repair_nodes)};
}

bool Names(std::string_view name, const Method& method) {
  constexpr std::string_view kGroups[] = {"rulings", "analysis", "review"};  // By `Method::Work`.
  return name == method.name || name == absl::StripPrefix(method.name, "Batch") ||
         name == kGroups[static_cast<int>(method.work)];
}

std::vector<const Method*> ReadDisabledMethods(FlagReader& read) {
  std::vector<const Method*> disabled;
  for (const std::string& name : absl::GetFlag(FLAGS_disabled_methods)) {
    const size_t before = disabled.size();
    for (const Method& method : Methods()) {
      if (Names(absl::StripAsciiWhitespace(name), method)) disabled.push_back(&method);
    }
    read.Require(disabled.size() > before, FLAGS_disabled_methods,
                 absl::StrCat("must name methods, such as ReviewPgn, or the groups rulings, "
                              "analysis and review; not ",
                              Quoted(name)));
  }
  return disabled;
}

DispatchOptions ReadDispatch(FlagReader& read) {
  DispatchOptions options{
      .limits = ReadLimits(read),
      .memory_bytes = read.Within(FLAGS_max_memory_bytes, 32 << 20, int64_t{1} << 40),
      .batch_threads = read.Within(FLAGS_batch_threads, 1, 1024),
      .search_threads = read.Within(FLAGS_search_threads, 1, 1024),
      .max_queue = read.Positive(FLAGS_max_queue),
      .max_review_streams = read.Positive(FLAGS_max_review_streams),
      .idle_timeout = read.Interval(FLAGS_idle_timeout, absl::Milliseconds(100)),
      .access_log_every = read.Within(FLAGS_access_log_every, 0, 1'000'000'000),
      .slow_call = read.Interval(FLAGS_slow_call, absl::ZeroDuration()),
      .caller_header = absl::AsciiStrToLower(absl::GetFlag(FLAGS_caller_header)),
      .disabled_methods = ReadDisabledMethods(read)};
  read.Require(std::ranges::all_of(options.caller_header,
                                   [](char c) { return absl::ascii_isalnum(c) || c == '-'; }),
               FLAGS_caller_header, "must be a header's name, such as x-forwarded-for");
  // A message within the limits must fit its share, or it would be shed for ever.
  const int64_t needed =
      std::max(16LL * options.limits.request_bytes, 8LL * options.limits.response_bytes);
  read.Require(options.memory_bytes >= needed || options.memory_bytes == kDispatch.memory_bytes,
               FLAGS_max_memory_bytes,
               absl::StrCat("must be at least ", needed,
                            ": 16 times --max_request_bytes and 8 times --max_response_bytes"));
  options.memory_bytes = std::max(options.memory_bytes, needed);
  return options;
}

HttpOptions ReadHttp(FlagReader& read) {
  HttpOptions options{.threads = read.Within(FLAGS_http_threads, 1, 1024),
                      .max_connections = absl::GetFlag(FLAGS_max_connections),
                      .max_age = absl::GetFlag(FLAGS_max_connection_age),
                      .cors_origins = absl::GetFlag(FLAGS_http_cors_origins)};
  for (std::string& origin : options.cors_origins) {
    absl::StripAsciiWhitespace(&origin);
    const size_t scheme = origin.find("://");
    read.Require(
        origin == "*" ||
            (scheme != kNotFound && origin.find_first_of("/*", scheme + 3) == kNotFound),
        FLAGS_http_cors_origins,
        absl::StrCat("must be * or origins such as https://chess.example:8443, with no path; not ",
                     Quoted(origin)));
  }
  return options;
}

}  // namespace

absl::StatusOr<Config> ParseConfig(int argc, char** argv) {
  absl::SetFlagsUsageConfig({.contains_help_flags = IsOurs, .version_string = [] {
                               return absl::StrCat("arbiter-server ", kVersion, "\n");
                             }});
  absl::SetProgramUsageMessage(
      "serves rulings on chess games over gRPC and HTTP. Each flag can also be set in the "
      "environment, as "
      "ARBITER_LISTEN is for --listen.");
  ARBITER_RETURN_IF_ERROR(ReadEnvironment());
  if (const std::vector<char*> rest = absl::ParseCommandLine(argc, argv); rest.size() > 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("unexpected argument ", Quoted(rest[1]), "; see --help"));
  }
  FlagReader read;
  Config config{
      .listen = read.Address(FLAGS_listen, /*optional=*/false),
      .http_listen = read.Address(FLAGS_http_listen, /*optional=*/true),
      .metrics_listen = read.Address(FLAGS_metrics_listen, /*optional=*/true),
      .health_listen = read.Address(FLAGS_health_listen, /*optional=*/true),
      .tls_cert = absl::GetFlag(FLAGS_tls_cert),
      .tls_key = absl::GetFlag(FLAGS_tls_key),
      .tls_client_ca = absl::GetFlag(FLAGS_tls_client_ca),
      .token_keys = absl::GetFlag(FLAGS_token_keys),
      .reload_interval = read.Interval(FLAGS_reload_interval, absl::Seconds(1)),
      .drain_delay = read.Interval(FLAGS_drain_delay, absl::ZeroDuration()),
      .drain_timeout = read.Interval(FLAGS_drain_timeout, absl::ZeroDuration()),
      .connections = {.max_age = read.Interval(FLAGS_max_connection_age, absl::Milliseconds(100)),
                      .max_age_grace =
                          read.Interval(FLAGS_max_connection_age_grace, absl::ZeroDuration()),
                      .keepalive_time = read.Interval(FLAGS_keepalive_time, absl::Seconds(1)),
                      .keepalive_min_ping_interval =
                          read.Interval(FLAGS_keepalive_min_ping_interval, absl::ZeroDuration()),
                      .max_connections = read.Positive(FLAGS_max_connections),
                      .max_concurrent_streams = read.Positive(FLAGS_max_concurrent_streams)},
      .http = ReadHttp(read),
      .dispatch = ReadDispatch(read)};
  read.Require(config.tls_cert.empty() || !config.tls_key.empty(), FLAGS_tls_cert,
               "needs --tls_key");
  read.Require(config.tls_key.empty() || !config.tls_cert.empty(), FLAGS_tls_key,
               "needs --tls_cert");
  read.Require(config.tls_client_ca.empty() || !config.tls_cert.empty(), FLAGS_tls_client_ca,
               "needs --tls_cert and --tls_key");
  ARBITER_RETURN_IF_ERROR(read.status());
  return config;
}

}  // namespace arbiter
