// Reads a move however people write it: SAN, UCI, long algebraic, numeric, figurines, other
// languages.

#ifndef CORE_NOTATION_MOVE_READER_H_
#define CORE_NOTATION_MOVE_READER_H_

#include <optional>
#include <string>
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

// A move in ICCF's numeric notation as UCI: "5254" is e2e4, and "17181" is a7a8q.
std::optional<std::string> NumericToUci(std::string_view text);

// Whether a character that may be written on to a move says what the writer thinks of it, as "!"
// and "±" do.
bool IsOpinion(char32_t character);

// The error for text that `ReadMove` could not read.
absl::Status NotAMoveError(std::string_view text);

}  // namespace arbiter

#endif  // CORE_NOTATION_MOVE_READER_H_
