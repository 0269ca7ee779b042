#include "service/api/json_request.h"

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "core/base/status_macros.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/message.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "service/api/errors.h"

namespace arbiter {
namespace {

namespace pb = google::protobuf;

// Up to this size it is quicker to build the message. Beyond it that could take too much memory.
constexpr size_t kLongestBuilt = 16 << 10;

bool NestsDeeperThan(std::string_view json, int most) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size() && depth <= most; ++i) {
    const char c = json[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else {
      depth += (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
    }
  }
  return depth > most;
}

// Whether the text of a JSON string is written as a time, but names none, as with a 25th month.
bool IsImpossibleTime(std::string_view text) {
  constexpr size_t kShortest = 20;
  constexpr size_t kLongestEscaped = 240;
  std::string plain;
  absl::Time time;
  return text.size() >= kShortest && text.size() <= kLongestEscaped &&
         absl::CUnescape(text, &plain) && plain.size() >= kShortest &&
         absl::ascii_isdigit(plain[0]) && plain[4] == '-' && plain[10] == 'T' &&
         !absl::ParseTime(absl::RFC3339_full, plain, &time, nullptr);
}

// Protobuf takes such a string for some other time. This gives a copy in which each is no time at
// all, so that the parser objects to those that are in a timestamp's place. Empty if there is none.
std::string WithImpossibleTimesSpoilt(std::string_view json) {
  std::string spoilt;
  for (size_t start = json.find('"'); start < json.size();) {
    size_t end = ++start;
    while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2 : 1;
    if (end < json.size() && IsImpossibleTime(json.substr(start, end - start))) {
      if (spoilt.empty()) spoilt = json;
      spoilt[start] = '!';
    }
    start = json.find('"', end + 1);
  }
  return spoilt;
}

std::string_view Between(std::string_view text, std::string_view open, std::string_view close) {
  const size_t start = text.find(open);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + open.size());
  return text.substr(0, text.find(close));
}

bool IsPlainName(std::string_view name) {
  return !name.empty() && name.size() <= 64 &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

// What the parser says: "invalid JSON in TYPE @ PATH: TYPE, near 1:34 (offset 33): CAUSE", with
// spaces doubled at random, or sometimes only the cause. Protobuf tells the place in no other way;
// `test_bad_json_names_its_field` fails if these words change.
struct Complaint {
  explicit Complaint(const absl::Status& status) {
    const std::string words = absl::StrJoin(
        absl::StrSplit(status.message().substr(0, 1000), ' ', absl::SkipEmpty()), " ");
    const size_t end = words.starts_with("invalid JSON") ? words.find("): ") : std::string::npos;
    const std::string_view place =
        std::string_view(words).substr(0, end == std::string::npos ? 0 : end);
    cause = words.substr(place.empty() ? 0 : end + 3);
    near = Between(place, "near ", " ");
    // Every other error spells a field as the proto files do.
    for (const char c : Between(place, "@ ", ":")) {
      if (absl::ascii_isupper(c)) field += '_';
      field += absl::ascii_tolower(c);
    }
  }

  std::string field, near, cause;
};

constexpr pb::json::ParseOptions kStrictJson{.allow_legacy_nonconformant_behavior = false};

absl::Status Transcode(pb::io::ArrayInputStream& json, const pb::Descriptor& type,
                       std::string& binary) {
  static auto* const resolver =
      pb::util::NewTypeResolverForDescriptorPool("t", pb::DescriptorPool::generated_pool());
  pb::io::StringOutputStream out(&binary);
  return pb::json::JsonToBinaryStream(resolver, absl::StrCat("t/", type.full_name()), &json, &out,
                                      kStrictJson);
}

// For a complaint with no place, as of an unknown enum value: finds the last byte that the parser
// took, and makes that a syntax error, which does get one.
Complaint Locate(std::string_view json, const pb::Descriptor& type) {
  std::string unused;
  pb::io::ArrayInputStream trickle(json.data(), static_cast<int>(json.size()), /*block_size=*/1);
  Transcode(trickle, type, unused).IgnoreError();
  const std::string spoilt =
      absl::StrCat(json.substr(0, std::max<int64_t>(trickle.ByteCount(), 1) - 1), "\x01");
  pb::io::ArrayInputStream whole(spoilt.data(), static_cast<int>(spoilt.size()));
  return Complaint(Transcode(whole, type, unused));
}

absl::Status JsonError(const absl::Status& status, std::string_view json,
                       const pb::Descriptor& type) {
  Complaint complaint(status);
  if (absl::StrContains(complaint.cause, "timestamp"))
    complaint.cause += "; write a time as 2026-01-31T12:00:00Z";
  const Complaint place = complaint.near.empty() ? Locate(json, type) : complaint;
  std::string field = place.field;
  if (const std::string_view name = Between(complaint.cause, "no such field: '", "'");
      IsPlainName(name))
    absl::StrAppend(&field, field.empty() ? "" : ".", name);
  return FieldError(field.empty() ? "request" : field, reasons::kInvalidValue,
                    absl::StrCat("invalid JSON", place.near.empty() ? "" : " near ", place.near,
                                 ": ", complaint.cause));
}

// Of JSON that the parser has accepted.
absl::Status CheckTimes(std::string_view json, const pb::Descriptor& type) {
  const std::string spoilt = WithImpossibleTimesSpoilt(json);
  if (spoilt.empty()) return absl::OkStatus();
  std::string unused;
  pb::io::ArrayInputStream whole(spoilt.data(), static_cast<int>(spoilt.size()));
  const absl::Status status = Transcode(whole, type, unused);
  if (status.ok()) return absl::OkStatus();
  return FieldError(FactsOf(JsonError(status, spoilt, type)).field, reasons::kInvalidValue,
                    "there is no such date or time of day");
}

}  // namespace

absl::StatusOr<std::string> JsonToBinary(std::string_view json, const pb::Descriptor& type,
                                         int max_depth) {
  absl::ConsumePrefix(&json, "\xEF\xBB\xBF");
  if (json.empty()) return "";
  if (NestsDeeperThan(json, max_depth))
    return FieldError(
        "request", reasons::kLimitExceeded,
        absl::StrCat("its nesting exceeds the limit of ", max_depth, " (--max_json_depth)"));
  std::string binary;
  absl::Status status;
  if (json.size() <= kLongestBuilt) {
    pb::Arena arena;
    pb::Message* message =
        pb::MessageFactory::generated_factory()->GetPrototype(&type)->New(&arena);
    status = pb::json::JsonStringToMessage(json, message, kStrictJson);
    if (status.ok()) message->SerializeToString(&binary);
  } else {
    pb::io::ArrayInputStream whole(json.data(), static_cast<int>(json.size()));
    status = Transcode(whole, type, binary);
  }
  if (!status.ok()) return JsonError(status, json, type);
  ARBITER_RETURN_IF_ERROR(CheckTimes(json, type));
  return binary;
}

}  // namespace arbiter
