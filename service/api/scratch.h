#ifndef SERVICE_API_SCRATCH_H_
#define SERVICE_API_SCRATCH_H_

#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "core/base/status_macros.h"
#include "google/protobuf/arena.h"
#include "service/api/methods.h"
#include "service/api/wire.h"

namespace arbiter {

// Room for one request and its answer, which starts on the stack.
class Scratch {
 public:
  // The answer lasts until the next one.
  absl::StatusOr<const google::protobuf::Message*> Answer(const Method& method,
                                                          std::string_view bytes, Call& call) {
    if (std::exchange(is_used_, true)) arena_.Reset();
    google::protobuf::Message* request = method.request->New(&arena_);
    google::protobuf::Message* response = method.response->New(&arena_);
    ARBITER_RETURN_IF_ERROR(ParseRequest(bytes, call.limits, *request));
    ARBITER_RETURN_IF_ERROR(method.handle(*request, response, call));
    return response;
  }

 private:
  bool is_used_ = false;
  alignas(8) char block_[8 << 10];
  google::protobuf::Arena arena_{{.start_block_size = 32 << 10,
                                  .max_block_size = 256 << 10,
                                  .initial_block = block_,
                                  .initial_block_size = sizeof(block_)}};
};

}  // namespace arbiter

#endif  // SERVICE_API_SCRATCH_H_
