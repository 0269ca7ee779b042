#ifndef CORE_GAME_STATE_RULING_H_
#define CORE_GAME_STATE_RULING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "core/board/violation.h"
#include "core/rules/outcome.h"
#include "core/variants/situation.h"
#include "core/wording/wording.h"

namespace arbiter {

enum class Decision : uint8_t {
  kAccepted = 1,
  kRefused,    // Nothing changed but the time and what the message names.
  kIrregular,  // It happened and stays on the board, but breaks the rules.
  kReferred,   // It is for the arbiter to decide.
};

// Which ruling it is, whatever its words. The catalogue lists them, and the API describes each.
enum class RulingCode : uint8_t {
#define ARBITER_RULING_CODE(name, api_name) name,
#include "core/wording/catalogue.inc"
};

// What a ruling's message says, for those who word it themselves.
struct RulingFacts {
  std::optional<Color> player;  // Whom it is about: the offender if any, or else the sender.
  std::optional<Color> clock;   // Whose time it changed.
  absl::Duration time;          // By how much; negative if time was taken.
  std::optional<int> count;     // Of such offences, or of the moves or plies that a rule names.
  std::optional<Square> square;
  SquareSet squares;
  std::optional<Result> result;
  std::string text;  // A move as it was sent.
  // Of a move that came after its flag.
  std::optional<absl::Duration> late_by;
  absl::Duration lag;
};

struct Ruling {
  Decision decision = Decision::kAccepted;
  std::string article;
  std::string message;
  // Set along with `move` or `violation`: the position they refer to.
  std::optional<Situation> position;
  std::optional<Move> move;
  std::optional<Violation> violation;
  RulingCode code = RulingCode::kTimePasses;
  RulingFacts facts;
  std::optional<Move> reply;  // Played after `move` in the same event: a premove, or on a board.
  Wording wording;            // What `message` is the English of.
  std::string san;            // Of `move`, if it has been worked out.
  bool ended_game = false;    // Or changed its result.
  std::vector<Move> further_replies;  // After `reply`.
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_RULING_H_
