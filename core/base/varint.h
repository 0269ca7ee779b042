#ifndef CORE_BASE_VARINT_H_
#define CORE_BASE_VARINT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

inline constexpr size_t kLongestVarint = 10;

// Seven bits to a byte, lowest first; the top bit says that more follow. Returns the end.
inline char* WriteVarint(uint64_t value, char* out) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

inline void AppendVarint(uint64_t value, std::string& out) {
  char bytes[kLongestVarint];
  out.append(bytes, WriteVarint(value, bytes) - bytes);
}

inline std::optional<uint64_t> TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= static_cast<uint64_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

}  // namespace arbiter

#endif  // CORE_BASE_VARINT_H_
