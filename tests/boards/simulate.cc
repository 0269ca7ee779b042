// The simulated board, for programs in other languages. SETTING is one of those below.
//   simulate frames SETTING SEED <PGN    each game's frames, as a placement and seconds
//   simulate rates SETTING SEED <PGN     how many games the referee followed, as JSON

#include <iostream>
#include <map>
#include <sstream>

#include "absl/strings/str_format.h"
#include "core/notation/placement.h"
#include "tests/boards/trial.h"

namespace arbiter {
namespace {

struct Setting {
  Habits habits;
  bool assume = false;
};

void PrintFrames(const PlayedGame& game, const Habits& habits, uint32_t seed) {
  for (const Frame& frame : PlayOnBoard(game, habits, seed)) {
    char text[72];
    absl::PrintF("%s%g\n", std::string_view(text, WritePlacement(frame.placement, text)),
                 absl::ToDoubleSeconds(frame.time));
  }
  absl::PrintF("\n");
}

void PrintRates(const Rates& rates) {
  absl::PrintF(R"({"games": %d, "exact": %d, "marked": %d, "says_so": %d, )"
               R"("wrong_in_silence": %d, "short_in_silence": %d})"
               "\n",
               rates.games, rates.exact, rates.marked, rates.says_so, rates.wrong_in_silence,
               rates.short_in_silence);
}

int Simulate(std::string_view job, std::string_view name, uint32_t seed) {
  const std::map<std::string_view, Setting> settings = {
      {"slides", {}},
      {"overlaps", {{.overlaps = 0.15}}},
      {"undetected", {{.undetected = 0.02}}},
      {"all", {{.overlaps = 0.15, .undetected = 0.02}}},
      {"early", {{.overlaps = 0.15, .early_replies = 0.1}}},
      {"unseen", {{.undetected = 0.02, .unseen_landings = 0.25}}},
      {"dropouts", {{.dropouts = 0.02}}},
      {"assume", {{.dropouts = 0.02}, true}},
      {"everything", {{.overlaps = 0.15, .undetected = 0.02, .dropouts = 0.02}, true}},
  };
  if (!settings.contains(name)) return 2;
  const auto& [habits, assume] = settings.at(name);
  const std::vector<PlayedGame> games = GamesIn((std::ostringstream() << std::cin.rdbuf()).str());
  if (job == "rates") {
    PrintRates(FollowAll(games, habits, assume, seed));
  } else {
    for (const PlayedGame& game : games) PrintFrames(game, habits, seed++);
  }
  return 0;
}

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
  return argc == 4 ? arbiter::Simulate(argv[1], argv[2], std::stoul(argv[3])) : 2;
}
