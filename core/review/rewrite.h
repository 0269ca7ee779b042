// Gives a reviewed game back as PGN.

#ifndef CORE_REVIEW_REWRITE_H_
#define CORE_REVIEW_REWRITE_H_

#include <optional>
#include <string>

#include "core/review/variations.h"

namespace arbiter {

// What was mended, each with the note to write beside it.
struct Changes {
  int ply = 0;  // The written one that `move_note` follows.
  std::string move_note;
  int dropped_plies = 0;  // At the end.
  std::optional<PgnResult> result;
  std::string end_note;
};

// In export format, with every tag, comment, NAG and variation. The main line must be legal.
std::string Rewrite(const PgnGame& game, const MainLine& main_line, Language language,
                    const Changes& changes);

// As it was written, in UTF-8.
std::string CopyOut(const PgnGame& game);

}  // namespace arbiter

#endif  // CORE_REVIEW_REWRITE_H_
