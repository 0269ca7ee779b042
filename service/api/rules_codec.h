// Rulesets, outcomes and claims, between the API and core.

#ifndef SERVICE_API_RULES_CODEC_H_
#define SERVICE_API_RULES_CODEC_H_

#include <span>

#include "absl/status/statusor.h"
#include "arbiter/v1/rules.pb.h"
#include "core/rules/board_endings.h"
#include "core/rules/forfeits.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"

namespace arbiter {

// Errors name fields inside "ruleset".
absl::StatusOr<Ruleset> DecodeRuleset(const v1::Ruleset& message);
void Encode(const Ruleset& rules, v1::Ruleset* out);

// A list of sides, as a set.
absl::StatusOr<ByColor<bool>> DecodeColors(const google::protobuf::RepeatedField<int>& colors,
                                           std::string_view field);
// The fields `flagged` and `first_flagged`.
absl::StatusOr<Flags> DecodeFlags(const google::protobuf::RepeatedField<int>& flagged, int first);

// `position` is the one that the outcome's mating line starts from.
void Encode(const Outcome& outcome, const Situation& position, v1::Outcome* out);
void EncodeClaims(const Situation& position, std::span<const DrawClaim> claims,
                  google::protobuf::RepeatedPtrField<v1::DrawClaim>* out);

}  // namespace arbiter

#endif  // SERVICE_API_RULES_CODEC_H_
