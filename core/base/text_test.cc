#include "core/base/text.h"

#include "gtest/gtest.h"

namespace arbiter {
namespace {

TEST(TextTest, ABadByteIsWindows1252AndItsNeighboursStayUtf8) {
  EXPECT_EQ(Printable("R\xE9ti, Ljubojević \x96 \x80"), "Réti, Ljubojević – €");
  EXPECT_EQ(Printable("\x81"), "\uFFFD") << "Windows-1252 has no such character";
  EXPECT_EQ(Printable("\xC0\xAF"), "À¯") << "too long a form";
  EXPECT_EQ(Printable("\xED\xA0\xBD"), "í\u00A0½") << "a surrogate";
  EXPECT_EQ(Printable("\xE2\x99"), "â™") << "cut short";
}

TEST(TextTest, ACharacterIsReadWholeWhereverItStands) {
  for (int before = 0; before < 200; ++before) {
    const std::string text = std::string(before, 'x') + "🨀é♔";
    EXPECT_EQ(Printable(text), text);
  }
}

TEST(TextTest, AQuotationIsCutByCharacters) {
  std::string forty;
  for (int i = 0; i < 40; ++i) forty += "🨀";
  EXPECT_EQ(Quoted(forty), "\"" + forty + "\"");
  EXPECT_EQ(Quoted(forty + "🨀"), "\"" + forty + "...\"");
  EXPECT_EQ(Quoted("a\x1B\n"), "\"a\uFFFD \"");
}

TEST(TextTest, CyrillicBytesAreNoLatinWord) {
  EXPECT_TRUE(HasWordInUnknownEncoding("{ \xD5\xEE\xF0\xEE\xF8\xE8\xE9 }"));
  EXPECT_TRUE(HasWordInUnknownEncoding("\xF5\xEE\xE4"));
  EXPECT_FALSE(HasWordInUnknownEncoding("cr\xE9\xE9\xE9s par R\xE9ti"));
  EXPECT_FALSE(HasWordInUnknownEncoding("Хороший"));
}

}  // namespace
}  // namespace arbiter
