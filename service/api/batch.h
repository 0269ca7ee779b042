// A batch is taken a few items at a time, so that only its bytes are ever held whole.

#ifndef SERVICE_API_BATCH_H_
#define SERVICE_API_BATCH_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "service/api/methods.h"

namespace arbiter {

// Fails if the batch is malformed at its top level, or past the limit on items.
absl::StatusOr<Shape> ShapeOfBatch(std::string_view batch, const Limits& limits);

// Of a batch that has a shape.
v1::BatchOptions OptionsOf(std::string_view batch);

// With `defer_slow`, the items after so many bytes of answers are deferred.
inline constexpr int64_t kMostPromptAnswerBytes = 2 << 20;

absl::StatusOr<std::string> AnswerBatch(const Method& method, std::string_view batch,
                                        const Shape& shape, Call& call, Format format);

}  // namespace arbiter

#endif  // SERVICE_API_BATCH_H_
