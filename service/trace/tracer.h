// Spans, as far as the dispatcher needs to know of them.

#ifndef SERVICE_TRACE_TRACER_H_
#define SERVICE_TRACE_TRACER_H_

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace arbiter {

// Not thread-safe.
class Span {
 public:
  using Instant = std::chrono::steady_clock::time_point;
  using Value = std::variant<std::string_view, int64_t, double>;
  using Attributes = std::initializer_list<std::pair<std::string_view, Value>>;

  virtual ~Span() = default;

  // False if it was not sampled, and so whatever it is told is dropped.
  virtual bool recording() const = 0;
  // In hexadecimal.
  virtual std::string trace_id() const = 0;
  virtual std::string span_id() const = 0;

  virtual void Set(std::string_view name, const Value& value) = 0;
  virtual void AddChild(std::string_view name, Instant start, Instant end,
                        Attributes attributes) = 0;
  // A server span in another trace, linked to this one, that began at `start`.
  virtual std::unique_ptr<Span> StartLinked(std::string_view name, std::string_view traceparent,
                                            std::string_view tracestate, Instant start) = 0;
  // Never waits: if too many spans are unsent, this one is dropped.
  virtual void End(bool failed) = 0;
};

// Thread-safe.
class Tracer {
 public:
  virtual ~Tracer() = default;

  // A server span, in the trace that the W3C headers name, or a new one if they are not valid.
  virtual std::unique_ptr<Span> Start(std::string_view name, std::string_view traceparent,
                                      std::string_view tracestate) = 0;
  // Sends what is unsent. False if that took too long; the tracer must then not be destroyed.
  [[nodiscard]] virtual bool Flush(std::chrono::milliseconds patience) = 0;
};

}  // namespace arbiter

#endif  // SERVICE_TRACE_TRACER_H_
