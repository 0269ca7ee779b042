#include "service/dispatch/metrics.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "arbiter/v1/service.pb.h"
#include "core/rules/ruleset.h"
#include "service/api/enums.h"

namespace arbiter {
namespace {

using google::protobuf::EnumDescriptor;
using CounterFamily = prometheus::Family<prometheus::Counter>;

// Spelt as Go spells them, which is what stock dashboards expect.
constexpr std::pair<absl::StatusCode, const char*> kCodes[] = {
    {absl::StatusCode::kOk, "OK"},
    {absl::StatusCode::kCancelled, "Canceled"},
    {absl::StatusCode::kInvalidArgument, "InvalidArgument"},
    {absl::StatusCode::kDeadlineExceeded, "DeadlineExceeded"},
    {absl::StatusCode::kResourceExhausted, "ResourceExhausted"},
    {absl::StatusCode::kUnimplemented, "Unimplemented"},
    {absl::StatusCode::kInternal, "Internal"},
    {absl::StatusCode::kUnavailable, "Unavailable"},
};

CounterFamily& Family(prometheus::Registry& registry, const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

prometheus::Histogram::BucketBoundaries SecondsBuckets() {
  return {1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3,
          0.01, 0.025,  0.05, 0.1,  0.25,   0.5,  1,    2.5,    10};
}

// A counter for each value of `type`; the one for "unspecified" only if `with_none`.
std::vector<prometheus::Counter*> ByValue(CounterFamily& family, const EnumDescriptor& type,
                                          const char* label, prometheus::Labels labels = {},
                                          bool with_none = false) {
  std::vector<prometheus::Counter*> counters(type.value_count());
  for (int value = with_none ? 0 : 1; value < type.value_count(); ++value) {
    labels[label] = LabelOf(type, value);
    counters[value] = &family.Add(labels);
  }
  return counters;
}

}  // namespace

void MethodMetrics::Handled(absl::StatusCode code, double seconds) const {
  prometheus::Counter* counter = handled[static_cast<int>(code)];
  (counter != nullptr ? counter : handled[static_cast<int>(absl::StatusCode::kInternal)])
      ->Increment();
  latency->Observe(seconds);
}

prometheus::ClientMetric Sample(int64_t value,
                                std::vector<prometheus::ClientMetric::Label> labels) {
  prometheus::ClientMetric metric{.label = std::move(labels)};
  metric.gauge.value = metric.counter.value = static_cast<double>(value);
  return metric;
}

Metrics::Metrics() {
  AddMethods();
  AddRulings();
  AddOnlinePlay();
}

prometheus::Histogram& Metrics::AddQueue(std::string_view pool) {
  return prometheus::BuildHistogram()
      .Name("arbiter_queue_wait_seconds")
      .Help("Time that a turn of work waited for a thread.")
      .Register(registry_)
      .Add({{"pool", std::string(pool)}}, SecondsBuckets());
}

void Metrics::AddMethods() {
  CounterFamily& started = Family(registry_, "grpc_server_started_total", "Calls started.");
  CounterFamily& handled =
      Family(registry_, "grpc_server_handled_total", "Calls completed, by status code.");
  CounterFamily& received =
      Family(registry_, "grpc_server_msg_received_total", "Messages received.");
  CounterFamily& sent = Family(registry_, "grpc_server_msg_sent_total", "Messages sent.");
  auto& latency = prometheus::BuildHistogram()
                      .Name("grpc_server_handling_seconds")
                      .Help("Time from a call's arrival to its answer.")
                      .Register(registry_);

  for (const Method& each : Methods()) {
    prometheus::Labels labels = {{"grpc_service", std::string(kServiceName)},
                                 {"grpc_method", each.name},
                                 {"grpc_type", each.is_stream ? "bidi_stream" : "unary"}};
    MethodMetrics& method =
        methods_.emplace_back(MethodMetrics{&started.Add(labels),
                                            &received.Add(labels),
                                            &sent.Add(labels),
                                            &latency.Add(labels, SecondsBuckets()),
                                            {}});
    for (const auto& [code, spelling] : kCodes) {
      labels["grpc_code"] = spelling;
      method.handled[static_cast<int>(code)] = &handled.Add(labels);
    }
  }
}

void Metrics::AddRulings() {
  CounterFamily& verdicts = Family(registry_, "arbiter_move_verdicts_total", "Moves judged.");
  legal_moves_ = &verdicts.Add({{"verdict", "legal"}});
  illegal_moves_ = &verdicts.Add({{"verdict", "illegal"}});
  violations_ = ByValue(Family(registry_, "arbiter_violations_total", "Illegal moves, by reason."),
                        *v1::Reason_descriptor(), "reason");
  findings_ =
      ByValue(Family(registry_, "arbiter_review_findings_total", "Findings in reviewed games."),
              *v1::Finding::Kind_descriptor(), "kind");

  CounterFamily& terminations =
      Family(registry_, "arbiter_terminations_total", "Games ruled to be over.");
  CounterFamily& rulings = Family(registry_, "arbiter_rulings_total", "Rulings on events.");
  for (const NamedRuleset& named : NamedRulesets()) {
    const prometheus::Labels labels = {{"ruleset", std::string(named.name)}};
    terminations_.push_back(
        ByValue(terminations, *v1::Termination_descriptor(), "termination", labels));
    rulings_.push_back(ByValue(rulings, *v1::Decision_descriptor(), "decision", labels));
  }

  CounterFamily& searches =
      Family(registry_, "arbiter_winnability_verdicts_total",
             "Searches for a mate, by verdict and by the stage that decided.");
  searches_.emplace_back();
  for (int verdict = 1; verdict <= v1::Verdict_MAX; ++verdict) {
    searches_.push_back(ByValue(searches, *v1::Stage_descriptor(), "stage",
                                {{"verdict", LabelOf(*v1::Verdict_descriptor(), verdict)}},
                                /*with_none=*/true));
  }
  search_nodes_ =
      &prometheus::BuildHistogram()
           .Name("arbiter_winnability_nodes")
           .Help("Nodes used by one search.")
           .Register(registry_)
           .Add({}, prometheus::Histogram::BucketBoundaries{10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8});
}

void Metrics::AddOnlinePlay() {
  CounterFamily& lag =
      Family(registry_, "arbiter_lag_refunded_seconds_total", "Lag given back to players.");
  CounterFamily& late =
      Family(registry_, "arbiter_late_moves_total", "Moves that came after their flag.");
  CounterFamily& abandoned =
      Family(registry_, "arbiter_abandoned_games_total", "Games ended by a player's leaving.");
  for (const NamedRuleset& named : NamedRulesets()) {
    const std::string ruleset(named.name);
    lag_refunds_.push_back(&lag.Add({{"ruleset", ruleset}}));
    late_moves_.push_back(&late.Add({{"ruleset", ruleset}}));
    Counters& causes = abandonments_.emplace_back();
    for (const char* cause : {"claim", "timer", "abandon"})
      causes.push_back(&abandoned.Add({{"ruleset", ruleset}, {"cause", cause}}));
  }
}

void Metrics::Add(const Call& call) const {
  int legal = 0;
  for (const Count& count : call.counts) {
    switch (count.kind) {
      case Count::Kind::kLegalMove:
        ++legal;
        break;
      case Count::Kind::kViolation:
        illegal_moves_->Increment();
        violations_[count.value]->Increment();
        break;
      case Count::Kind::kTermination:
        terminations_[count.ruleset][count.value]->Increment();
        break;
      case Count::Kind::kRuling:
        rulings_[count.ruleset][count.value]->Increment();
        break;
      case Count::Kind::kFinding:
        findings_[count.value]->Increment();
        break;
      case Count::Kind::kLagRefund:
        lag_refunds_[count.ruleset]->Increment(count.seconds);
        break;
      case Count::Kind::kLateMove:
        late_moves_[count.ruleset]->Increment();
        break;
      case Count::Kind::kAbandonment:
        abandonments_[count.ruleset][count.value]->Increment();
        break;
    }
  }
  if (legal > 0) legal_moves_->Increment(legal);
  for (const MateOracle::Record& search : call.searches) {
    searches_[Encode(search.verdict)][Encode(search.stage)]->Increment();
    search_nodes_->Observe(static_cast<double>(search.nodes));
  }
}

std::string LabelOf(const EnumDescriptor& type, int value) {
  const std::string_view name = type.FindValueByNumber(value)->name();
  return value == 0 ? "none" : absl::AsciiStrToLower(name.substr(name.find('_') + 1));
}

}  // namespace arbiter
