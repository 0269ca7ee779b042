#ifndef SERVICE_API_TASK_H_
#define SERVICE_API_TASK_H_

#include "absl/status/status.h"
#include "service/api/call.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// The answering of one request, in three steps. All the code for a move does not fit in the
// processor's cache, but that of one step does. So a batch takes several items through each step
// together. Only `Rule` may depend on the items before.
class Task {
 public:
  virtual ~Task() = default;

  virtual void Prepare(const Call& /*call*/) {}
  virtual absl::Status Rule(Call& call) = 0;
  // The response's fields, if `Rule` succeeded.
  virtual void Write(const Call& call, WireWriter& out) = 0;
};

}  // namespace arbiter

#endif  // SERVICE_API_TASK_H_
