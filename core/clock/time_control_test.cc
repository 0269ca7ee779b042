#include "core/clock/time_control.h"

#include "core/clock/time_control_text.h"
#include "gmock/gmock.h"

namespace arbiter {
namespace {

using testing::HasSubstr;

std::string Shown(const absl::StatusOr<Periods>& periods) {
  if (!periods.ok()) return std::string(periods.status().message());
  const absl::Status valid = Validate(TimeControl::ForBoth(*periods));
  return valid.ok() ? ToPgnTimeControl(*periods) : std::string(valid.message());
}

TEST(TimeControlTest, ReadsShorthand) {
  const std::pair<std::vector<const char*>, const char*> cases[] = {
      {{"5+3", "5|3", "5 + 3", "5min+3s", "5'+3\"", "G/5 inc/3"}, "300+3"},
      {{"½+0", "1/2+0", "0.5+0", "0,5+0", "30s"}, "30"},
      {{"1½+1"}, "90+1"},
      {{"0+1"}, "0+1"},
      {{"G/45;d5", "G45 d5", "g/45,d/5"}, "2700d5"},
      {{"90min+30s", "1h30m + 30 sec/move"}, "5400+30"},
      {{"40/120, SD/30", "40/2h, G/30"}, "40/7200:1800"},
      {{"40/120,20/60"}, "40/7200:20/3600"},
      {{"40/90, SD/30; +30", "40/90+30, 30+30"}, "40/5400+30:1800+30"},
      {{"40/120+0, SD/30+30"}, "40/7200:1800+30"},
      {{"10s/move", "10 seconds per move"}, "1/10"},
      {{"inf", "-"}, "-"}};
  for (const auto& [texts, pgn] : cases) {
    for (const char* text : texts) EXPECT_EQ(Shown(ParseShorthand(text)), pgn) << text;
  }
}

TEST(TimeControlTest, ReadsWords) {
  const std::pair<std::vector<const char*>, const char*> cases[] = {
      {{"15 min/game + 10 sec/move", "15m+10s", "Game in 15 minutes with a 10-second increment",
        "Rapid: 15 minutes for the whole game, plus 10 seconds per move from move 1",
        "15 min + 10 sec increment"},
       "900+10"},
      {{"90 min + 30 sec", "G/90;+30", "90'+30\"", "1 hour 30 minutes plus 30 seconds a move",
        "90 Minuten + 30 Sekunden pro Zug", "90 min, increment: 30 s"},
       "5400+30"},
      {{"90 minutes for the first 40 moves, followed by 30 minutes for the rest of the game, with "
        "an increment of 30 seconds per move starting from move one",
        "90min/40moves+30min/end+30sec increment per move starting from move 1",
        "40 moves in 90 minutes, then 30 minutes to finish, 30 seconds added each move",
        "90 minutes with 30 minutes added after move 40, plus 30 seconds per move",
        "90'/40+30'/end+30\"/move", "90+30/30", "90 min + 30 min + 30 sec"},
       "40/5400+30:1800+30"},
      {{"100'/40+50'/20+15'/end",
        "100 minutes for 40 moves, 50 minutes for the next 20 moves and then 15 minutes"},
       "40/6000:20/3000:900"},
      {{"120 minutes for 40 moves, 60 minutes for 20 moves, then 15 minutes with a 30 second "
        "increment starting from move 61"},
       "40/7200:20/3600:900+30"},
      {{"25 minutes with a 5 second delay"}, "1500d5"},
      {{"1h30+30s", "1h 30 + 30", "90’+30”"}, "5400+30"},
      {{"90/40+30+30", "90/40 + 30/end + 30s", "90/40, 30/SD, +30"}, "40/5400+30:1800+30"},
      {{"120/40, 60/20, 30"}, "40/7200:20/3600:1800"},
      {{"15 min 10 sec/move"}, "900+10"},
      {{"2 hours + 30 minutes", "40/120+30 min"}, "40/7200:1800"},
      {{"40/2, SD/1"}, "40/7200:3600"},
      {{"5 minutes no increment"}, "300"},
      {{"3 days per move"}, "1/259200"},
      {{"ten moves in 50 days"}, "10/4320000"},
      {{"0.1/move"}, "1/0.1"},
      {{"*60"}, "*60"}};
  for (const auto& [texts, pgn] : cases) {
    for (const char* text : texts) EXPECT_EQ(Shown(ParseShorthand(text)), pgn) << text;
  }
  EXPECT_EQ(Shown(ParseShorthand("40/90,30")), "40/5400:1800");
  EXPECT_EQ(Categorize(TimeControl::ForBoth(*ParseShorthand("10/50 days")), CategoryScheme::kFide),
            Category::kCorrespondence);
  const ByColor<Periods> sides = ReadTimeControl("5+0.05; 10+0.1", BareTime::kSeconds)->periods;
  EXPECT_EQ(Shown(sides[Color::kWhite]) + " " + Shown(sides[Color::kBlack]), "5+0.05 10+0.1");
  for (const char* text : {"see the regulations", "90 minutes less 30 seconds", "40 moves",
                           "10 min, 20 min, 30 min", "90 min + 30 sec from move 17"})
    EXPECT_FALSE(ParseShorthand(text).ok()) << text;
}

TEST(TimeControlTest, ReadsPgn) {
  for (const char* text : {"40/5400+30:1800+30", "40/7200", "6+0.02", "2700d5", "-"})
    EXPECT_EQ(Shown(ParsePgnTimeControl(text)), text);
  EXPECT_EQ(Shown(ParsePgnTimeControl("inf")), "-");
  EXPECT_THAT(Shown(ParsePgnTimeControl("?")), HasSubstr("unknown"));
}

TEST(TimeControlTest, RefusesWhatIsUnclearOrOutOfBounds) {
  for (const char* text : {"300+3", "180", "40/7200"})
    EXPECT_THAT(Shown(ParseShorthand(text)),
                testing::AllOf(HasSubstr("minutes or seconds?"), HasSubstr("pgn")));
  for (const char* text : {"5+", "3d", "5 min increment", "5+-3"})
    EXPECT_THAT(Shown(ParseShorthand(text)), HasSubstr("expected the seconds")) << text;
  EXPECT_THAT(Shown(ParseShorthand("-5+3")), HasSubstr("expected a time"));
  EXPECT_THAT(Shown(ParseShorthand("5 3")), HasSubstr("at \"3\""));
  EXPECT_THAT(Shown(ParseShorthand("0+0")), HasSubstr("no time"));
  EXPECT_THAT(Shown(ParseShorthand("400 days")), HasSubstr("limit"));
  EXPECT_THAT(Shown(ParsePgnTimeControl("300:40/60")), HasSubstr("must be the last"));
}

TEST(TimeControlTest, EachSchemeHasItsOwnCategories) {
  const auto category = [](const char* text, CategoryScheme scheme) {
    return Categorize(TimeControl::ForBoth(*ParseShorthand(text)), scheme);
  };
  EXPECT_EQ(category("10+0", CategoryScheme::kFide), Category::kBlitz);
  EXPECT_EQ(category("10+1", CategoryScheme::kFide), Category::kRapid);
  EXPECT_EQ(category("30+30", CategoryScheme::kFide), Category::kClassical);
  EXPECT_EQ(category("60+0", CategoryScheme::kClub), Category::kRapid);
  EXPECT_EQ(category("61+0", CategoryScheme::kClub), Category::kClassical);
  EXPECT_EQ(category("2+1", CategoryScheme::kLichess), Category::kBullet);
  EXPECT_EQ(category("5+5", CategoryScheme::kLichess), Category::kRapid);
  EXPECT_EQ(category("2 days", CategoryScheme::kFide), Category::kCorrespondence);
}

}  // namespace
}  // namespace arbiter
