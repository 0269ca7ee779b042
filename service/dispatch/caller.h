#ifndef SERVICE_DISPATCH_CALLER_H_
#define SERVICE_DISPATCH_CALLER_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "service/api/format.h"

namespace arbiter {

// How a call came.
struct Arrival {
  enum class Protocol : uint8_t { kGrpc, kConnect };

  Protocol protocol = Protocol::kGrpc;
  Format format = Format::kBinary;
  std::string query;  // For `Format::kPgn`.
};

// A transport's end of one call: all that the dispatcher knows of it. At most one read or write is
// under way at a time, and each is answered by a call to the `Exchange`, never from inside these.
class Caller {
 public:
  virtual ~Caller() = default;

  // Answered by `OnMessage` or `OnInputEnded`.
  virtual void Read() = 0;
  // Answered by `OnWritten`.
  virtual void Write(std::string message) = 0;
  // Ends the call, after a last message if there is one. Called once, perhaps while a read is under
  // way. Answered by `OnClosed`, until which this object must last.
  virtual void Finish(const absl::Status& status, std::optional<std::string> message) = 0;
  // Breaks the call off, so that a write under way ends.
  virtual void Abort() = 0;

  // Any thread may ask these.
  virtual bool Cancelled() const = 0;
  virtual bool PastDeadline() const = 0;
  // Its address, a colon and its port.
  virtual std::string Peer() const = 0;
  // The client's own, in any form; empty if it showed none.
  virtual std::string Certificate() const = 0;
  // "traceparent", "tracestate" or the one that `--caller_header` names; empty if the caller sent
  // none. It lasts until `Finish`.
  virtual std::string_view Header(std::string_view name) const = 0;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_CALLER_H_
