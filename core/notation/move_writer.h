// Writes moves, which must be legal in the position given. A move's text fits in a string's own
// storage, so nothing is allocated for it.

#ifndef CORE_NOTATION_MOVE_WRITER_H_
#define CORE_NOTATION_MOVE_WRITER_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "core/board/move.h"
#include "core/board/position.h"
#include "core/board/violation.h"

namespace arbiter {

// Castling is "e1g1" in standard chess, and the king taking its rook in Chess960.
std::string ToUci(Move move, Variant variant);

// Standard Algebraic Notation, with "+" or "#".
std::string ToSan(const Position& position, Move move);

// The same with no mark, given the like pieces that could also make the move.
std::string ToUnmarkedSan(const Position& position, Move move, SquareSet rivals);

// The violation's message, followed by the moves an ambiguous attempt could mean.
std::string MessageWithCandidates(const Position& position, const Violation& violation);
// The same, with each of those moves as `write` spells it.
std::string WithChoices(const Violation& violation, absl::FunctionRef<std::string(Move)> write);

// The sentence that those two add, if there are candidates.
Wording Choices(const Violation& violation, absl::FunctionRef<std::string(Move)> write);

}  // namespace arbiter

#endif  // CORE_NOTATION_MOVE_WRITER_H_
