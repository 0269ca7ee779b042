// Review lives in core/review. Programs may include it by this name too.

#ifndef CORE_GAME_REVIEW_H_
#define CORE_GAME_REVIEW_H_

#include "core/review/review.h"  // IWYU pragma: export

#endif  // CORE_GAME_REVIEW_H_
