#ifndef CORE_BASE_VARINT_H_
#define CORE_BASE_VARINT_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

inline constexpr size_t kLongestVarint = 10;

// Seven bits to a byte, lowest first; the top bit says that more follow. Up to eight bytes are
// worked on as one word, as a loop's length would be mispredicted nearly every time.
static_assert(std::endian::native == std::endian::little);
inline constexpr uint64_t kTopBits = 0x8080'8080'8080'8080;

// Returns the end. There must be room for `kLongestVarint` bytes, any of which it may change.
inline char* WriteVarint(uint64_t value, char* out) {
  if (value < 0x80) {
    *out = static_cast<char>(value);
    return out + 1;
  }
  uint64_t word = (value & 0xFFF'FFFF) | (value << 4 & 0x0FFF'FFFF'0000'0000);
  word = (word & 0x0000'3FFF'0000'3FFF) | (word << 2 & 0x3FFF'0000'3FFF'0000);
  word = (word & 0x007F'007F'007F'007F) | (word << 1 & 0x7F00'7F00'7F00'7F00);
  const int size = (static_cast<int>(std::bit_width(value)) + 6) / 7;
  word |= kTopBits >> 8 * std::max(9 - size, 0);
  std::memcpy(out, &word, sizeof(word));
  out[8] = static_cast<char>(value >> 56);
  out[9] = 1;
  return out + size;
}

inline void AppendVarint(uint64_t value, std::string& out) {
  char bytes[kLongestVarint];
  out.append(bytes, WriteVarint(value, bytes) - bytes);
}

inline std::optional<uint64_t> TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  int shift = 0;
  if (bytes.size() >= sizeof(value)) {
    std::memcpy(&value, bytes.data(), sizeof(value));
    const uint64_t ends = ~value & kTopBits;
    value &= (ends ^ (ends - 1)) & ~kTopBits;
    value = (value & 0x007F'007F'007F'007F) | (value >> 1 & 0x3F80'3F80'3F80'3F80);
    value = (value & 0x0000'3FFF'0000'3FFF) | (value >> 2 & 0x0FFF'C000'0FFF'C000);
    value = (value & 0xFFF'FFFF) | (value >> 4 & 0x00FF'FFFF'F000'0000);
    bytes.remove_prefix((std::countr_zero(ends) + 1) / 8);
    if (ends != 0) return value;
    shift = 56;
  }
  for (; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= static_cast<uint64_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

}  // namespace arbiter

#endif  // CORE_BASE_VARINT_H_
