// Requests as bytes. Parsing can turn two bytes into two hundred, so they are sized up first.

#ifndef SERVICE_API_WIRE_H_
#define SERVICE_API_WIRE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "service/api/call.h"

namespace arbiter {

struct WireField {
  int number = 0;
  std::optional<std::string_view> bytes;  // If it has a length.
  uint64_t value = 0;                     // If it is a varint.
};

// Takes the next field off `message`; nothing if what comes next is none. A group's ends count as
// fields.
std::optional<WireField> TakeWireField(std::string_view& message);

// Roughly how many small objects parsing `bytes` would make. It stops counting past `most`.
int64_t CountParts(std::string_view bytes, const google::protobuf::Descriptor& type, int64_t most);

// Parses `bytes`, unless it has far more parts than any request within `limits`.
absl::Status ParseRequest(std::string_view bytes, const Limits& limits,
                          google::protobuf::Message& request);

inline constexpr int kMostUnknownFields = 10'000;
absl::Status TooManyUnknownFields();

}  // namespace arbiter

#endif  // SERVICE_API_WIRE_H_
