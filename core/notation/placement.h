// The first field of a FEN: where the pieces stand.

#ifndef CORE_NOTATION_PLACEMENT_H_
#define CORE_NOTATION_PLACEMENT_H_

#include <string_view>

#include "absl/status/status.h"
#include "core/board/board.h"

namespace arbiter {

// On failure it names the first fault, and `board` is unchanged.
absl::Status ParsePlacement(std::string_view text, Board& board);

// Writes the field and a space, and returns their end. `out` must have room for 72 bytes.
char* WritePlacement(const Board& board, char* out);

}  // namespace arbiter

#endif  // CORE_NOTATION_PLACEMENT_H_
