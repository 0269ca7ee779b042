// Replies planned for certain moves of the opponent. No ruling names one until it is played.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/game/spine/hearing.h"
#include "core/game/state/plans.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

constexpr int kNodesForPlannedMove = 8;

// The line in SAN, as far as it is legal.
std::vector<std::string> LegalPartOf(const std::vector<std::string>& line, Language language,
                                     Situation position) {
  std::vector<std::string> sans;
  for (const std::string& text : line) {
    const std::optional<Attempt> attempt = ReadMove(position, text, language);
    const std::optional<Move> move = attempt ? Resolve(position, *attempt) : std::nullopt;
    if (!move) break;
    sans.push_back(ToSan(position, *move));
    position.Play(*move);
  }
  return sans;
}

// Whether the two part at a reply, and not at a move of the opponent's.
bool Disagree(const std::vector<std::string>& one, const std::vector<std::string>& other) {
  const auto [here, there] = std::ranges::mismatch(one, other);
  return here != one.end() && there != other.end() && (here - one.begin()) % 2 == 1;
}

}  // namespace

Ruling Hear(Hearing& hearing, const event::MakePlan& action) {
  if (hearing.has_the_move())
    return hearing.Refuse(RulingCode::kTooLate, articles::kCustom, words::kPlanOnOwnTurn);
  if (PlannedAfter(hearing.state, hearing.player(), hearing.received))
    return hearing.Refuse(RulingCode::kTooLate, articles::kCustom,
                          words::kReplacedAlready(Name(hearing.player())));
  Plan plan{hearing.player()};
  for (const std::vector<std::string>& sent : action.lines) {
    const int number = static_cast<int>(plan.lines.size()) + 1;
    const auto refuse = [&](Wording&& why) {
      hearing.facts.count = number;
      return hearing.Refuse(RulingCode::kBadPlan, articles::kCustom, std::move(why));
    };
    hearing.oracle.Charge(kNodesForPlannedMove * std::ssize(sent) + number / 4);
    std::vector<std::string> line = LegalPartOf(sent, action.language, hearing.position());
    if (line.size() < sent.size())
      return refuse(words::kIllegalMoveInPlan(line.size() + 1, number));
    line.resize(line.size() / 2 * 2);  // A last move with no reply plans nothing.
    for (int earlier = 1; earlier < number; ++earlier) {
      if (Disagree(plan.lines[earlier - 1], line))
        return refuse(words::kLinesDisagree(earlier, number));
    }
    plan.lines.push_back(std::move(line));
  }
  std::erase_if(plan.lines, [](const auto& line) { return line.empty(); });
  const PhraseOf<1>& sentence = plan.lines.empty() ? words::kPlanCancelled : words::kPlanSet;
  KeepPlan(hearing.state, std::move(plan));
  NotePlanned(hearing.state, hearing.player(), {hearing.received});
  return hearing.Accept(RulingCode::kPlanSet, articles::kCustom, sentence(Name(hearing.player())));
}

}  // namespace arbiter
