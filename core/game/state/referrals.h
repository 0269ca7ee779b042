// What the rules leave to a person. Arbiter names the question and waits for the answer.

#ifndef CORE_GAME_STATE_REFERRALS_H_
#define CORE_GAME_STATE_REFERRALS_H_

#include <optional>
#include <string_view>
#include <vector>

#include "core/game/state/state.h"
#include "core/wording/wording.h"

namespace arbiter {

enum class Question : uint8_t {
  kUnplayablePosition = 1,
  kIrregularEnding,
  kQuickplayClaim,
  kQuickplayWatch,
  kQuickplayFlag,
  kSetupComplaint,
  kIncrementRequest,
};

struct Referral {
  Question question;
  Article article;
  std::string_view message;
  std::vector<Answer> answers;  // Each will be accepted.
  bool blocks_play = true;
  std::optional<Irregularity> breach;     // The one that an answer rules on.
  const PhraseOf<0>* sentence = nullptr;  // What `message` is the English of.
};

// The most pressing question, if there is any.
std::optional<Referral> PendingReferral(const GameState& state);

}  // namespace arbiter

#endif  // CORE_GAME_STATE_REFERRALS_H_
