// Forsyth-Edwards Notation, with the X-FEN and Shredder castling fields. The readers take any
// bytes, and fail with `INVALID_ARGUMENT` and the cause. What is written reads back the same.

#ifndef CORE_NOTATION_FEN_H_
#define CORE_NOTATION_FEN_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/board/position.h"

namespace arbiter {

// Reads a FEN or an EPD line. Only the placement and the side to move are required. A castling
// right or en passant square that the board contradicts is dropped, with a sentence in `notes`,
// which also say if no game could reach the position.
absl::StatusOr<Position> ParseFen(std::string_view text, Variant variant = Variant::kStandard,
                                  std::vector<std::string>* notes = nullptr);

// The same fields, with nothing checked against the board.
absl::StatusOr<Setup> ParseSetup(std::string_view text, Variant variant);

enum class CastlingStyle : uint8_t {
  kXFen,      // KQkq, and a file letter only for a rook that is not the outermost.
  kShredder,  // Always file letters.
};

// All six fields.
std::string ToFen(const Setup& setup, CastlingStyle style = CastlingStyle::kXFen);
inline std::string ToFen(const Position& position, CastlingStyle style = CastlingStyle::kXFen) {
  return ToFen(position.setup(), style);
}

}  // namespace arbiter

#endif  // CORE_NOTATION_FEN_H_
