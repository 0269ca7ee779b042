// Signs that no game could have reached a position (FIDE 3.10.3).

#ifndef CORE_BOARD_REACHABILITY_H_
#define CORE_BOARD_REACHABILITY_H_

#include <string>
#include <vector>

#include "core/board/position.h"

namespace arbiter {

// A clause for each, such as "White has 9 pawns". Finding none proves nothing.
std::vector<std::string> SignsOfUnreachability(const Position& position);

}  // namespace arbiter

#endif  // CORE_BOARD_REACHABILITY_H_
