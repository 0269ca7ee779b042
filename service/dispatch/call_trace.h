#ifndef SERVICE_DISPATCH_CALL_TRACE_H_
#define SERVICE_DISPATCH_CALL_TRACE_H_

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "service/api/methods.h"
#include "service/dispatch/caller.h"
#include "service/trace/tracer.h"

namespace arbiter {

// The trace's id in a valid `traceparent` header, or nothing.
std::string_view TraceIdOf(std::string_view traceparent);

// What one call's span says. It never takes a word from the request. Until `Start`, and so when
// tracing is off, every function returns at once. Not thread-safe.
class CallTrace {
 public:
  void Start(Tracer& tracer, const Method& method, Arrival::Protocol protocol,
             const Caller& caller);
  bool on() const { return state_ != nullptr; }
  const Span& span() const { return *state_->span; }

  // The call waits for a thread of `pool`, gets one, and has had its turn there.
  void Queued(std::string_view pool) {
    if (on()) state_->Queued(pool);
  }
  void Dequeued() {
    if (on()) state_->Dequeued();
  }
  void Ran(const Call& call) {
    if (on()) state_->Ran(call);
  }
  // Notes what was ruled, in a turn that counts.
  void Add(const Call& call) {
    if (on()) state_->Add(call.ruleset, call.counts, call.searches);
  }
  // Gives a span to each item that the batch's options name. `call` has marked its items.
  void AddItems(const Method& method, std::string_view batch, const Call& call) const;
  void End(const absl::Status& status) {
    if (on()) state_->End(status);
  }

 private:
  struct State {
    void Queued(std::string_view queue);
    void Dequeued();
    void Ran(const Call& call);
    void Identify(std::string_view name) const;
    void Add(std::optional<uint8_t> ruleset, std::span<const Count> counts,
             std::span<const MateOracle::Record> records);
    void End(const absl::Status& status);
    // The time since the last stage ended, which becomes a child span unless there are many.
    double EndStage(std::string_view name, bool worth_a_span);
    // An attribute that is "mixed" if it is given different values.
    void Note(std::string_view name, std::string_view value);

    std::unique_ptr<Span> span;
    Arrival::Protocol protocol;
    Span::Instant start, stage_start;
    std::string_view pool;
    int children = 0;
    double queue_seconds = 0;
    int64_t searches = 0, nodes = 0;
    std::map<std::string_view, std::string> notes;
  };

  std::unique_ptr<State> state_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_CALL_TRACE_H_
