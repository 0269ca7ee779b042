#include "service/token/facts.h"

#include "gtest/gtest.h"
#include "service/token/later_rules.h"

namespace arbiter {
namespace {

struct Entry {
  friend bool operator==(const Entry&, const Entry&) = default;
  static auto Members(auto& self) { return std::tie(self.player, self.text); }

  Color player = Color::kWhite;
  std::string text;
};

// One member of each kind that can be stored.
struct Sample {
  friend bool operator==(const Sample&, const Sample&) = default;

  bool flag = false;
  ByColor<int32_t> counts;
  std::optional<absl::Time> since;
  absl::Duration gain;
  std::vector<Entry> entries;
};

void VisitSample(auto& sample, auto& visit) {
  visit("flag", sample.flag);
  visit("counts", sample.counts);
  visit("since", sample.since);
  visit("gain", sample.gain);
  visit("entries", sample.entries);
}

std::string Written(const Sample& sample) {
  FactWriter writer;
  VisitSample(sample, writer);
  return writer.Finish();
}

std::string OneFact(std::string_view name, std::initializer_list<int64_t> numbers) {
  token::Later later;
  token::Fact* fact = later.add_facts();
  fact->set_name(name);
  fact->mutable_numbers()->Add(numbers.begin(), numbers.end());
  return later.SerializeAsString();
}

TEST(FactsTest, UsualValuesTakeNoBytes) { EXPECT_EQ(Written({}), ""); }

TEST(FactsTest, EveryKindOfValueComesBack) {
  const Sample sample{true,
                      {{-3, 7}},
                      absl::FromUnixNanos(-1'500'000'001),
                      absl::Milliseconds(-250),
                      {{Color::kBlack, "e5\xFF"}, {}}};
  Sample read;
  FactReader reader(Written(sample));
  VisitSample(read, reader);
  EXPECT_TRUE(reader.ok() && !reader.is_newer());
  EXPECT_EQ(read, sample);
}

TEST(FactsTest, OneMemberOfAListsItemsComesBack) {
  const std::vector<Entry> entries = {{}, {.text = "a"}, {}, {.text = "b"}};
  FactWriter writer;
  writer("texts", entries, &Entry::text);
  for (const size_t size : {4, 3}) {
    std::vector<Entry> read(size);
    FactReader reader(writer.Finish());
    reader("texts", read, &Entry::text);
    EXPECT_EQ(reader.ok(), size == 4) << "an item that is not there";
    EXPECT_EQ(read == entries, size == 4);
  }
}

TEST(FactsTest, AValueThatDoesNotFitItsMemberIsRefused) {
  for (const std::string& bytes :
       {OneFact("flag", {2}), OneFact("flag", {1, 1}), OneFact("counts", {1}),
        OneFact("counts", {1, int64_t{1} << 31}), OneFact("gain", {0, -1}),
        OneFact("entries", {1'000'000}), OneFact("entries", {1, 0}), std::string("\x0A\x05")}) {
    Sample read;
    FactReader reader(bytes);
    VisitSample(read, reader);
    EXPECT_FALSE(reader.ok()) << testing::PrintToString(bytes);
  }
}

TEST(FactsTest, AnUnknownNameValueOrFieldIsNewer) {
  for (const std::string& bytes :
       {OneFact("plans", {1}), OneFact("player", {2}), std::string("\x10\x01")}) {
    Color player = Color::kWhite;
    FactReader reader(bytes);
    reader("player", player);
    EXPECT_TRUE(reader.ok() && reader.is_newer()) << testing::PrintToString(bytes);
  }
}

// The fields of formats 1 and 2 stand in for those to come.
TEST(FactsTest, ARulesetsFieldOfAnyTypeComesBack) {
  for (const NamedRuleset& named : NamedRulesets()) {
    Ruleset rules = named.rules;
    rules.draw_odds = Color::kBlack;
    rules.conduct_penalties[3] = Penalty::kAddTime;
    FactWriter writer;
    ForEachLaterRule(std::as_const(rules), writer, /*first=*/0);
    Ruleset read = UsualRules(rules.base);
    FactReader reader(writer.Finish());
    ForEachLaterRule(read, reader, /*first=*/0);
    EXPECT_TRUE(reader.ok() && !reader.is_newer());
    EXPECT_EQ(read, rules) << named.name;
  }
}

TEST(FactsTest, MoreRowsThanTheReaderHasMeanANewerToken) {
  Ruleset rules;
  FactReader reader(OneFact("rows_as_named", {1000}));
  ForEachLaterRule(rules, reader);
  EXPECT_TRUE(reader.ok() && reader.is_newer());
}

TEST(FactsTest, TheFieldsOfFormatTwoComeFirst) {
  std::vector<std::string_view> names;
  ForEachRule([&names](std::string_view name, auto /*field*/) { names.push_back(name); });
  EXPECT_EQ(names.at(kRulesInFormat2 - 1), "forfeit_needs_mating_chances");
}

}  // namespace
}  // namespace arbiter
