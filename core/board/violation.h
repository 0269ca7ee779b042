// Why a move is illegal. `Reason` is stable; the wording of a message may change between releases.

#ifndef CORE_BOARD_VIOLATION_H_
#define CORE_BOARD_VIOLATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/board/attempt.h"
#include "core/board/position.h"
#include "core/wording/wording.h"

namespace arbiter {

enum class Reason : uint8_t {
  kNoPiece = 1,
  kNotYourTurn,
  kOwnPieceOnTarget,
  kWrongMovement,
  kPathBlocked,
  kPinned,
  kLeavesKingInCheck,
  kKingIntoCheck,
  kCastlingRightLost,
  kCastlingPathBlocked,
  kCastlingOutOfCheck,
  kCastlingThroughCheck,
  kCastlingIntoCheck,
  kEnPassantExpired,
  kPromotionMissing,
  kPromotionInvalid,
  kAmbiguous,
  kNothingToCapture,
  kCapturesKing,
  kCaptureCompulsory,
  kExplodesOwnKing,
  kKingCannotCapture,
  kGivesCheck,
  kNotInHand,
  kDropOnOccupiedSquare,
  kPawnDropOnEndRank,
  kNoCastling,
  kGameOver,
};

// `article` is static text, in FIDE's numbering or a variant's own.
struct Violation {
  Reason reason;
  std::string_view article;
  // The squares where it goes wrong, then those of the pieces that cause it.
  std::vector<Square> squares;
  std::string message;
  // The moves an ambiguous attempt could mean.
  std::vector<Move> candidates;
  // The piece that was moved, where the attempt can only have meant one.
  std::optional<Square> origin;
  Wording wording;  // What `message` is the English of.
};

// Explains an attempt for which `Resolve` finds no move.
Violation Explain(const Position& position, const Attempt& attempt);

// The same for an attempt that is no castling, and that no piece could make even if kings did not
// matter. The board need have none.
Violation ExplainMovement(const Position& position, const Attempt& attempt);

// `where` it goes wrong, and the pieces that cause it.
Violation Violated(Reason reason, std::string_view article, SquareSet where, SquareSet causes,
                   Wording wording);
// "the rook on f2 and the knight on g3".
Wording PiecesOn(const Board& board, SquareSet squares);
// Each of the pieces on `origins` could be meant to go `to`, by one of the `moves`.
Violation Ambiguity(const Board& board, SquareSet origins, Square to, std::vector<Move> moves);

// `Violated` and `PiecesOn`, for a program's own English. The message gets its capital letter.
Violation MakeViolation(Reason reason, std::string_view article, SquareSet where, SquareSet causes,
                        std::string message);
std::string NamePieces(const Board& board, SquareSet squares);

}  // namespace arbiter

#endif  // CORE_BOARD_VIOLATION_H_
