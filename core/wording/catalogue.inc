// The catalogue: all that a ruling, an outcome or a violation can say. An entry is a sentence, or an
// argument of one. A name in braces stands for an argument, and the code gives the arguments in the
// order in which they first appear. `./dev clients` writes them all to clients/messages.json.
//
// Whoever includes this file defines the macros for the rows that it wants.

#ifndef ARBITER_PHRASE
#define ARBITER_PHRASE(name, english)
#endif
#ifndef ARBITER_RULING_CODE
#define ARBITER_RULING_CODE(name, api_name)
#endif

// Parts of many sentences.
ARBITER_PHRASE(kStored, "{text}")  // Words that a token kept, without their ids.
ARBITER_PHRASE(kThen, "{first} {rest}")  // Sentences in a row.
ARBITER_PHRASE(kBoth, "{first} and {second}")
ARBITER_PHRASE(kEither, "{first} or {second}")
ARBITER_PHRASE(kPieceOn, "the {role} on {square}")
ARBITER_PHRASE(kToMate, "mate")
ARBITER_PHRASE(kToWin, "win")

// Arguments that the code passes as text. They are here for translators.
ARBITER_PHRASE(kWhite, "White")
ARBITER_PHRASE(kBlack, "Black")
ARBITER_PHRASE(kPawn, "pawn")
ARBITER_PHRASE(kKnight, "knight")
ARBITER_PHRASE(kBishop, "bishop")
ARBITER_PHRASE(kRook, "rook")
ARBITER_PHRASE(kQueen, "queen")
ARBITER_PHRASE(kKing, "king")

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
ARBITER_PHRASE(kCanNever, "{player} can never {goal}: {proof}")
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
ARBITER_PHRASE(kDid, "{player} {deed}.")
ARBITER_PHRASE(kDidButDrawn, "{player} {deed}, but the game is drawn.")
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

// Adjudications of engines' games.
ARBITER_PHRASE(kAdjudicatedAsLost,
    "{player} loses by adjudication, with a score of {centipawns} centipawns down or worse.")
ARBITER_PHRASE(kAdjudicatedAsLevel,
    "Drawn by adjudication: both engines' scores have stayed within {centipawns} centipawns of zero.")
ARBITER_PHRASE(kAdjudicatedByLength, "Drawn by adjudication: the game has reached its limit on moves, which is {count}.")

// Outcomes that review takes from the record.
ARBITER_PHRASE(kRecordedDrawOnTime, "Recorded as a draw on time.")
ARBITER_PHRASE(kRecordedAdjudication, "Recorded as adjudicated.")
ARBITER_PHRASE(kRecordedDraw, "Recorded as a draw.")
ARBITER_PHRASE(kRecordedForfeit, "Recorded as forfeited by {player}.")
ARBITER_PHRASE(kRecordedWin, "Recorded as won: {text}.")
ARBITER_PHRASE(kRecordedLossByBoth, "Recorded as lost by both.")
ARBITER_PHRASE(kRecordedDecision, "Recorded as the arbiter's decision.")
ARBITER_PHRASE(kRecordedScore, "Recorded as the arbiter's score.")
ARBITER_PHRASE(kRecordedAfterIrregularity,
    "Play went on from an irregular position, so the result is taken as recorded.")

// Who may send what.
ARBITER_PHRASE(kBySpectator,
    "A spectator's word counts for nothing, and a spectator who interferes must leave.")
ARBITER_PHRASE(kArbiterOnly, "Only the arbiter may do that; send it with no player.")
ARBITER_PHRASE(kOnlineOnly, "That is a custom of online play, with no place over the board.")
ARBITER_PHRASE(kOverTheBoardOnly, "That belongs to play over the board, not to an online game.")
ARBITER_PHRASE(kResultStands, "The game is over, and its result stands.")
ARBITER_PHRASE(kNotForPlayers, "A player may not send that.")
ARBITER_PHRASE(kMalformed, "The event is malformed: {text}.")
ARBITER_PHRASE(kSecretMoveUnreadable, "A premove or a planned move cannot be read.")
ARBITER_PHRASE(kForbidden, "The players may not do that in this game.")

// Making a move.
ARBITER_PHRASE(kPlays, "{player} plays {move}.")
ARBITER_PHRASE(kWrongPly, "The move is meant for ply {ply}, but the next is ply {next}.")
ARBITER_PHRASE(kPieceReleased, "The piece was released on a legal square, and stays there.")
ARBITER_PHRASE(kNotYourTurn, "It is {player}'s move.")
ARBITER_PHRASE(kReplacePawnFirst, "{player} must first replace the pawn with a piece.")
ARBITER_PHRASE(kNotAMove, "{text} is not a move.")
ARBITER_PHRASE(kWrongNotation, "{text} is not in a notation that these rules allow; write {move}.")
ARBITER_PHRASE(kNameTheOrigin, "To record it as played, name the square it left, as in \"g1g3\".")
ARBITER_PHRASE(kSendMoveWithPiece, "There is no penalty; send the move again with its piece.")
ARBITER_PHRASE(kMayBePutRight,
    "The move stays on the board; until the press it can be put right without penalty.")
ARBITER_PHRASE(kTwoHands, "Using two hands counts as an illegal move once the clock is pressed.")
ARBITER_PHRASE(kBreaksTouchMove,
    "That breaks touch-move; the opponent may claim before touching a piece.")
ARBITER_PHRASE(kNoReplyAfterWaiver,
    "The right to claim has ended, so the last move stands and there is no reply.")

// Completing a move.
ARBITER_PHRASE(kIllegalMoveCompleted,
    "The press completes {player}'s illegal move, which can now be claimed.")
ARBITER_PHRASE(kPawnBecomesQueen, "The pawn becomes a queen.")
ARBITER_PHRASE(kDrawnIfStillIllegal,
    "If the position is still illegal after the next move, the game is drawn.")
ARBITER_PHRASE(kPressWithoutMove,
    "{player} pressed without moving, which counts as an illegal move. {player}'s clock runs on.")
ARBITER_PHRASE(kClockHandedBack,
    "Handing back a clock that was pressed without a move is no offence.")
ARBITER_PHRASE(kNoMoveToComplete, "{player} has no move to complete.")
ARBITER_PHRASE(kMoveCompleted, "{player}'s move is completed.")
ARBITER_PHRASE(kClockRunsUntilReplaced,
    "{player}'s clock runs until the pawn is replaced. Send the move again with its piece.")
ARBITER_PHRASE(kCompletedWithOtherHand,
    "{player}'s move is completed, but with the other hand. That is clock handling, which the "
    "arbiter may penalise.")

// Touch-move.
ARBITER_PHRASE(kTouchClaimWaived, "The right to claim touch-move has ended.")
ARBITER_PHRASE(kTouchObligesNothing, "The touch obliges nothing.")
ARBITER_PHRASE(kMustPlay, "{player} must play {move}.")
ARBITER_PHRASE(kMustPlayOneOf, "{player} must play one of {moves}.")
ARBITER_PHRASE(kTouchOutOfTurn, "Pieces are touched or adjusted only on one's own turn.")
ARBITER_PHRASE(kEmptySquare, "There is no piece on {square}.")
ARBITER_PHRASE(kAdjusted, "An announced adjustment obliges nothing.")
ARBITER_PHRASE(kNoTouchMoveToClaim,
    "There is no breach of touch-move to claim, or the claimant has since touched a piece.")
ARBITER_PHRASE(kTouchMoveUpheld,
    "The move is taken back, and {player} must make a move that the touch-move rule allows.")

// Illegal moves over the board.
ARBITER_PHRASE(kTakingKingClaims, "In blitz, taking the king claims the illegal move.")
ARBITER_PHRASE(kClaimedTooLateForTime, "{player} has completed a move since, and so gets no time.")
ARBITER_PHRASE(kNoIllegalMoveToClaim,
    "There is no illegal move to claim, or it is too late to claim it.")
ARBITER_PHRASE(kNoIllegalMoveByOpponent,
    "There is no illegal move by the opponent to claim, or it is too late to claim it.")
ARBITER_PHRASE(kReachedIllegalMoveLimit, "reached the limit of {count} illegal moves")
ARBITER_PHRASE(kAPressWithoutMove, "a press without a move")
ARBITER_PHRASE(kIllegalMoveUpheld, "The claim against {player}'s illegal move is upheld.")
ARBITER_PHRASE(kPositionReinstated,
    "The position before it is restored. A piece that was touched must still be moved or captured, "
    "if that is legal.")
ARBITER_PHRASE(kOtherHandIsNoIllegalMove,
    "A press with the other hand is not an illegal move. It is clock handling, which the arbiter "
    "may penalise as misconduct.")
ARBITER_PHRASE(kTakenBackUncompleted,
    "The move was not completed, so it is taken back without penalty. A piece that was touched "
    "must still be moved or captured, if that is legal.")
ARBITER_PHRASE(kNothingToRetract,
    "Only an irregular move that is not yet completed can be taken back.")
ARBITER_PHRASE(kRetracted,
    "The move is taken back without penalty. A piece that was touched must still be moved or "
    "captured, if that is legal.")
ARBITER_PHRASE(kUnreplacedPawnIsNoOffence,
    "Leaving a pawn on the last rank is not an illegal move. {player} chooses the piece.")
ARBITER_PHRASE(kTwoHandsClaimedLate,
    "A move with two hands can be claimed only before touching a piece.")
ARBITER_PHRASE(kNotYetCompleted, "The move is not completed until the clock is pressed.")
ARBITER_PHRASE(kTooManyIrregularities,
    "The game has reached the limit of {count} irregularities; go back to an earlier ply.")

// What an arbiter finds afterwards.
ARBITER_PHRASE(kMoveTakenBack, "The move is taken back.")
ARBITER_PHRASE(kCompletedIllegalMove, "{player} completed an illegal move.")
ARBITER_PHRASE(kReplacementIsBound, "The same piece must be moved, if that is legal.")
ARBITER_PHRASE(kIrregularMovePending, "The irregular move on the board must be dealt with first.")
ARBITER_PHRASE(kNoMoveToBind, "{player} has no move that a touch could bind.")
ARBITER_PHRASE(kTouchFoundTooLate, "The opponent has touched a piece since, so the move stands.")
ARBITER_PHRASE(kSquareWasEmpty, "There was no piece on {square}.")
ARBITER_PHRASE(kTouchMoveKept, "The move played does not break touch-move.")
ARBITER_PHRASE(kMoveWasLegal, "{text} is legal here.")
ARBITER_PHRASE(kNoFlagNamed, "No flag is named.")

// Questions for the arbiter, and the answers.
ARBITER_PHRASE(kAskToReinstate,
    "The illegal move left a position that cannot be played on. Unless it is put right or "
    "claimed, the arbiter reinstates the position before it.")
ARBITER_PHRASE(kAskToDeclareDraw,
    "The position is still illegal after another move, so the arbiter declares the game drawn.")
ARBITER_PHRASE(kAskBeforeReply,
    "The illegal move left an illegal position. Until the reply it can be claimed or reinstated; "
    "if the position is still illegal after that, the game is drawn.")
ARBITER_PHRASE(kAskAboutIrregularEnding,
    "A mate or stalemate by an irregular move ends nothing. Unless the opponent claims, the "
    "arbiter must rule on the move.")
ARBITER_PHRASE(kAskAboutQuickplayClaim,
    "The clocks are stopped. The arbiter gives the draw, rejects the claim, or watches the game.")
ARBITER_PHRASE(kArbiterWatches,
    "Play goes on while the arbiter watches, and may yet give the draw.")
ARBITER_PHRASE(kAskAboutIncrement,
    "The clocks are stopped, and a draw is offered. If it is declined, the arbiter upholds or "
    "rejects the request for five seconds a move.")
ARBITER_PHRASE(kIncrementGranted,
    "At {player}'s request, both sides earn five seconds a move from now on.")
ARBITER_PHRASE(kIncrementRejected, "The arbiter rejected the request, and play goes on.")
ARBITER_PHRASE(kAskAboutQuickplayFlag,
    "A flag has fallen. The arbiter gives the draw, or rejects the claim and the "
    "flag counts.")
ARBITER_PHRASE(kAskAboutBoard,
    "A player says that the board is the wrong way round. The arbiter upholds or rejects that.")
ARBITER_PHRASE(kAskAboutColors,
    "A player says that the colours are reversed. The arbiter upholds or rejects that.")
ARBITER_PHRASE(kAskAboutPieces,
    "A player says that the pieces were set up wrongly. The arbiter upholds or rejects that.")
ARBITER_PHRASE(kClaimRejected, "The claim is rejected and play goes on.")
ARBITER_PHRASE(kAnswerNotOpen, "That answer is not open.")
ARBITER_PHRASE(kDrawnInIllegalPosition, "The arbiter declared a draw in an illegal position.")
ARBITER_PHRASE(kMoveStands, "The move stands.")
ARBITER_PHRASE(kQuickplayClaimUpheld,
    "The arbiter upheld the claim to a draw in the last two minutes.")
ARBITER_PHRASE(kComplaintRejected, "The complaint is rejected and play goes on.")
ARBITER_PHRASE(kNothingToDecide, "Nothing is waiting for the arbiter's decision.")

// Draw offers and claims.
ARBITER_PHRASE(kOneMove, "{count} move")
ARBITER_PHRASE(kSeveralMoves, "{count} moves")
ARBITER_PHRASE(kTooEarlyToAgree, "A draw may be agreed only once each side has made {moves}.")
ARBITER_PHRASE(kNoDrawOffer, "{player} has no draw offer open.")
ARBITER_PHRASE(kOfferCannotBeWithdrawn,
    "{player} has no draw offer open, and an offer cannot be withdrawn.")
ARBITER_PHRASE(kDrawOffered,
    "{player} offers a draw. The offer stands until {opponent} answers or moves.")
ARBITER_PHRASE(kDrawOfferedUntilTouch,
    "{player} offers a draw. The offer stands until {opponent} answers or touches a piece.")
ARBITER_PHRASE(kOnlyMoverClaimsDraw, "Only the player to move may claim a draw.")
ARBITER_PHRASE(kOnlyMoverDeclares, "Only the player to move may claim a draw by declaring a move.")
ARBITER_PHRASE(kWrongClaim,
    "The claim is wrong: there is neither a third occurrence nor fifty moves to claim.")
ARBITER_PHRASE(kWrongClaimWithoutCount,
    "The claim is wrong: there is no third occurrence, and this variant counts no moves.")
ARBITER_PHRASE(kDeclaredMoveOwed, "When play resumes, {move} must be played.")
ARBITER_PHRASE(kDeclaredMoveStands, "The declared move stands: {played}")
ARBITER_PHRASE(kDeclaredMoveIllegal, "The declared move cannot be played.")
ARBITER_PHRASE(kPieceIsBound, "That piece counts as touched.")
ARBITER_PHRASE(kClaimIsAnOffer, "The claim counts as a draw offer.")
ARBITER_PHRASE(kClaimAfterTouch, "A player who has touched a piece cannot claim on this move.")
ARBITER_PHRASE(kOfferAgainstTooFewPieces,
    "{player} offered a draw, and {opponent} lacks the pieces to {goal}.")
ARBITER_PHRASE(kDrawAgreed, "The players agreed a draw.")
ARBITER_PHRASE(kDrawDeclined, "{player} declines the draw.")
ARBITER_PHRASE(kNoQuickplayClaim, "This game has no claim in the last two minutes.")
ARBITER_PHRASE(kNoIncrementRequest, "These rules have no request for an increment.")
ARBITER_PHRASE(kNoQuickplayClaimInBlitz, "Blitz has no claim in the last two minutes.")
ARBITER_PHRASE(kQuickplayNeedsLastPeriod,
    "The claim exists only in a last period with no increment or delay.")
ARBITER_PHRASE(kOnlyMoverClaims, "Only the player to move may claim.")
ARBITER_PHRASE(kQuickplayNeedsTwoMinutes,
    "The claim must be made with less than two minutes left, before the flag falls.")
ARBITER_PHRASE(kAlreadyReferred, "The arbiter already has a question to decide.")
ARBITER_PHRASE(kOfferedTooRecently,
    "{player} may offer a draw again once more than {count} plies have passed.")
ARBITER_PHRASE(kDrawOfferWithdrawn, "{player} withdraws the draw offer.")

// Clocks, flags and corrections.
ARBITER_PHRASE(kRestartClocksFirst, "The clocks are stopped; restart them first.")
ARBITER_PHRASE(kOfferSavesFlag,
    "{player} ran out of time, but the game is drawn. {opponent} had a draw offer open.")
ARBITER_PHRASE(kTimePasses, "Time passes.")
ARBITER_PHRASE(kOnlyPlayersCallFlags, "Only a player may call a flag.")
ARBITER_PHRASE(kNoFlagDown, "No flag is down.")
ARBITER_PHRASE(kOnlyArbiterFindsOrder,
    "Only the arbiter may find that nobody saw which flag fell first.")
ARBITER_PHRASE(kPurposeNeeded,
    "A player may stop the clocks only over the board, and must say whether it is to fetch the "
    "arbiter or a piece.")
ARBITER_PHRASE(kAlreadyStopped, "The clocks are already stopped.")
ARBITER_PHRASE(kClocksStopped, "The clocks are stopped.")
ARBITER_PHRASE(kOnlyArbiterRestarts, "Online, players do not restart the clocks.")
ARBITER_PHRASE(kNotStopped, "The clocks are not stopped.")
ARBITER_PHRASE(kPlayResumes, "Play resumes.")
ARBITER_PHRASE(kUntimed, "The game is untimed.")
ARBITER_PHRASE(kClocksSet, "The arbiter has set the clocks.")
ARBITER_PHRASE(kNoSuchPly, "The game has only {count} plies.")
ARBITER_PHRASE(kPositionCorrected, "The arbiter has corrected the position.")
ARBITER_PHRASE(kTimeIsUp,
    "{player}'s time is up, and only a move that was sent in time can still count.")

// Conduct and absence.
ARBITER_PHRASE(kLosesByConduct, "{player} {deed}, and loses.")
ARBITER_PHRASE(kGivenHalfAPoint, "The arbiter gave {player} half a point.")
ARBITER_PHRASE(kDeclaredLostByBoth, "The arbiter declared the game lost by both.")
ARBITER_PHRASE(kWarned, "{player} {deed}, and is warned.")
ARBITER_PHRASE(kNoTimePenaltyUntimed, "An untimed game has no time penalties; choose another.")
ARBITER_PHRASE(kSpectatorSentOut,
    "The spectator who interfered must leave the room. The game is unaffected.")
ARBITER_PHRASE(kNobodyAbsent, "Nobody is named as absent.")
ARBITER_PHRASE(kDefaultTimeNotPassed,
    "A player may arrive {seconds} seconds late, and that time has not passed.")
ARBITER_PHRASE(kNotAbsent, "{player} has moved, so is not absent.")
ARBITER_PHRASE(kNeitherArrived, "Neither player arrived in time.")
ARBITER_PHRASE(kLeftEarly, "{player} left before both had moved.")
ARBITER_PHRASE(kTookOutsideHelp, "took outside help")
ARBITER_PHRASE(kHadDevice, "had an electronic device")
ARBITER_PHRASE(kUsedNotes, "made or used notes")
ARBITER_PHRASE(kDistracted, "distracted or hurried the opponent")
ARBITER_PHRASE(kMishandledClock, "mishandled the clock")
ARBITER_PHRASE(kNeglectedScoresheet, "did not keep the scoresheet as required")
ARBITER_PHRASE(kUsedAnalysisBoard, "set up a game in progress on another board")

// Incidents, as the record tells them.
ARBITER_PHRASE(kMadeIllegalMove, "{player} made an illegal move, {move}.")
ARBITER_PHRASE(kDeclaredAResult, "The arbiter declared a result.")
ARBITER_PHRASE(kDeclaredAResultFor, "The arbiter declared a result ({reason}).")
ARBITER_PHRASE(kArbiterReopened, "The arbiter reopened the game.")
ARBITER_PHRASE(kHadEndedThus, "It had ended thus: {ending}")
ARBITER_PHRASE(kClaimedWrongly, "{player} claimed a draw wrongly.")
ARBITER_PHRASE(kPressedWithOtherHand, "{player} pressed the clock with the other hand.")
ARBITER_PHRASE(kGaveTime, "{player} gave time.")
ARBITER_PHRASE(kArbiterSetClock, "The arbiter set {player}'s clock to {seconds} seconds.")
ARBITER_PHRASE(kArbiterCorrectedPosition, "The arbiter corrected the position.")
ARBITER_PHRASE(kMoveWithdrawn, "{player}'s move {move} was irregular, and does not count.")
ARBITER_PHRASE(kEntryStruck, "The arbiter struck an entry from the record.")
ARBITER_PHRASE(kEntriesStruck, "The arbiter struck {count} entries from the record.")
ARBITER_PHRASE(kWentBerserk, "{player} went berserk, and earns no increment.")
ARBITER_PHRASE(kBroughtIn, "The game was brought in with {seconds} seconds on {player}'s clock.")
ARBITER_PHRASE(kMoveCameLate,
    "{player}'s move {move} came {seconds} seconds after the flag, with {lag} seconds of lag.")
ARBITER_PHRASE(kLosesTime, "{player} loses {seconds} seconds.")
ARBITER_PHRASE(kGetsTime, "{player} gets {seconds} seconds more.")

// Results that the arbiter declares or undoes.
ARBITER_PHRASE(kDeclared, "The arbiter declared the game {result}.")
ARBITER_PHRASE(kDeclaredFor, "The arbiter declared the game {result}: {reason}.")
ARBITER_PHRASE(kBoardEndingStands, "The board itself ends the game, so it cannot be reopened.")
ARBITER_PHRASE(kCorrectFlagFirst, "A flag is down; correct the clock before resuming.")
ARBITER_PHRASE(kWonByWhite, "won by White")
ARBITER_PHRASE(kWonByBlack, "won by Black")
ARBITER_PHRASE(kDrawn, "drawn")
ARBITER_PHRASE(kLostByBoth, "lost by both")
ARBITER_PHRASE(kHalfToWhite, "lost by Black, with half a point for White")
ARBITER_PHRASE(kHalfToBlack, "lost by White, with half a point for Black")
ARBITER_PHRASE(kVoid, "void")
ARBITER_PHRASE(kNotOver, "The game is not over.")
ARBITER_PHRASE(kReopened, "The game is reopened, with the clocks stopped.")

// A game that began wrongly.
ARBITER_PHRASE(kPiecesStay, "Each side has made {moves}, so the pieces stay where they are.")
ARBITER_PHRASE(kColorsStay, "Each side has made {moves}, so the game goes on with these colours.")
ARBITER_PHRASE(kRestarted, "The game starts again with the pieces on the right squares.")
ARBITER_PHRASE(kNoWrongSetup, "This ruleset knows no wrong set-up.")
ARBITER_PHRASE(kOnlyOperatorReportsSetup,
    "Online, only the operator reports a wrong set-up; send it with no player.")
ARBITER_PHRASE(kBoardTransferred,
    "The position is transferred to a board with a light square at each player's right, and play "
    "goes on.")
ARBITER_PHRASE(kCancelledForColors, "The colours were reversed; a new game is to be played.")
ARBITER_PHRASE(kCancelledForPieces, "The pieces were set up wrongly; a new game is to be played.")

// The customs of online play.
ARBITER_PHRASE(kTakenBack, "{player}'s last move is taken back.")
ARBITER_PHRASE(kDrawOfferLapses, "The draw offer lapses.")
ARBITER_PHRASE(kGivesTime, "{player} gives time.")
ARBITER_PHRASE(kGoesBerserk, "{player} goes berserk, and earns no increment.")
ARBITER_PHRASE(kMissedFirstMove, "{player} did not make a first move in time.")
ARBITER_PHRASE(kMissedFirstMoveAborts,
    "{player} did not make a first move in time, so the game is aborted.")
ARBITER_PHRASE(kPremoved, "{player} has premoved {move}.")
ARBITER_PHRASE(kNoTakebackRequest, "{player} has not asked for a takeback.")
ARBITER_PHRASE(kNoMoveToTakeBack, "{player} has no move to take back.")
ARBITER_PHRASE(kTakebackRequested,
    "{player} asks to take back a move. The request lapses with the next move.")
ARBITER_PHRASE(kTakebackDeclined, "{player} declines the takeback.")
ARBITER_PHRASE(kGiftLiftsNoFlag, "A gift of time does not lift a fallen flag.")
ARBITER_PHRASE(kTooLateToAbort, "A game can be aborted only before both sides have moved.")
ARBITER_PHRASE(kAborted, "The game was aborted.")
ARBITER_PHRASE(kBerserkNeedsOnePeriod,
    "Going berserk needs one period with a base time for the whole game.")
ARBITER_PHRASE(kBerserkOnlyOnce, "A player goes berserk once, before their first move.")
ARBITER_PHRASE(kBerserkNeedsTime, "Too little time is left to go berserk.")
ARBITER_PHRASE(kPremoveCancelled, "{player} has no premove now.")
ARBITER_PHRASE(kPremoveSet, "{player} has set a premove.")
ARBITER_PHRASE(kPremoveDropped, "{player}'s premove is not legal, and is dropped.")
ARBITER_PHRASE(kTooEarlyForTakeback,
    "A takeback may be asked for only once each side has made {moves}.")
ARBITER_PHRASE(kAskedTooRecently, "{player} may ask for a takeback again in {seconds} s.")
ARBITER_PHRASE(kTakebackAlreadyRequested, "{player} has asked for a takeback already.")
ARBITER_PHRASE(kTakebackWithdrawn, "{player} withdraws the takeback request.")
ARBITER_PHRASE(kBerserkUntilBothMoved, "A player goes berserk once, before both sides have moved.")
ARBITER_PHRASE(kTooMuchTimeForGift,
    "Time can be given only to a clock that shows less than {seconds} seconds.")
ARBITER_PHRASE(kTooManyPlies, "The game has gone past the limit of {count} plies, and is drawn.")
ARBITER_PHRASE(kMustBePlayed, "This game must be played, so no player may abort it.")
ARBITER_PHRASE(kTooManyPremoves, "A player may queue at most {count} premoves.")
ARBITER_PHRASE(kWrongPremovePly,
    "The premove is meant for ply {ply}, but {player}'s next is ply {next}.")
ARBITER_PHRASE(kReplacedAlready, "{player} has replaced or cancelled that since.")
ARBITER_PHRASE(kPlanSet, "{player} has set conditional moves.")
ARBITER_PHRASE(kPlanCancelled, "{player} has no conditional moves now.")
ARBITER_PHRASE(kPlanOnOwnTurn, "Conditional moves are set only while the opponent is to move.")
ARBITER_PHRASE(kIllegalMoveInPlan,
    "Move {number} of line {line} is not legal, or fits more than one piece.")
ARBITER_PHRASE(kLinesDisagree,
    "Lines {first} and {second} give different replies to the same moves.")
ARBITER_PHRASE(kRepliesAsPlanned, "{player} replies {move}, as planned.")
ARBITER_PHRASE(kFurtherReplies, "Further moves were waiting: {moves}.")

// Players who leave.
ARBITER_PHRASE(kDisconnected, "{player} has disconnected.")
ARBITER_PHRASE(kReconnected, "{player} is connected.")
ARBITER_PHRASE(kHasNotLeft, "{player} has not left.")
ARBITER_PHRASE(kMayStayAway, "This game sets no limit on the time that a player is away.")
ARBITER_PHRASE(kMayStillReturn, "{player} has {seconds} s more to come back.")
ARBITER_PHRASE(kDrawClaimedOnLeaving, "{player} abandoned the game, and {opponent} took a draw.")

// Readings of a real clock.
ARBITER_PHRASE(kPeriodAddedEarly,
    "{player}'s clock shows the next period's time before its moves were made. A flag may have "
    "fallen.")
ARBITER_PHRASE(kPeriodNotShown,
    "{player}'s clock cannot include the {seconds} seconds of the new period. If it adds them only "
    "at zero, the time control needs add_period_at_zero.")
ARBITER_PHRASE(kFlagBeginsPeriod,
    "{player} had made the period's moves, so the flag only begins the next period.")

// Following an electronic board.
ARBITER_PHRASE(kSignalsWin, "The kings in the centre signal a win for {player}.")
ARBITER_PHRASE(kSignalsDraw, "The kings in the centre signal a draw.")
ARBITER_PHRASE(kLastMove, "the last move")
ARBITER_PHRASE(kLastTwoMoves, "the last two moves")
ARBITER_PHRASE(kLastMoves, "the last {count} moves")
ARBITER_PHRASE(kDidNotStand, "The board shows that {moves} did not stand.")
ARBITER_PHRASE(kWentOtherwise, "The board shows that {moves} went otherwise.")
ARBITER_PHRASE(kBoardAgrees, "The board agrees with the game.")
ARBITER_PHRASE(kMoveUnderWay, "A move is under way.")
ARBITER_PHRASE(kNoMoveFits,
    "No legal move fits the board, which differs from the game on {squares}.")
ARBITER_PHRASE(kMayBeSignal,
    "The last move may be part of the signal; check it against the scoresheets.")
ARBITER_PHRASE(kBoardInIllegalPosition,
    "The position is illegal; send the claim, or the next move as a move.")
ARBITER_PHRASE(kSeveralMovesFit, "More than one series of moves fits the board.")
ARBITER_PHRASE(kLineAssumed, "More than one series of moves fits the board, and this one is assumed.")
ARBITER_PHRASE(kNotDetected, "The board does not detect what stands on {squares}.")
ARBITER_PHRASE(kBoardIsTurnedRound,
    "The board is the wrong way round: it shows the position turned by 180 degrees.")
ARBITER_PHRASE(kBoardOutOfDate,
    "The board still shows the earlier position on {squares}. Set the pieces as the game has them.")
ARBITER_PHRASE(kPressAheadOfBoard,
    "The board differs from the game, so this press is not taken for one without a move.")
ARBITER_PHRASE(kFlagBehindBoard,
    "The board has shown moves that the game lacks, so these clocks may be wrong. Set the game "
    "right first.")
ARBITER_PHRASE(kTakenForSignal,
    "{move} is taken for part of the signal. If it was played, send it as a move.")
ARBITER_PHRASE(kMovesAreMissing,
    "The board could not be followed to the end; complete the game from the scoresheets.")
ARBITER_PHRASE(kBoardOnlyInChess, "Electronic boards are followed in chess and Chess960 only.")

// The codes that tell rulings apart whatever their words, each with its name in the API. Their order
// is released: add new ones at the end.
ARBITER_RULING_CODE(kTimePasses, TIME_PASSES)
ARBITER_RULING_CODE(kMovePlayed, MOVE_PLAYED)
ARBITER_RULING_CODE(kMoveCompleted, MOVE_COMPLETED)
ARBITER_RULING_CODE(kIllegalMoveCompleted, ILLEGAL_MOVE_COMPLETED)
ARBITER_RULING_CODE(kClockHandedBack, CLOCK_HANDED_BACK)
ARBITER_RULING_CODE(kTouchObliges, TOUCH_OBLIGES)
ARBITER_RULING_CODE(kTouchObligesNothing, TOUCH_OBLIGES_NOTHING)
ARBITER_RULING_CODE(kAdjusted, ADJUSTED)
ARBITER_RULING_CODE(kMoveTakenBack, MOVE_TAKEN_BACK)
ARBITER_RULING_CODE(kTouchMoveUpheld, TOUCH_MOVE_UPHELD)
ARBITER_RULING_CODE(kIllegalMoveUpheld, ILLEGAL_MOVE_UPHELD)
ARBITER_RULING_CODE(kMoveStands, MOVE_STANDS)
ARBITER_RULING_CODE(kDrawOffered, DRAW_OFFERED)
ARBITER_RULING_CODE(kDrawDeclined, DRAW_DECLINED)
ARBITER_RULING_CODE(kGameEnded, GAME_ENDED)
ARBITER_RULING_CODE(kBothFlagsPlayOn, BOTH_FLAGS_PLAY_ON)
ARBITER_RULING_CODE(kTakebackOffered, TAKEBACK_OFFERED)
ARBITER_RULING_CODE(kTakebackAccepted, TAKEBACK_ACCEPTED)
ARBITER_RULING_CODE(kTakebackDeclined, TAKEBACK_DECLINED)
ARBITER_RULING_CODE(kTimeGiven, TIME_GIVEN)
ARBITER_RULING_CODE(kClocksStopped, CLOCKS_STOPPED)
ARBITER_RULING_CODE(kClocksResumed, CLOCKS_RESUMED)
ARBITER_RULING_CODE(kGameRestarted, GAME_RESTARTED)
ARBITER_RULING_CODE(kBoardTransferred, BOARD_TRANSFERRED)
ARBITER_RULING_CODE(kWarned, WARNED)
ARBITER_RULING_CODE(kTimePenalty, TIME_PENALTY)
ARBITER_RULING_CODE(kSpectatorSentOut, SPECTATOR_SENT_OUT)
ARBITER_RULING_CODE(kClockCorrected, CLOCK_CORRECTED)
ARBITER_RULING_CODE(kPositionCorrected, POSITION_CORRECTED)
ARBITER_RULING_CODE(kClaimRejected, CLAIM_REJECTED)
ARBITER_RULING_CODE(kClaimWatched, CLAIM_WATCHED)
ARBITER_RULING_CODE(kIllegalMove, ILLEGAL_MOVE)
ARBITER_RULING_CODE(kTouchMoveBroken, TOUCH_MOVE_BROKEN)
ARBITER_RULING_CODE(kTwoHands, TWO_HANDS)
ARBITER_RULING_CODE(kOtherHand, OTHER_HAND)
ARBITER_RULING_CODE(kPressWithoutMove, PRESS_WITHOUT_MOVE)
ARBITER_RULING_CODE(kPromotionOwed, PROMOTION_OWED)
ARBITER_RULING_CODE(kAwaitingArbiter, AWAITING_ARBITER)
ARBITER_RULING_CODE(kGameOver, GAME_OVER)
ARBITER_RULING_CODE(kBySpectator, BY_SPECTATOR)
ARBITER_RULING_CODE(kArbiterOnly, ARBITER_ONLY)
ARBITER_RULING_CODE(kPlayersOnly, PLAYERS_ONLY)
ARBITER_RULING_CODE(kOnlineOnly, ONLINE_ONLY)
ARBITER_RULING_CODE(kOverTheBoardOnly, OVER_THE_BOARD_ONLY)
ARBITER_RULING_CODE(kNotInThisGame, NOT_IN_THIS_GAME)
ARBITER_RULING_CODE(kTooManyIrregularities, TOO_MANY_IRREGULARITIES)
ARBITER_RULING_CODE(kWrongPly, WRONG_PLY)
ARBITER_RULING_CODE(kNotYourTurn, NOT_YOUR_TURN)
ARBITER_RULING_CODE(kPieceReleased, PIECE_RELEASED)
ARBITER_RULING_CODE(kPlayStopped, PLAY_STOPPED)
ARBITER_RULING_CODE(kPlayNotStopped, PLAY_NOT_STOPPED)
ARBITER_RULING_CODE(kNoMoveToComplete, NO_MOVE_TO_COMPLETE)
ARBITER_RULING_CODE(kEmptySquare, EMPTY_SQUARE)
ARBITER_RULING_CODE(kNothingToTakeBack, NOTHING_TO_TAKE_BACK)
ARBITER_RULING_CODE(kNothingToClaim, NOTHING_TO_CLAIM)
ARBITER_RULING_CODE(kMoveNotCompleted, MOVE_NOT_COMPLETED)
ARBITER_RULING_CODE(kTooEarly, TOO_EARLY)
ARBITER_RULING_CODE(kTooLate, TOO_LATE)
ARBITER_RULING_CODE(kNoOffer, NO_OFFER)
ARBITER_RULING_CODE(kWrongClaim, WRONG_CLAIM)
ARBITER_RULING_CODE(kIrregularMovePending, IRREGULAR_MOVE_PENDING)
ARBITER_RULING_CODE(kNoFlagDown, NO_FLAG_DOWN)
ARBITER_RULING_CODE(kUntimed, UNTIMED)
ARBITER_RULING_CODE(kPurposeNeeded, PURPOSE_NEEDED)
ARBITER_RULING_CODE(kNothingToDecide, NOTHING_TO_DECIDE)
ARBITER_RULING_CODE(kAnswerNotOpen, ANSWER_NOT_OPEN)
ARBITER_RULING_CODE(kNotAbsent, NOT_ABSENT)
ARBITER_RULING_CODE(kNoSuchPly, NO_SUCH_PLY)
ARBITER_RULING_CODE(kResultDeclared, RESULT_DECLARED)
ARBITER_RULING_CODE(kReopened, REOPENED)
ARBITER_RULING_CODE(kEndingStands, ENDING_STANDS)
ARBITER_RULING_CODE(kGameNotOver, GAME_NOT_OVER)
ARBITER_RULING_CODE(kBerserk, BERSERK)
ARBITER_RULING_CODE(kPremoveSet, PREMOVE_SET)
ARBITER_RULING_CODE(kPremoveCancelled, PREMOVE_CANCELLED)
ARBITER_RULING_CODE(kPremoveDropped, PREMOVE_DROPPED)
ARBITER_RULING_CODE(kUnreadableMove, UNREADABLE_MOVE)
ARBITER_RULING_CODE(kBoardUnchanged, BOARD_UNCHANGED)
ARBITER_RULING_CODE(kPieceInTheAir, PIECE_IN_THE_AIR)
ARBITER_RULING_CODE(kMoveAmended, MOVE_AMENDED)
ARBITER_RULING_CODE(kNoMoveFits, NO_MOVE_FITS)
ARBITER_RULING_CODE(kSeveralMovesFit, SEVERAL_MOVES_FIT)
ARBITER_RULING_CODE(kResultSignalled, RESULT_SIGNALLED)
ARBITER_RULING_CODE(kOfferWithdrawn, OFFER_WITHDRAWN)
ARBITER_RULING_CODE(kMalformed, MALFORMED)
ARBITER_RULING_CODE(kDisconnected, DISCONNECTED)
ARBITER_RULING_CODE(kReconnected, RECONNECTED)
ARBITER_RULING_CODE(kTooManyPremoves, TOO_MANY_PREMOVES)
ARBITER_RULING_CODE(kPlanSet, PLAN_SET)
ARBITER_RULING_CODE(kBadPlan, BAD_PLAN)
ARBITER_RULING_CODE(kBoardOutOfDate, BOARD_OUT_OF_DATE)
ARBITER_RULING_CODE(kIncrementGranted, INCREMENT_GRANTED)
ARBITER_RULING_CODE(kWaitingForBoard, WAITING_FOR_BOARD)

#undef ARBITER_PHRASE
#undef ARBITER_RULING_CODE
