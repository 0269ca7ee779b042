// The one door by which a move gets onto the board, legal or not (FIDE 3, 4.7, 6.2).

#ifndef CORE_GAME_SPINE_DOOR_H_
#define CORE_GAME_SPINE_DOOR_H_

#include <optional>
#include <string_view>

#include "core/game/spine/hearing.h"

namespace arbiter {

// A move, however it came: sent, premoved, planned, declared with a claim, or seen on a board. It
// is made at the time of the hearing.
struct Proposal {
  Color player = Color::kWhite;
  std::string_view text;
  Language language;
  MoveNotation notation = MoveNotation::kAny;  // In any other, the text is no move.
  std::optional<int> ply;                      // The ply it is meant to be, counting from 1.
  absl::Duration lag;                          // Forgiven, as far as the time control allows.
  absl::Duration cost;                         // Charged if it is legal, though no time passed.
  // What the real clock shows once the move is completed. It prevails, and stands for the press.
  std::optional<absl::Duration> reading;
  std::string_view comment;
  std::optional<EngineScore> score;
  bool two_hands = false;
  bool completed = false;    // No press need follow.
  bool premoved = false;     // It was chosen blind, so if it is illegal it is dropped at no cost.
  bool claims_draw = false;  // Rightly, so it is made even while the clocks are stopped.
};

// Judges the move against the clock, then against the board, and makes it if it may be made. Online
// that also presses the clock. In a finished game it is refused.
Ruling JudgeMove(Hearing& hearing, const Proposal& proposal);

// The first half of that, for a procedure that has more to do in between: the refusal, if the move
// comes after the end of the game, or too late to prevent it.
std::optional<Ruling> JudgeArrival(Hearing& hearing, const Proposal& proposal);

// Whether it is the move that the clock waits for.
bool IsAwaited(const Hearing& hearing, const Proposal& proposal);

}  // namespace arbiter

#endif  // CORE_GAME_SPINE_DOOR_H_
