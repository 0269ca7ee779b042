// The one table of the service's methods, and the answering of a unary one from bytes to bytes.

#ifndef SERVICE_API_METHODS_H_
#define SERVICE_API_METHODS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "service/api/call.h"
#include "service/api/format.h"
#include "service/api/task.h"

namespace arbiter {

inline constexpr std::string_view kServiceName = "arbiter.v1.ArbiterService";

struct Method {
  enum class Work : uint8_t {
    kRuling,  // A live game may be waiting for it.
    kAnalysis,
    kReview,  // See review_session.h.
  };

  std::string name;
  Work work = Work::kRuling;
  bool is_batch = false, is_stream = false;
  const google::protobuf::Descriptor* input = nullptr;
  // For a batch, these three are those of one item.
  const google::protobuf::Message* request = nullptr;
  const google::protobuf::Message* response = nullptr;
  // `request` must be on an arena, which gets the task too.
  Task* (*new_task)(const google::protobuf::Message& request) = nullptr;
};

std::span<const Method> Methods();
const Method* FindMethod(std::string_view name);

// Of a request that is no batch, one item.
struct Shape {
  int items = 1;
  size_t largest = 0;
  bool defers_slow = false;
};

// What a request will take, searches aside. Finding out takes a few microseconds.
struct Cost {
  Shape shape;
  bool is_tiny = false;   // About as much as receiving it did.
  bool is_small = false;  // A few milliseconds at most.
  int64_t bytes = 0;      // Held while it is answered.
};
absl::StatusOr<Cost> CostOf(const Method& method, std::string_view request, Format format,
                            const Limits& limits);

// `request` is binary, and `response` is written in `format`.
absl::Status AnswerCall(const Method& method, std::string_view request, const Shape& shape,
                        Call& call, std::string& response, Format format);
// The same in binary, for a caller who has not asked the cost.
absl::Status AnswerCall(const Method& method, std::string_view request, Call& call,
                        std::string& response);

}  // namespace arbiter

#endif  // SERVICE_API_METHODS_H_
