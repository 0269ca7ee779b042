// The catalogue: all that a ruling, an outcome or a violation can say. An entry is a sentence, or an
// argument of one. A name in braces stands for an argument, and the code gives the arguments in the
// order in which they first appear.
//
// Whoever includes this file defines the macros for the rows that it wants.

#ifndef ARBITER_PHRASE
#define ARBITER_PHRASE(name, english)
#endif

// Parts of many sentences.
ARBITER_PHRASE(kStored, "{text}")  // Words that a token kept, without their ids.
ARBITER_PHRASE(kBoth, "{first} and {second}")
ARBITER_PHRASE(kEither, "{first} or {second}")
ARBITER_PHRASE(kPieceOn, "the {role} on {square}")
ARBITER_PHRASE(kToMate, "mate")
ARBITER_PHRASE(kToWin, "win")

// Why a move is illegal.
ARBITER_PHRASE(kWhichAttack, "which {pieces} attack")
ARBITER_PHRASE(kWhichAttacks, "which {pieces} attacks")
ARBITER_PHRASE(kKingside, "kingside")
ARBITER_PHRASE(kQueenside, "queenside")
ARBITER_PHRASE(kSayWhich, "{pieces} can each move to {square}: say which.")
ARBITER_PHRASE(kWriteOneOf, "Write {moves}.")
ARBITER_PHRASE(kHowPawnsMove,
    "moves one square forward, or two from its first square, and captures one square diagonally "
    "forward")
ARBITER_PHRASE(kHowKnightsMove, "moves two squares one way and one square across")
ARBITER_PHRASE(kHowBishopsMove, "moves along diagonals")
ARBITER_PHRASE(kHowRooksMove, "moves along ranks and files")
ARBITER_PHRASE(kHowQueensMove, "moves along ranks, files and diagonals")
ARBITER_PHRASE(kHowKingsMove, "moves one square at a time")
ARBITER_PHRASE(kNoneReaches, "No {role} can reach {square}: a {role} {rule}.")
ARBITER_PHRASE(kCannotReach, "The {role} on {origin} cannot reach {square}: a {role} {rule}.")
ARBITER_PHRASE(kAnyPiece, "piece")
ARBITER_PHRASE(kNoPieceOn, "{player} has no {role} on {square}.")
ARBITER_PHRASE(kNoPieceFor, "{player} has no {role} that could move to {square}.")
ARBITER_PHRASE(kRole, "{role}")
ARBITER_PHRASE(kCastlingRightLost,
    "{player} may no longer castle {wing}: the king or that rook has moved, or the rook was "
    "taken.")
ARBITER_PHRASE(kCastlingBlocked, "Castling is blocked by {pieces}.")
ARBITER_PHRASE(kCastlingOutOfCheck, "The king cannot castle while in check from {pieces}.")
ARBITER_PHRASE(kCastlingThroughCheck, "The king would cross {square}, {attack}.")
ARBITER_PHRASE(kCastlingIntoCheck, "The king would end on {square}, {attack}.")
ARBITER_PHRASE(kNothingToCapture, "A pawn moves diagonally only to capture, and {square} is empty.")
ARBITER_PHRASE(kEnPassantExposesKing,
    "Capturing en passant would leave the king on {king} in check from {pieces}.")
ARBITER_PHRASE(kEnPassantExpired,
    "The pawn on {square} can be taken en passant only on the move right after it advances two "
    "squares.")
ARBITER_PHRASE(kKingIntoCheck, "The king cannot move to {square}, {attack}.")
ARBITER_PHRASE(kStillInCheck, "The king on {king} would still be in check from {pieces}.")
ARBITER_PHRASE(kPinned, "{piece} is pinned to the king on {king} by {pieces}.")
ARBITER_PHRASE(kPromotionMissing,
    "A pawn reaching {square} must be promoted: name a queen, rook, bishop or knight.")
ARBITER_PHRASE(kPromotionToWrongPiece,
    "A pawn is promoted to a queen, rook, bishop or knight, never a {role}.")
ARBITER_PHRASE(kOnlyPawnsPromote, "Only a pawn that reaches the last rank is promoted.")
ARBITER_PHRASE(kOwnPieceOnTarget, "{player}'s own {role} stands on {square}.")
ARBITER_PHRASE(kPathBlocked, "{piece} is blocked by {pieces}.")
ARBITER_PHRASE(kKingNeverCaptured, "A king is never captured.")
ARBITER_PHRASE(kOpponentsPiece, "It is {player}'s move, and {piece} is {opponent}'s.")
ARBITER_PHRASE(kMove, "{move}")

// Why a move is illegal in a variant.
ARBITER_PHRASE(kNoMoveAfterTheEnd, "The game is over, so no move is legal.")
ARBITER_PHRASE(kNoCastlingInVariant, "{player} cannot castle in this variant.")
ARBITER_PHRASE(kPromotionToAnyPiece,
    "A pawn on the last rank is promoted to any other piece, even a king: name it.")
ARBITER_PHRASE(kCaptureCompulsory, "A capture is compulsory, and {pieces} can capture.")
ARBITER_PHRASE(kKingCannotCapture, "A king cannot capture: it would blow itself up.")
ARBITER_PHRASE(kExplodesOwnKing,
    "Capturing on {square} would blow up {player}'s own king on {king}.")
ARBITER_PHRASE(kInCheckAfterExplosion,
    "After the explosion the king on {king} would be in check from {pieces}.")
ARBITER_PHRASE(kNotInHand, "{player} has no {role} in hand.")
ARBITER_PHRASE(kDropOnOccupiedSquare, "A piece is dropped on an empty square, not on {piece}.")
ARBITER_PHRASE(kPawnDropOnEndRank, "A pawn cannot be dropped on the first or the last rank.")
ARBITER_PHRASE(kGivesCheck, "No move may give check, and this would check the king on {king}.")

// Whether a side can still win.
ARBITER_PHRASE(kLoneKing, "a lone king cannot give check.")
ARBITER_PHRASE(kLoneKnight,
    "a lone knight mates only a king hemmed in by a pawn, knight, bishop or rook, and there is "
    "none.")
ARBITER_PHRASE(kBishopsOfOneColor,
    "bishops of one colour mate only a king hemmed in by a pawn, a knight or a bishop of the "
    "other colour, and there is none.")
ARBITER_PHRASE(kGoesAnywhere, "may go anywhere")
ARBITER_PHRASE(kConfinedTo, "is confined to {squares}")
ARBITER_PHRASE(kShutOutOf, "is shut out of {squares}")
ARBITER_PHRASE(kKingIsSafe,
    "{player}'s king {range}, and nowhere can it be checked with every escape closed.")
ARBITER_PHRASE(kBlockade, "in this blockade {king}")
ARBITER_PHRASE(kBlockadeWithWalls,
    "in this blockade the pieces on {squares} can never move or be taken. {king}")
ARBITER_PHRASE(kEveryLineIsShort,
    "every line is exhausted within a few moves, ending in stalemate, in that side being mated, "
    "in too little material or in a blockade.")
ARBITER_PHRASE(kEveryLineIsExhausted,
    "every line is exhausted. Each position that play can reach while any hope remains is "
    "accounted for.")
ARBITER_PHRASE(kEveryPositionIsCounted, "every position that play can reach is accounted for.")
ARBITER_PHRASE(kAlreadyOver, "the game is over.")
ARBITER_PHRASE(kCanNever, "{player} can never {goal}: {reason}")
ARBITER_PHRASE(kCanStill, "{player} can still {goal}, as the line shows.")
ARBITER_PHRASE(kHasMated, "{player} has mated.")
ARBITER_PHRASE(kHasWon, "{player} has won.")
ARBITER_PHRASE(kSearchFoundNothing,
    "Within its budget the search found neither a {goal} for {player} nor a proof that there is "
    "none.")
ARBITER_PHRASE(kKnightMustCapture, "with a knight each, it is the one that will have to capture.")
ARBITER_PHRASE(kBishopOutOfReach, "it has a bishop that the opponent's bishops can never take.")
ARBITER_PHRASE(kLoneAtomicKing, "a lone king can neither capture nor check.")
ARBITER_PHRASE(kNothingToBlowUp,
    "there is nothing to blow up, and its pieces cannot mate a lone king.")
ARBITER_PHRASE(kBishopsNeverMeet, "its bishops can neither take the other bishop nor mate.")
ARBITER_PHRASE(kOneMinorInAll, "there is at most one minor piece in the whole game.")
ARBITER_PHRASE(kHordeTooSmall, "no mate can be set up with the pieces that are left.")

// Endings on the board.
ARBITER_PHRASE(kNoPiecesLeft, "{player} has no pieces left.")
ARBITER_PHRASE(kNoMoveLeft, "{player} has no legal move.")
ARBITER_PHRASE(kKingBlownUp, "{player}'s king is blown up.")
ARBITER_PHRASE(kHordeTaken, "{player} has taken the whole horde.")
ARBITER_PHRASE(kKingInTheCentre, "{player}'s king has reached the centre.")
ARBITER_PHRASE(kRaceWon, "{player}'s king has won the race to the eighth rank.")
ARBITER_PHRASE(kThirdCheck, "{player} has given a third check.")
ARBITER_PHRASE(kRaceDrawn, "Both kings have reached the eighth rank.")
ARBITER_PHRASE(kDrawOdds, "{player} has draw odds, and wins.")
ARBITER_PHRASE(kToForceMate, "force mate")
ARBITER_PHRASE(kCheckmated, "{player} is checkmated.")
ARBITER_PHRASE(kStalemated, "{player} has no legal move and is not in check.")
ARBITER_PHRASE(kPawnsBlocked, "The pawns are blocked, and the other pieces cannot win.")
ARBITER_PHRASE(kTooFewPieces, "Neither side has the pieces to {goal}.")
ARBITER_PHRASE(kDeadPosition, "Neither side can {goal} by any series of legal moves.")
ARBITER_PHRASE(kThirdOccurrence, "The same position has occurred three times.")
ARBITER_PHRASE(kFifthOccurrence, "The same position has occurred five times.")
ARBITER_PHRASE(kFiftyMoves, "Each side has made fifty moves with no capture or pawn move.")
ARBITER_PHRASE(kSeventyFiveMoves,
    "Each side has made seventy-five moves with no capture or pawn move.")

// Losses off the board.
ARBITER_PHRASE(kLoses, "{player} {deed}.")
ARBITER_PHRASE(kLosesButDrawn, "{player} {deed}, but the game is drawn.")
ARBITER_PHRASE(kOneMinorPiece, "one minor piece")
ARBITER_PHRASE(kTwoKnights, "two knights against no pawns")
ARBITER_PHRASE(kNoForcedMate, "{player} has only {pieces} and no forced mate within {count} moves.")
ARBITER_PHRASE(kNoForcedMateFound,
    "{player} has only {pieces} and no forced mate that the search could find within its budget.")
ARBITER_PHRASE(kHasOnly, "{player} has only {pieces}.")
ARBITER_PHRASE(kMadeAnIllegalMove, "made an illegal move")
ARBITER_PHRASE(kLacksPiecesToWin, "{player} lacks the pieces to win.")
ARBITER_PHRASE(kHasForcedMate, "{player} has a forced mate.")
ARBITER_PHRASE(kResigned, "resigned")
ARBITER_PHRASE(kAbandoned, "abandoned the game")
ARBITER_PHRASE(kDidNotArrive, "did not arrive in time")
ARBITER_PHRASE(kBothFlagsPlayOn, "Both flags are down, and play goes on into the next period.")
ARBITER_PHRASE(kBothFlagsDown, "Both flags are down.")
ARBITER_PHRASE(kRanOutOfTimeFirst, "ran out of time first")
ARBITER_PHRASE(kRanOutOfTime, "ran out of time")

// Outcomes that review takes from the record.
ARBITER_PHRASE(kRecordedDrawOnTime, "Recorded as a draw on time.")
ARBITER_PHRASE(kRecordedAdjudication, "Recorded as adjudicated.")
ARBITER_PHRASE(kRecordedDraw, "Recorded as a draw.")
ARBITER_PHRASE(kRecordedForfeit, "Recorded as forfeited by {player}.")
ARBITER_PHRASE(kRecordedWin, "Recorded as won: {text}.")
ARBITER_PHRASE(kRecordedLossByBoth, "Recorded as lost by both.")
ARBITER_PHRASE(kRecordedScore, "Recorded as the arbiter's score.")
ARBITER_PHRASE(kRecordedAfterIrregularity,
    "Play went on from an irregular position, so the result is taken as recorded.")

#undef ARBITER_PHRASE
