// A game told one event at a time, so that tests read as an arbiter's report.

#ifndef TESTS_SUPPORT_SCENARIO_H_
#define TESTS_SUPPORT_SCENARIO_H_

#include <string>
#include <utility>

#include "absl/strings/str_split.h"
#include "core/clock/time_control_text.h"
#include "core/game/game.h"
#include "core/notation/fen.h"
#include "gmock/gmock.h"
#include "tests/support/support.h"

namespace arbiter {

inline constexpr Color kWhite = Color::kWhite;
inline constexpr Color kBlack = Color::kBlack;
inline constexpr const char* kOnline[] = {"online", "lichess"};
inline constexpr const char* kOverTheBoard[] = {"club", "fide", "uschess"};
inline constexpr const char* kAllRulesets[] = {"online", "club", "fide", "uschess", "lichess"};

inline GameOptions Options(std::string_view ruleset, std::string_view control = "90+0",
                           std::string_view fen = "") {
  return {.rules = FindRuleset(ruleset).value(),
          .time_control = TimeControl::ForBoth(ParseShorthand(control).value()),
          .position = Fen(fen)};
}

class Scenario {
 public:
  explicit Scenario(const GameOptions& options)
      : game_(Game::Start(options, oracle_)),
        trace_(__FILE__, __LINE__, NamedRulesets()[options.rules.base].name) {}
  explicit Scenario(std::string_view ruleset, std::string_view control = "90+0",
                    std::string_view fen = "")
      : Scenario(Options(ruleset, control, fen)) {}

  Ruling By(std::optional<Color> player, Action action) {
    return game_.Apply({now_, player, std::move(action)}, oracle_).value();
  }
  Ruling White(Action action) { return By(kWhite, std::move(action)); }
  Ruling Black(Action action) { return By(kBlack, std::move(action)); }
  Ruling Arbiter(Action action) { return By(std::nullopt, std::move(action)); }
  Ruling Spectator(Action action) {
    return game_.Apply({now_, std::nullopt, std::move(action), true}, oracle_).value();
  }

  // The sides in turn make these moves, legal or not, and press.
  void Play(std::string_view moves) {
    for (const std::string_view text : absl::StrSplit(moves, ' ', absl::SkipEmpty())) {
      const Color mover = state().position().side_to_move();
      EXPECT_NE(By(mover, event::MakeMove{std::string(text)}).decision, Decision::kRefused) << text;
      if (state().unpressed) By(mover, event::PressClock());
    }
  }
  void Wait(double seconds) { now_ += absl::Seconds(seconds); }

  const GameState& state() const { return game_.state(); }
  Result result() const { return state().outcome.result; }
  Termination termination() const { return state().outcome.termination; }
  int plies() const { return state().history.plies(); }
  std::string fen() const { return ToFen(state().position()); }
  double seconds(Color color) const {
    return absl::ToDoubleSeconds(state().clock->remaining(color));
  }
  std::optional<Color> running() const {
    return state().clock->running() ? std::optional(state().clock->turn()) : std::nullopt;
  }

 private:
  MateOracle oracle_;
  Game game_;
  absl::Time now_;
  testing::ScopedTrace trace_;
};

inline event::MakeMove Moves(std::string text) { return {std::move(text)}; }
inline event::Touch Touches(std::string_view square) { return {Square::Parse(square).value()}; }

inline void PrintTo(const Ruling& ruling, std::ostream* out) {
  *out << static_cast<int>(ruling.decision) << " " << ruling.article << ": " << ruling.message;
}
inline auto Is(Decision decision, std::string_view article) {
  return testing::AllOf(
      testing::Field(&Ruling::decision, decision),
      testing::Field(&Ruling::article, testing::StartsWith(std::string(article))));
}
inline auto Accepted(std::string_view article = "") { return Is(Decision::kAccepted, article); }
inline auto Refused(std::string_view article = "") { return Is(Decision::kRefused, article); }
inline auto Irregular(std::string_view article = "") { return Is(Decision::kIrregular, article); }
inline auto Referred(std::string_view article = "") { return Is(Decision::kReferred, article); }

}  // namespace arbiter

#endif  // TESTS_SUPPORT_SCENARIO_H_
