// A game's PGN is written in core/game/record. Programs include it by this name.

#ifndef CORE_GAME_GAME_PGN_H_
#define CORE_GAME_GAME_PGN_H_

#include "core/game/record/game_pgn.h"  // IWYU pragma: export

#endif  // CORE_GAME_GAME_PGN_H_
