// Reads a move however people write it: SAN, UCI, long algebraic, figurines, other languages.

#ifndef CORE_NOTATION_MOVE_READER_H_
#define CORE_NOTATION_MOVE_READER_H_

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "core/board/attempt.h"
#include "core/board/position.h"
#include "core/notation/language.h"

namespace arbiter {

// What `text` attempts, or nothing if it is not a move at all. Capture, check and annotation marks
// are ignored, right or wrong. `position` only decides whether a "b" is a pawn or a bishop.
// English text in ASCII is read without allocating.
std::optional<Attempt> ReadMove(const Position& position, std::string_view text,
                                Language language = {});

// Whether `text` is a move whatever the language: UCI, castling, figurines, a pawn's plain move.
bool NeedsNoLanguage(std::string_view text);

// The error for text that `ReadMove` could not read.
absl::Status NotAMoveError(std::string_view text);

}  // namespace arbiter

#endif  // CORE_NOTATION_MOVE_READER_H_
