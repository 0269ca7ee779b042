// Gives a reviewed game back as PGN.

#ifndef CORE_REVIEW_REWRITE_H_
#define CORE_REVIEW_REWRITE_H_

#include <optional>
#include <string>

#include "core/review/variations.h"

namespace arbiter {

// What was mended, each with the note to write beside it.
struct Changes {
  bool any() const { return ply > 0 || dropped_plies > 0 || result; }
  // All that the notes say.
  std::string notes() const { return move_note + drop_note + result_note; }

  int ply = 0;          // The written one that `move_note` follows.
  int added_plies = 0;  // Before that one.
  std::string move_note;
  int dropped_plies = 0;  // At the end.
  std::string drop_note;
  std::optional<PgnResult> result;
  std::string result_note;
};

// In export format, with every tag, comment, NAG, variation and move number. The main line must be
// legal. Nothing that this writes is given back unless it passes `KeepsEverything`.
std::string Rewrite(const PgnGame& game, const MainLine& main_line, Language language,
                    const Changes& changes);

// `text` as it was written, with one blank line after it. It is made UTF-8, unless its encoding is
// unknown. Empty if it is blank.
std::string CopyOut(std::string_view text);

}  // namespace arbiter

#endif  // CORE_REVIEW_REWRITE_H_
