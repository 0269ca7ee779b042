#include "service/dispatch/call_trace.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/rules/ruleset.h"
#include "service/api/batch.h"
#include "service/api/enums.h"
#include "service/api/errors.h"
#include "service/dispatch/error_details.h"
#include "service/dispatch/metrics.h"

namespace arbiter {
namespace {

// A review takes thousands of turns.
constexpr int kMostChildren = 16;

// By the RPC conventions, these are the server's failures. The rest are the caller's.
bool IsServerError(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status) ||
         absl::IsInternal(status) || absl::IsUnknown(status);
}

}  // namespace

std::string_view TraceIdOf(std::string_view traceparent) {
  const std::string_view id =
      traceparent.size() >= 55 && traceparent[2] == '-' && traceparent[35] == '-'
          ? traceparent.substr(3, 32)
          : "";
  return std::ranges::all_of(id, absl::ascii_isxdigit) ? id : "";
}

void CallTrace::Start(Tracer& tracer, const Method& method, Arrival::Protocol protocol,
                      const Caller& caller) {
  const std::string name = absl::StrCat(kServiceName, "/", method.name);
  state_ = std::make_unique<State>(
      tracer.Start(name, caller.Header("traceparent"), caller.Header("tracestate")), protocol);
  state_->start = std::chrono::steady_clock::now();
  state_->Identify(name);
}

void CallTrace::AddItems(const Method& method, std::string_view batch, const Call& call) const {
  const std::string name = absl::StrCat(kServiceName, "/", absl::StripPrefix(method.name, "Batch"));
  const v1::BatchOptions options = OptionsOf(batch);
  const ItemMark none;
  for (const v1::BatchOptions::Trace& trace : options.traces()) {
    if (trace.item() < 0 || trace.item() >= std::ssize(call.items)) continue;
    const ItemMark& from = trace.item() == 0 ? none : call.items[trace.item() - 1];
    const ItemMark& to = call.items[trace.item()];
    State item{.span = state_->span->StartLinked(name, trace.traceparent(), trace.tracestate(),
                                                 state_->start),
               .protocol = state_->protocol,
               .queue_seconds = state_->queue_seconds};
    item.Identify(name);
    item.span->Set("arbiter.batch.size", std::ssize(call.items));
    item.Add(to.ruleset, std::span(call.counts).subspan(from.counts, to.counts - from.counts),
             std::span(call.searches).subspan(from.searches, to.searches - from.searches));
    item.End(to.status);
  }
}

void CallTrace::State::Identify(std::string_view name) const {
  span->Set("rpc.system.name", protocol == Arrival::Protocol::kGrpc ? "grpc" : "connectrpc");
  span->Set("rpc.method", name);
}

double CallTrace::State::EndStage(std::string_view name, bool worth_a_span) {
  const Span::Instant from = std::exchange(stage_start, std::chrono::steady_clock::now());
  if (worth_a_span && ++children <= kMostChildren)
    span->AddChild(name, from, stage_start, {{"arbiter.pool", pool}});
  return std::chrono::duration<double>(stage_start - from).count();
}

void CallTrace::State::Queued(std::string_view queue) {
  pool = queue;
  stage_start = std::chrono::steady_clock::now();
}

void CallTrace::State::Dequeued() {
  if (pool.empty()) {
    stage_start = std::chrono::steady_clock::now();
  } else {
    queue_seconds += EndStage("queue", /*worth_a_span=*/true);
  }
}

void CallTrace::State::Ran(const Call& call) {
  const bool searched = !call.searches.empty() || call.ran_out_of_nodes || pool == "search";
  const bool queued = !pool.empty();
  if (!queued) pool = "none";
  EndStage(searched ? "search" : "rule", searched || queued);
}

void CallTrace::State::Note(std::string_view name, std::string_view value) {
  std::string& noted = notes.try_emplace(name, value).first->second;
  if (noted != value) noted = "mixed";
}

void CallTrace::State::Add(std::optional<uint8_t> ruleset, std::span<const Count> counts,
                           std::span<const MateOracle::Record> records) {
  if (!span->recording()) return;
  if (ruleset) Note("arbiter.ruleset", NamedRulesets()[*ruleset].name);
  for (const Count& count : counts) {
    switch (count.kind) {
      case Count::Kind::kLegalMove:
        Note("arbiter.verdict", "legal");
        break;
      case Count::Kind::kViolation:
        Note("arbiter.verdict", "illegal");
        Note("arbiter.violation", LabelOf(*v1::Reason_descriptor(), count.value));
        break;
      case Count::Kind::kTermination:
        Note("arbiter.termination", LabelOf(*v1::Termination_descriptor(), count.value));
        break;
      case Count::Kind::kRuling:
        Note("arbiter.decision", LabelOf(*v1::Decision_descriptor(), count.value));
        Note("arbiter.ruleset", NamedRulesets()[count.ruleset].name);
        break;
      case Count::Kind::kFinding:
        Note("arbiter.finding", LabelOf(*v1::Finding::Kind_descriptor(), count.value));
        break;
      case Count::Kind::kLagRefund:
      case Count::Kind::kLateMove:
      case Count::Kind::kAbandonment:
        break;
    }
  }
  for (const MateOracle::Record& search : records) {
    ++searches;
    nodes += search.nodes;
    Note("arbiter.search.verdict", LabelOf(*v1::Verdict_descriptor(), Encode(search.verdict)));
    Note("arbiter.search.stage", LabelOf(*v1::Stage_descriptor(), Encode(search.stage)));
  }
}

void CallTrace::State::End(const absl::Status& status) {
  const std::string code = protocol == Arrival::Protocol::kConnect
                               ? ConnectCodeOf(status)
                               : absl::StatusCodeToString(status.code());
  span->Set("rpc.status_code", code);
  if (IsServerError(status)) span->Set("error.type", code);
  if (!status.ok()) span->Set("arbiter.error.reason", FactsOf(status).reason);
  for (const auto& [name, value] : notes) span->Set(name, value);
  span->Set("arbiter.queue.seconds", queue_seconds);
  if (searches > 0) {
    span->Set("arbiter.search.count", searches);
    span->Set("arbiter.search.nodes", nodes);
  }
  span->End(IsServerError(status));
}

}  // namespace arbiter
