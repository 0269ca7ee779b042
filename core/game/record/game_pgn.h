// A refereed game as PGN, and the marks by which review knows what PGN itself cannot say.

#ifndef CORE_GAME_RECORD_GAME_PGN_H_
#define CORE_GAME_RECORD_GAME_PGN_H_

#include <map>
#include <string>

#include "core/game/state/state.h"
#include "core/notation/pgn_syntax.h"

namespace arbiter {

// The game as PGN, with clock times and how it ended. `tags` adds the players' names and the like;
// it cannot replace the tags that the game itself determines, and one that fails `IsTagName` is
// left out. PGN has no way to write a position that no legal move produced, so from there on each
// move stands in a comment, with its clock time.
std::string ToPgn(const GameState& state, const std::map<std::string, std::string>& tags = {});

// In a finished game whose moves go on in comments, the first ply that stands in one.
inline constexpr std::string_view kIrregularPlyTag = "IrregularPly";

// How the comment begins from which the moves go on in comments.
inline constexpr std::string_view kSetUpNote = "The arbiter set up ";
inline constexpr std::string_view kIllegalMoveNote = "Illegal move ";
// The arbiter's reason, in a game whose result was declared, whatever the board says.
inline constexpr std::string_view kDeclaredResultTag = "DeclaredResult";
// "White" or "Black": the side that wins a drawn game.
inline constexpr std::string_view kDrawOddsTag = "DrawOdds";

// "White", "Black" or "White Black": the sides whose last period, such as "1/30", is a time per
// move.
inline constexpr std::string_view kTimePerMoveTag = "TimePerMove";

// In an unfinished game, and only where the rest would mislead about its periods.
// Each holds White's number and Black's: of the seconds left, of the periods whose time those
// include, and of the moves counted before the first one written.
inline constexpr std::string_view kTimeLeftTag = "TimeLeft";
inline constexpr std::string_view kPeriodsPaidTag = "PeriodsPaid";
inline constexpr std::string_view kEarlierMovesTag = "EarlierMoves";

PgnResult ToPgnResult(Result result);

}  // namespace arbiter

#endif  // CORE_GAME_RECORD_GAME_PGN_H_
