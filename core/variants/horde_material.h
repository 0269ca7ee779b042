// What the last few pieces of a horde can do. Black must have a king.

#ifndef CORE_VARIANTS_HORDE_MATERIAL_H_
#define CORE_VARIANTS_HORDE_MATERIAL_H_

#include "core/board/board.h"

namespace arbiter {

// False only if no play can lead to a mate with the pieces on the board.
bool HordeCouldMate(const Board& board);

// A rough measure, which steers the search.
int DistanceToHordeMate(const Board& board);

// Lichess's table.
bool HordeLacksMaterialOnLichess(const Board& board);

}  // namespace arbiter

#endif  // CORE_VARIANTS_HORDE_MATERIAL_H_
