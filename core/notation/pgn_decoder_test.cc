#include "core/notation/pgn_decoder.h"

#include "gtest/gtest.h"

namespace arbiter {
namespace {

std::string Utf16(std::u16string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big ? unit >> 8 : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8);
  }
  return bytes;
}

std::string Decoded(std::string_view bytes, size_t chunk) {
  PgnDecoder decoder;
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += chunk) decoder.Append(bytes.substr(at, chunk), text);
  decoder.Finish(text);
  return text;
}

TEST(PgnDecoderTest, Utf16IsReadAlikeHoweverItIsSplit) {
  for (const bool big : {false, true}) {
    for (const std::u16string mark : {u"", u"\uFEFF"}) {
      for (size_t chunk = 1; chunk < 40; ++chunk) {
        EXPECT_EQ(Decoded(Utf16(mark + u"1. ♘f3\r\n{🨀é}\r*", big), chunk), "1. ♘f3\n{🨀é}\n*");
        EXPECT_EQ(Decoded(Utf16(mark + u"1. \xD83Ez \xDE00z \xD83E🨀", big), chunk),
                  "1. z \uFFFDz 🨀");
      }
    }
  }
}

}  // namespace
}  // namespace arbiter
