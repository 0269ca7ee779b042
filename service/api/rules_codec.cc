#include "service/api/rules_codec.h"

#include <type_traits>

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/game_pgn.h"
#include "core/rules/ruleset_fields.h"
#include "service/api/board_codec.h"
#include "service/api/errors.h"
#include "service/api/time_codec.h"
#include "service/api/wording_codec.h"

namespace arbiter {
namespace {

using google::protobuf::Duration;
using google::protobuf::FieldDescriptor;

constexpr int kLargestCount = 100'000;

// Each of these pairs a rule with its fields in the message. `field` says whether one is set.
void Pair(const std::string& name, auto& rule, const auto& field) { field(name, rule); }

template <typename T>
void Pair(const std::string& name, const BySpeed<T>& rule, const auto& field) {
  field(name, rule.standard);
  field("rapid_" + name, rule.rapid);
  if (rule.blitz) field("blitz_" + name, *rule.blitz);
}

// An override holds at every faster speed that has none of its own.
template <typename T>
void Pair(const std::string& name, BySpeed<T>& rule, const auto& field) {
  const bool standard = field(name, rule.standard);
  if (standard) rule.rapid = rule.standard;
  const bool rapid = field("rapid_" + name, rule.rapid);
  T blitz = standard || rapid ? rule.rapid : rule.blitz.value_or(rule.rapid);
  field("blitz_" + name, blitz);
  rule.blitz = blitz == rule.rapid ? std::nullopt : std::optional(blitz);
}

void PairPenalties(auto& penalties, const auto& field) {
  auto penalty = penalties.begin();
  for (const std::string kind : {"outside_help", "device", "notes", "distraction", "clock_handling",
                                 "scoresheet", "analysis_board"})
    field(kind + "_penalty", *penalty++);
}

template <typename Rules, typename Visit>
void ForEachField(Rules& rules, Visit visit) {
  const auto field = [&visit](const std::string& name, auto& value) {
    return visit(*v1::Ruleset::descriptor()->FindFieldByName(name), value);
  };
  ForEachRule([&]<typename T>(std::string_view name, T Ruleset::* rule) {
    if constexpr (std::is_same_v<T, ConductPenalties>) {
      PairPenalties(rules.*rule, field);
    } else {
      Pair(std::string(name), rules.*rule, field);
    }
  });
}

template <typename T>
absl::Status Override(const v1::Ruleset& message, const FieldDescriptor& field, T& value) {
  const google::protobuf::Reflection& reflection = *v1::Ruleset::GetReflection();
  if (!reflection.HasField(message, &field)) return absl::OkStatus();
  if constexpr (std::is_enum_v<T>) {
    ARBITER_ASSIGN_OR_RETURN(value,
                             DecodeEnum<T>(reflection.GetEnumValue(message, &field), field.name()));
  } else if constexpr (std::is_same_v<T, std::optional<Color>>) {
    ARBITER_ASSIGN_OR_RETURN(
        value, DecodeEnum<Color>(reflection.GetEnumValue(message, &field), field.name()));
  } else if constexpr (std::is_same_v<T, bool>) {
    value = reflection.GetBool(message, &field);
  } else if constexpr (std::is_same_v<T, int32_t>) {
    value = reflection.GetInt32(message, &field);
    if (value < 0 || value > kLargestCount)
      return FieldError(field.name(), reasons::kInvalidValue, "it must be from 0 to 100000");
  } else {
    ARBITER_ASSIGN_OR_RETURN(
        value, DecodeDuration(static_cast<const Duration&>(reflection.GetMessage(message, &field)),
                              field.name()));
  }
  return absl::OkStatus();
}

template <typename T>
void Fill(v1::Ruleset* message, const FieldDescriptor& field, const T& value) {
  const google::protobuf::Reflection& reflection = *v1::Ruleset::GetReflection();
  if constexpr (std::is_enum_v<T> || std::is_same_v<T, std::optional<Color>>) {
    reflection.SetEnumValue(message, &field, Encode(value));
  } else if constexpr (std::is_same_v<T, bool>) {
    reflection.SetBool(message, &field, value);
  } else if constexpr (std::is_same_v<T, int32_t>) {
    reflection.SetInt32(message, &field, value);
  } else {
    Encode(value, static_cast<Duration*>(reflection.MutableMessage(message, &field)));
  }
}

}  // namespace

absl::StatusOr<Ruleset> DecodeRuleset(const v1::Ruleset& message) {
  ARBITER_ASSIGN_OR_RETURN(Ruleset rules, In("ruleset.name", FindRuleset(message.name())));
  const size_t name_bytes = message.name().empty() ? 0 : message.name().size() + 2;
  if (message.ByteSizeLong() == name_bytes)
    return rules;  // No overrides, so no need for reflection.
  absl::Status status;
  ForEachField(rules, [&](const FieldDescriptor& field, auto& value) {
    status.Update(Override(message, field, value));
    return v1::Ruleset::GetReflection()->HasField(message, &field);
  });
  if (rules.dead_position == MateTest::kUsChess)
    status.Update(FieldError("dead_position", reasons::kInvalidValue,
                             "MATE_TEST_US_CHESS is for flags only"));
  ARBITER_RETURN_IF_ERROR(In("ruleset", status));
  return rules;
}

void Encode(const Ruleset& rules, v1::Ruleset* out) {
  out->set_name(NamedRulesets()[rules.base].name);
  ForEachField(rules, [out](const FieldDescriptor& field, const auto& value) {
    Fill(out, field, value);
    return true;
  });
}

absl::StatusOr<ByColor<bool>> DecodeColors(const google::protobuf::RepeatedField<int>& colors,
                                           std::string_view field) {
  ByColor<bool> named;
  for (const int value : colors) {
    ARBITER_ASSIGN_OR_RETURN(const Color color, DecodeEnum<Color>(value, field));
    named[color] = true;
  }
  return named;
}

absl::StatusOr<Flags> DecodeFlags(const google::protobuf::RepeatedField<int>& flagged, int first) {
  Flags flags;
  for (int i = 0; i < flagged.size(); ++i) {
    ARBITER_ASSIGN_OR_RETURN(const Color color,
                             DecodeEnum<Color>(flagged[i], Indexed("flagged", i)));
    flags.down[color] = true;
  }
  ARBITER_ASSIGN_OR_RETURN(flags.first, DecodeOptionalEnum<Color>(first, "first_flagged"));
  if (flags.first && !flags.down[*flags.first])
    return FieldError("first_flagged", reasons::kInvalidValue, "that side is not in flagged");
  return flags;
}

void Encode(const Outcome& outcome, const Situation& position, v1::Outcome* out) {
  out->set_result(Encode(outcome.result));
  out->set_ply(outcome.ply);
  out->set_score(ToText(ToPgnResult(outcome.result)));
  if (outcome.message.empty()) return;
  out->set_termination(Encode(outcome.termination));
  out->set_article(Printable(outcome.article));
  out->set_message(Printable(outcome.message));
  EncodeWording(outcome.words(), out);
  out->set_provisional(outcome.provisional);
  EncodeLine(position, outcome.mate_line, out->mutable_mate_line());
}

void EncodeClaims(const Situation& position, std::span<const DrawClaim> claims,
                  google::protobuf::RepeatedPtrField<v1::DrawClaim>* out) {
  for (const DrawClaim& claim : claims) {
    v1::DrawClaim* message = out->Add();
    message->set_termination(Encode(claim.termination));
    if (claim.move) Encode(position, *claim.move, message->mutable_move());
  }
}

}  // namespace arbiter
