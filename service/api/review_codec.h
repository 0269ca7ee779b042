// Reviews, between the API and core.

#ifndef SERVICE_API_REVIEW_CODEC_H_
#define SERVICE_API_REVIEW_CODEC_H_

#include "absl/status/statusor.h"
#include "arbiter/v1/review.pb.h"
#include "core/base/transcoder.h"
#include "core/review/review.h"
#include "service/api/call.h"

namespace arbiter {

absl::StatusOr<ReviewOptions> DecodeReviewOptions(const v1::ReviewOptions& message,
                                                  const Limits& limits);
void Encode(const Review& review, v1::ReviewGamesResponse* out);

// These fail if repair could not give the text back unharmed.
absl::Status CheckRepairable(const PgnSection& section);
absl::Status CheckRepairable(const Transcoder& transcoder);

absl::Status NoGamesError();

}  // namespace arbiter

#endif  // SERVICE_API_REVIEW_CODEC_H_
