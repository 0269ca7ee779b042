#ifndef CORE_RULES_OUTCOME_H_
#define CORE_RULES_OUTCOME_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/board/color.h"
#include "core/board/move.h"
#include "core/wording/wording.h"

namespace arbiter {

enum class Result : uint8_t {
  kOngoing = 1,
  kWhiteWins,
  kBlackWins,
  kDraw,
  kBothLose,
  kCancelled,
  kHalfToWhite,  // Black lost, and the arbiter gave White half a point (FIDE 12.9.6).
  kHalfToBlack,
};

enum class Termination : uint8_t {
  kNone,
  kCheckmate,
  kStalemate,
  kInsufficientMaterial,
  kDeadPosition,
  kThreefoldRepetition,
  kFivefoldRepetition,
  kFiftyMoves,
  kSeventyFiveMoves,
  kTimeout,
  kBothFlags,
  kResignation,
  kAgreement,
  kIllegalMoves,
  kAborted,
  kAbandoned,
  kAbsence,
  kMisconduct,
  kWrongSetup,
  kQuickplayClaim,
  kIllegalPosition,
  kDeclared,
  kVariantRule,
  kAdjudicated,
};

constexpr Result WinFor(Color color) {
  return color == Color::kWhite ? Result::kWhiteWins : Result::kBlackWins;
}

struct Outcome {
  bool over() const { return result != Result::kOngoing; }
  // What `message` is the English of.
  Wording words() const;
  // A stored outcome has lost its `wording`, and is still the same one.
  friend bool operator==(const Outcome& a, const Outcome& b);

  Result result = Result::kOngoing;
  Termination termination = Termination::kNone;
  std::string article;
  std::string message;
  int32_t ply = 0;           // The last one played; 0 for none.
  bool provisional = false;  // It rests on a search that did not finish.
  // For a win off the board: moves showing that the winner could still have mated.
  std::vector<Move> mate_line;
  Wording wording;  // Empty in one that was stored.
};

Outcome MakeOutcome(Result result, Termination termination, std::string_view article,
                    Wording wording, int ply);

// Turns a draw into a win for the side with draw odds, if there is one. Returns the sentence that
// this adds to the outcome, or nothing.
Wording ApplyDrawOdds(std::optional<Color> odds, Outcome& outcome);

}  // namespace arbiter

#endif  // CORE_RULES_OUTCOME_H_
