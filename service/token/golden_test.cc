#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "absl/strings/escaping.h"
#include "gtest/gtest.h"
#include "service/token/frozen/format_2.h"
#include "service/token/token.h"

namespace arbiter {
namespace {

// The unsigned tokens among the samples, each of which has a line to itself.
std::vector<std::string> GoldenTokens() {
  constexpr std::string_view kField = R"("state": ")";
  std::vector<std::string> tokens;
  for (const auto& entry : std::filesystem::directory_iterator("tests/golden")) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (line.find(kField) == std::string::npos) continue;
      line.erase(0, line.find(kField) + kField.size());
      std::string token;
      if (absl::Base64Unescape(line.substr(0, line.find('"')), &token) && token[1] == 0)
        tokens.push_back(token);
    }
  }
  return tokens;
}

// So an earlier release can read whatever it could have written.
TEST(GoldenTest, AStoredGameIsWrittenAgainByteForByte) {
  ASSERT_GE(GoldenTokens().size(), 60U);
  for (const std::string& token : GoldenTokens())
    EXPECT_EQ(SealToken(OpenToken(token, {}).value(), {}), token);
}

TEST(GoldenTest, EveryRecordOfFormatTwoHasASample) {
  std::set<int> tags;
  for (const std::string& token : GoldenTokens()) {
    for (int tag = 1; tag <= kLastTag; ++tag) {
      if (Needs(OpenToken(token, {}).value(), static_cast<Tag>(tag))) tags.insert(tag);
    }
  }
  EXPECT_EQ(tags.size(), kLastTag);
}

TEST(GoldenTest, SoHasEveryLaterFact) {
  const std::vector<std::string> tokens = GoldenTokens();
  const auto expect_sample = [&tokens](std::string_view name, const auto&... /*value*/) {
    EXPECT_TRUE(std::ranges::any_of(tokens, [name](const std::string& token) {
      return token.find(name) != std::string::npos;
    })) << name;
  };
  const GameState state;
  internal::ForEachLaterFact(state, expect_sample);
}

}  // namespace
}  // namespace arbiter
