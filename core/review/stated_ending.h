// How a game says that it ended, in its Termination tag or its last comment.

#ifndef CORE_REVIEW_STATED_ENDING_H_
#define CORE_REVIEW_STATED_ENDING_H_

#include <optional>
#include <string>

#include "core/board/color.h"
#include "core/notation/pgn_reader.h"

namespace arbiter {

struct StatedEnding {
  enum class Kind : uint8_t {
    kNone,  // Nothing is said, or only that it was normal.
    kOther,
    kResignation,
    kAgreement,
    kAdjudication,
    kFlag,
    kIllegalMove,
    kAbandoned,
    kForfeit,
    kMate,
    kStalemate,
    kRepetition,
    kFiftyMoves,
    kMaterial,
    kBothFlags,
    kInfraction,  // Of the rules, perhaps by an illegal move.
  };

  Kind kind = Kind::kNone;
  std::string text;  // As written.
  bool says_won = false;
  bool says_drawn = false;
  std::optional<Color> loser;  // If it names the winner or the loser.
  bool says_late = false;      // In an engine runner's words for a move that came after its flag.
};

// A comment counts only if its last clause is a usual formula and nothing more. A player may go by
// colour or by the name in the tags.
StatedEnding ReadStatedEnding(const PgnGame& game);

}  // namespace arbiter

#endif  // CORE_REVIEW_STATED_ENDING_H_
