// A game's terms, from the API to core.

#ifndef SERVICE_API_TERMS_CODEC_H_
#define SERVICE_API_TERMS_CODEC_H_

#include "absl/status/statusor.h"
#include "arbiter/v1/game.pb.h"
#include "core/game/state/terms.h"
#include "core/rules/ruleset.h"

namespace arbiter {

absl::StatusOr<Terms> DecodeTerms(const v1::StartGameRequest& request, const Ruleset& rules);

}  // namespace arbiter

#endif  // SERVICE_API_TERMS_CODEC_H_
