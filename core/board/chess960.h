// The starting positions of Chess960, by their usual numbers.

#ifndef CORE_BOARD_CHESS960_H_
#define CORE_BOARD_CHESS960_H_

#include "core/board/position.h"

namespace arbiter {

inline constexpr int kChess960Positions = 960;

// `number` must be from 0 to 959. 518 is the standard array.
Position Chess960Start(int number);

}  // namespace arbiter

#endif  // CORE_BOARD_CHESS960_H_
