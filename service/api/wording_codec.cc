#include "service/api/wording_codec.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/ascii.h"
#include "arbiter/v1/board.pb.h"
#include "core/base/text.h"
#include "core/base/varint.h"
#include "google/protobuf/io/coded_stream.h"

namespace arbiter {
namespace {

constexpr size_t kLongestHead = 1 + kLongestVarint;

char* WriteHead(int number, size_t size, char* out) {
  *out++ = static_cast<char>(number << 3 | 2);
  return WriteVarint(size, out);
}

char* WriteField(int number, std::string_view bytes, char* out) {
  out = WriteHead(number, bytes.size(), out);
  std::memcpy(out, bytes.data(), bytes.size());
  return out + bytes.size();
}

size_t FieldSize(std::string_view bytes) {
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(bytes.size()) + bytes.size();
}

}  // namespace

std::string Serialize(Wording::View wording) {
  constexpr size_t kUsualSize = 64;
  const std::string_view id = wording.id();
  std::string out(kUsualSize + FieldSize(id), '\0');
  size_t used = WriteField(v1::Wording::kIdFieldNumber, id, out.data()) - out.data();
  // An entry of a map is a message, with the key as its field 1 and the value as its field 2.
  const auto add = [&](int map, std::string_view key, std::string_view value) {
    const size_t size = FieldSize(key) + FieldSize(value);
    if (used + kLongestHead + size > out.size()) out.resize(2 * (used + kLongestHead + size));
    char* const entry = WriteHead(map, size, out.data() + used);
    used = WriteField(2, value, WriteField(1, key, entry)) - out.data();
  };
  wording.ForEachArgument(
      [&add](std::string_view name, std::string_view english, Wording::View nested) {
        if (std::ranges::all_of(english, [](char byte) { return absl::ascii_isascii(byte); })) {
          add(v1::Wording::kArgumentsFieldNumber, name, english);
        } else {
          add(v1::Wording::kArgumentsFieldNumber, name, Printable(english));
        }
        if (!nested.empty()) add(v1::Wording::kPhrasesFieldNumber, name, Serialize(nested));
      });
  out.erase(used);
  return out;
}

}  // namespace arbiter
