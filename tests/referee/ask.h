#ifndef TESTS_REFEREE_ASK_H_
#define TESTS_REFEREE_ASK_H_

#include "gtest/gtest.h"
#include "service/api/handlers.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// Calls a handler, with no server and a small search budget. The call must succeed.
template <typename Response>
Response Ask(const auto& request) {
  static const Limits limits{.default_nodes = 200};
  static const Keyring keys;
  Call call(limits, keys);
  Response response;
  const absl::Status status = Handle(request, &response, call);
  EXPECT_TRUE(status.ok()) << status << request.ShortDebugString();
  Reparse(response, response);
  return response;
}

}  // namespace arbiter

#endif  // TESTS_REFEREE_ASK_H_
