#include "service/api/wire.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/varint.h"
#include "google/protobuf/descriptor.h"
#include "service/api/errors.h"

namespace arbiter {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

// Any request this short is cheap to parse.
constexpr size_t kShortRequest = 8 << 10;
// A map's entries are large, and no map has many.
constexpr int kPartsInMapEntry = 100;

struct Tally {
  int64_t most = 0;
  int64_t parts = 0;
  int unknown = 0;
  std::string path;  // Of the field at which there were too many.
};

// False once there are too many. Bytes that make no sense are left for the parser to refuse.
bool Walk(std::string_view bytes, const Descriptor& type, Tally& tally) {
  while (const std::optional<WireField> wire = TakeWireField(bytes)) {
    const FieldDescriptor* field = type.FindFieldByNumber(wire->number);
    const bool has_length =
        field != nullptr && (field->type() == FieldDescriptor::TYPE_MESSAGE ||
                             field->cpp_type() == FieldDescriptor::CPPTYPE_STRING);
    // A value of the wrong wire type is kept as an unknown field too.
    if (field == nullptr || (has_length != wire->bytes.has_value() && !field->is_packable())) {
      if (++tally.unknown > kMostUnknownFields) return false;
      continue;
    }
    if (field->is_map()) {
      tally.parts += kPartsInMapEntry;
    } else if (field->is_packable() && wire->bytes) {
      tally.parts += std::ssize(*wire->bytes);
    } else if (field->is_repeated() || field->message_type() != nullptr) {
      ++tally.parts;
    }
    if (tally.parts > tally.most ||
        (field->message_type() != nullptr && !Walk(*wire->bytes, *field->message_type(), tally))) {
      // Inside a list, the list itself is what is too long.
      tally.path = absl::StrCat(field->name(),
                                tally.path.empty() || field->is_repeated() ? "" : "." + tally.path);
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<WireField> TakeWireField(std::string_view& message) {
  std::string_view rest = message;
  const std::optional<uint64_t> tag = TakeVarint(rest);
  if (!tag || *tag < 8 || *tag > 0xFFFF'FFFF || *tag % 8 > 5) return std::nullopt;
  const uint64_t type = *tag % 8;
  const std::optional<uint64_t> value = type == 0 || type == 2 ? TakeVarint(rest) : 0;
  if (!value) return std::nullopt;
  const uint64_t length = type == 2 ? *value : (type == 1 ? 8 : (type == 5 ? 4 : 0));
  if (length > rest.size()) return std::nullopt;
  message = rest.substr(length);
  // A group or a fixed-width value is never a field of ours, whatever its number.
  return WireField{type == 0 || type == 2 ? static_cast<int>(*tag / 8) : 0,
                   type == 2 ? std::optional(rest.substr(0, length)) : std::nullopt,
                   type == 0 ? *value : 0};
}

int64_t CountParts(std::string_view bytes, const Descriptor& type, int64_t most) {
  Tally tally{most};
  Walk(bytes, type, tally);
  return tally.parts + tally.unknown;
}

absl::Status TooManyUnknownFields() {
  return FieldError("request", reasons::kLimitExceeded,
                    absl::StrCat("its unknown fields exceed the limit of ", kMostUnknownFields));
}

absl::Status ParseRequest(std::string_view bytes, const Limits& limits,
                          google::protobuf::Message& request) {
  Tally tally{4LL * limits.events + limits.plies + 20'000};
  if (bytes.size() > kShortRequest && !Walk(bytes, *request.GetDescriptor(), tally)) {
    if (tally.unknown > kMostUnknownFields) return TooManyUnknownFields();
    return FieldError(tally.path, reasons::kLimitExceeded,
                      absl::StrCat("its parts exceed the limit of ", tally.most,
                                   ", which follows from --max_events and --max_plies"));
  }
  return request.ParseFromString(bytes) ? absl::OkStatus() : NotAMessage();
}

}  // namespace arbiter
