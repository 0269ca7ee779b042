#include "service/server/wire_guard.h"

#include "absl/strings/str_cat.h"
#include "core/base/varint.h"
#include "service/api/errors.h"

namespace arbiter {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

// Takes each nested message off `allowance`, and returns the top-level field at which that ran out.
// Bytes that make no sense are left for the parser to refuse.
const FieldDescriptor* Walk(std::string_view bytes, const Descriptor& type, int& allowance) {
  while (const std::optional<uint64_t> tag = TakeVarint(bytes)) {
    const uint64_t wire_type = *tag % 8;
    uint64_t length = wire_type == 1 ? 8 : (wire_type == 5 ? 4 : 0);
    if (wire_type == 0) TakeVarint(bytes);
    if (wire_type == 2) length = TakeVarint(bytes).value_or(0);
    if (length > bytes.size()) break;
    const FieldDescriptor* field =
        wire_type == 2 ? type.FindFieldByNumber(static_cast<int>(*tag / 8)) : nullptr;
    if (field != nullptr && (field->message_type() != nullptr || length < 2)) {
      if (--allowance < 0) return field;
      if (field->message_type() != nullptr &&
          Walk(bytes.substr(0, length), *field->message_type(), allowance) != nullptr)
        return field;
    }
    bytes.remove_prefix(length);
  }
  return nullptr;
}

}  // namespace

absl::Status CheckWireSize(std::string_view bytes, const Descriptor& type, int most_messages) {
  int allowance = most_messages;
  const FieldDescriptor* field =
      std::ssize(bytes) / 2 <= most_messages ? nullptr : Walk(bytes, type, allowance);
  if (field == nullptr) return absl::OkStatus();
  return FieldError(field->name(), reasons::kLimitExceeded,
                    absl::StrCat("its parts exceed the limit of ", most_messages,
                                 ", which follows from --max_batch_items and --max_events"));
}

}  // namespace arbiter
