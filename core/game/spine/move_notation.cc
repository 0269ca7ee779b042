#include "core/game/spine/move_notation.h"

#include <string>

#include "absl/strings/match.h"
#include "core/base/text.h"
#include "core/notation/move_writer.h"

namespace arbiter {

bool IsWrittenIn(MoveNotation notation, std::string_view text, const Situation& position,
                 Move move) {
  if (notation == MoveNotation::kAny || text == ToUci(move, position.variant())) return true;
  if (notation == MoveNotation::kUci) return false;
  const std::string san = ToSan(position, move);
  const std::string_view alphabet = move.is_castling() ? "O-+#!?" : "KQRBNPabcdefgh12345678x@=+#!?";
  return text.front() == san.front() && text.find_first_not_of(alphabet) == kNotFound &&
         absl::StrContains(text, 'x') == absl::StrContains(san, 'x');
}

}  // namespace arbiter
