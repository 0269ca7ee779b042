#include "core/review/safeguard.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

constexpr std::string_view kAnnotated =
    "[White \"Ann\"]\n[Result \"1-0\"]\n\n"
    "1. e4! {best} e5 (1... c5 $14 2. Nf3) 2. Nf3 +- Nc6 3. Bb5 1-0\n\n";

bool Keeps(std::string_view input, std::string_view output, const Changes& changes = {}) {
  PgnReader reader;
  reader.KeepTokens();
  reader.Open({input});
  return KeepsEverything(*reader.Next(), Language(), changes, output);
}

std::string With(std::string_view part, std::string_view instead) {
  return absl::StrReplaceAll(kAnnotated, {{part, instead}});
}

TEST(SafeguardTest, AMoveOrAMarkMayBeSpeltOtherwise) {
  EXPECT_TRUE(Keeps(kAnnotated, kAnnotated));
  EXPECT_TRUE(Keeps(kAnnotated, With("e4!", "e4 $1")));
  for (const char* spelling : {"f1b5", "Bf1-b5", "6125", "♗b5"})
    EXPECT_TRUE(Keeps(With("Bb5", spelling), kAnnotated)) << spelling;
}

TEST(SafeguardTest, NothingOfTheInputMayBeLostOrChanged) {
  const std::pair<const char*, const char*> losses[] = {
      {"[White \"Ann\"]\n", ""}, {"Ann", "An"},      {"!", ""},        {"{best}", ""},
      {"best", "good"},          {"$14", ""},        {"+-", ""},       {"c5", "c6"},
      {" 2. Nf3)", ")"},         {"Bb5", "Bc4"},     {" 3. Bb5", ""},  {"3.", "4."},
      {"Bb5 1-0", "Bb5 *"},      {"\"1-0", "\"0-1"}, {"Bb5", "Bb5 a6"}};
  for (const auto& [part, instead] : losses)
    EXPECT_FALSE(Keeps(kAnnotated, With(part, instead))) << part;
}

TEST(SafeguardTest, WhatTheReaderPassedOverCountsToo) {
  const std::pair<const char*, const char*> extras[] = {
      {"Bb5", "Bb5 10"}, {"Bb5", "Bb5+"},     {"Bb5", "B+b5"},      {"Bb5", "±Bb5"},
      {"Bb5", "Bb5 $"},  {"Bb5", "Bb5 \x1a"}, {"]\n[", "]\n[]\n["}, {"5 1-0", "5 1-0 ff"}};
  for (const auto& [part, instead] : extras)
    EXPECT_FALSE(Keeps(With(part, instead), kAnnotated)) << instead;
}

TEST(SafeguardTest, AChangeMustBeQuotedInANoteThatIsThere) {
  const std::string slipped = With("Bb5", "Bb6");
  const Changes changes{.ply = 5, .move_note = "\"Bb6\" should be Bb5."};
  EXPECT_TRUE(Keeps(slipped, With("Bb5", absl::StrCat("Bb5 {", changes.move_note, "}")), changes));
  EXPECT_FALSE(Keeps(slipped, kAnnotated, changes));
  EXPECT_FALSE(Keeps(slipped, With("Bb5", "Bb5 {Mended.}"), {.ply = 5, .move_note = "Mended."}));
}

}  // namespace
}  // namespace arbiter
