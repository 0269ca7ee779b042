#ifndef CORE_WINNABILITY_OUTLINE_MATE_H_
#define CORE_WINNABILITY_OUTLINE_MATE_H_

#include "core/winnability/outline.h"

namespace arbiter {

// False only if the side to move is mated in none of the positions that `outline` stands for.
// A loose piece's check is considered only if `loose_check`.
bool MightBeMate(const Outline& outline, bool loose_check);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_OUTLINE_MATE_H_
