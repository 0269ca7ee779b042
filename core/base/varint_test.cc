#include "core/base/varint.h"

#include "gtest/gtest.h"

namespace arbiter {
namespace {

std::string ByteByByte(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

TEST(VarintTest, EveryWidthIsWrittenAndReadWhateverFollows) {
  for (const uint64_t pattern :
       {~uint64_t{0}, uint64_t{1} << 63, uint64_t{0x9E37'79B9'7F4A'7C15}}) {
    for (int shift = 0; shift < 64; ++shift) {
      const uint64_t value = pattern >> shift;
      std::string bytes;
      AppendVarint(value, bytes);
      ASSERT_EQ(bytes, ByteByByte(value));
      std::string_view cut = std::string_view(bytes).substr(0, bytes.size() - 1);
      EXPECT_EQ(TakeVarint(cut), std::nullopt);
      for (const std::string& tail : {std::string(), std::string(9, '\xFF'), std::string(9, 1)}) {
        const std::string whole = bytes + tail;
        std::string_view rest = whole;
        EXPECT_EQ(TakeVarint(rest), value);
        EXPECT_EQ(rest, tail);
      }
    }
  }
}

}  // namespace
}  // namespace arbiter
