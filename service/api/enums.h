// Core's enums, to and from the API's.

#ifndef SERVICE_API_ENUMS_H_
#define SERVICE_API_ENUMS_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "arbiter/v1/game.pb.h"
#include "arbiter/v1/review.pb.h"
#include "core/base/numbering.h"
#include "core/game/state/ruling.h"
#include "core/game/state/turn.h"
#include "core/review/review.h"
#include "service/api/errors.h"

namespace arbiter {

// clang-format off
constexpr v1::Rulebook Encode(Rulebook value) {
  switch (value) {
    case Rulebook::kFide: return v1::RULEBOOK_FIDE;
    case Rulebook::kClub: return v1::RULEBOOK_CLUB;
    case Rulebook::kUsChess: return v1::RULEBOOK_US_CHESS;
  }
  return v1::RULEBOOK_UNSPECIFIED;
}

constexpr v1::Completion Encode(Completion value) {
  switch (value) {
    case Completion::kOnReceipt: return v1::COMPLETION_ON_RECEIPT;
    case Completion::kOnRelease: return v1::COMPLETION_ON_RELEASE;
    case Completion::kOnPress: return v1::COMPLETION_ON_PRESS;
  }
  return v1::COMPLETION_UNSPECIFIED;
}

constexpr v1::CategoryScheme Encode(CategoryScheme value) {
  switch (value) {
    case CategoryScheme::kFide: return v1::CATEGORY_SCHEME_FIDE;
    case CategoryScheme::kClub: return v1::CATEGORY_SCHEME_CLUB;
    case CategoryScheme::kLichess: return v1::CATEGORY_SCHEME_LICHESS;
    case CategoryScheme::kUsChess: return v1::CATEGORY_SCHEME_US_CHESS;
    case CategoryScheme::kChessCom: return v1::CATEGORY_SCHEME_CHESS_COM;
  }
  return v1::CATEGORY_SCHEME_UNSPECIFIED;
}

constexpr v1::DrawRule Encode(DrawRule value) {
  switch (value) {
    case DrawRule::kOff: return v1::DRAW_RULE_OFF;
    case DrawRule::kClaim: return v1::DRAW_RULE_CLAIM;
    case DrawRule::kClaimOrDeclare: return v1::DRAW_RULE_CLAIM_OR_DECLARE;
    case DrawRule::kAutomatic: return v1::DRAW_RULE_AUTOMATIC;
    case DrawRule::kAutomaticOrDeclare: return v1::DRAW_RULE_AUTOMATIC_OR_DECLARE;
  }
  return v1::DRAW_RULE_UNSPECIFIED;
}

constexpr v1::MateTest Encode(MateTest value) {
  switch (value) {
    case MateTest::kExact: return v1::MATE_TEST_EXACT;
    case MateTest::kMaterial: return v1::MATE_TEST_MATERIAL;
    case MateTest::kUsChess: return v1::MATE_TEST_US_CHESS;
    case MateTest::kChessCom: return v1::MATE_TEST_CHESS_COM;
  }
  return v1::MATE_TEST_UNSPECIFIED;
}

constexpr v1::MoveNotation Encode(MoveNotation value) {
  switch (value) {
    case MoveNotation::kAny: return v1::MOVE_NOTATION_ANY;
    case MoveNotation::kSanOrUci: return v1::MOVE_NOTATION_SAN_OR_UCI;
    case MoveNotation::kUci: return v1::MOVE_NOTATION_UCI;
  }
  return v1::MOVE_NOTATION_UNSPECIFIED;
}

constexpr v1::FlagCaller Encode(FlagCaller value) {
  switch (value) {
    case FlagCaller::kAutomatic: return v1::FLAG_CALLER_AUTOMATIC;
    case FlagCaller::kPlayerOrArbiter: return v1::FLAG_CALLER_PLAYER_OR_ARBITER;
    case FlagCaller::kPlayer: return v1::FLAG_CALLER_PLAYER;
  }
  return v1::FLAG_CALLER_UNSPECIFIED;
}

constexpr v1::BothFlags Encode(BothFlags value) {
  switch (value) {
    case BothFlags::kFirstLosesElseDraw: return v1::BOTH_FLAGS_FIRST_LOSES_ELSE_DRAW;
    case BothFlags::kDraw: return v1::BOTH_FLAGS_DRAW;
    case BothFlags::kFirstLosesElsePlayOn: return v1::BOTH_FLAGS_FIRST_LOSES_ELSE_PLAY_ON;
    case BothFlags::kPlayOnUntilLastPeriod: return v1::BOTH_FLAGS_PLAY_ON_UNTIL_LAST_PERIOD;
  }
  return v1::BOTH_FLAGS_UNSPECIFIED;
}

constexpr v1::WrongSetup Encode(WrongSetup value) {
  switch (value) {
    case WrongSetup::kNotApplicable: return v1::WRONG_SETUP_NOT_APPLICABLE;
    case WrongSetup::kCancel: return v1::WRONG_SETUP_CANCEL;
    case WrongSetup::kRestart: return v1::WRONG_SETUP_RESTART;
  }
  return v1::WRONG_SETUP_UNSPECIFIED;
}

constexpr v1::Scorekeeping Encode(Scorekeeping value) {
  switch (value) {
    case Scorekeeping::kNone: return v1::SCOREKEEPING_NONE;
    case Scorekeeping::kUnlessShortOfTime: return v1::SCOREKEEPING_UNLESS_SHORT_OF_TIME;
    case Scorekeeping::kUnlessShortInThisPeriod: return v1::SCOREKEEPING_UNLESS_SHORT_IN_THIS_PERIOD;
    case Scorekeeping::kUnlessEitherIsShort: return v1::SCOREKEEPING_UNLESS_EITHER_IS_SHORT;
  }
  return v1::SCOREKEEPING_UNSPECIFIED;
}

constexpr v1::Misconduct Encode(Misconduct value) {
  switch (value) {
    case Misconduct::kOutsideHelp: return v1::MISCONDUCT_OUTSIDE_HELP;
    case Misconduct::kDevice: return v1::MISCONDUCT_DEVICE;
    case Misconduct::kNotes: return v1::MISCONDUCT_NOTES;
    case Misconduct::kDistraction: return v1::MISCONDUCT_DISTRACTION;
    case Misconduct::kClockHandling: return v1::MISCONDUCT_CLOCK_HANDLING;
    case Misconduct::kScoresheet: return v1::MISCONDUCT_SCORESHEET;
    case Misconduct::kAnalysisBoard: return v1::MISCONDUCT_ANALYSIS_BOARD;
  }
  return v1::MISCONDUCT_UNSPECIFIED;
}

constexpr v1::Penalty Encode(Penalty value) {
  switch (value) {
    case Penalty::kWarning: return v1::PENALTY_WARNING;
    case Penalty::kAddTime: return v1::PENALTY_ADD_TIME;
    case Penalty::kReduceTime: return v1::PENALTY_REDUCE_TIME;
    case Penalty::kLoss: return v1::PENALTY_LOSS;
    case Penalty::kBothLose: return v1::PENALTY_BOTH_LOSE;
  }
  return v1::PENALTY_UNSPECIFIED;
}

constexpr v1::Category Encode(Category value) {
  switch (value) {
    case Category::kUntimed: return v1::CATEGORY_UNTIMED;
    case Category::kUltraBullet: return v1::CATEGORY_ULTRA_BULLET;
    case Category::kBullet: return v1::CATEGORY_BULLET;
    case Category::kBlitz: return v1::CATEGORY_BLITZ;
    case Category::kRapid: return v1::CATEGORY_RAPID;
    case Category::kClassical: return v1::CATEGORY_CLASSICAL;
    case Category::kCorrespondence: return v1::CATEGORY_CORRESPONDENCE;
  }
  return v1::CATEGORY_UNSPECIFIED;
}

constexpr v1::Color Encode(Color value) {
  switch (value) {
    case Color::kWhite: return v1::COLOR_WHITE;
    case Color::kBlack: return v1::COLOR_BLACK;
  }
  return v1::COLOR_UNSPECIFIED;
}

constexpr v1::Variant Encode(Variant value) {
  switch (value) {
    case Variant::kStandard: return v1::VARIANT_STANDARD;
    case Variant::kChess960: return v1::VARIANT_CHESS960;
    case Variant::kThreeCheck: return v1::VARIANT_THREE_CHECK;
    case Variant::kKingOfTheHill: return v1::VARIANT_KING_OF_THE_HILL;
    case Variant::kRacingKings: return v1::VARIANT_RACING_KINGS;
    case Variant::kHorde: return v1::VARIANT_HORDE;
    case Variant::kAntichess: return v1::VARIANT_ANTICHESS;
    case Variant::kAtomic: return v1::VARIANT_ATOMIC;
    case Variant::kCrazyhouse: return v1::VARIANT_CRAZYHOUSE;
  }
  return v1::VARIANT_UNSPECIFIED;
}

constexpr v1::DelayKind Encode(DelayKind value) {
  switch (value) {
    case DelayKind::kSimple: return v1::DELAY_KIND_SIMPLE;
    case DelayKind::kBronstein: return v1::DELAY_KIND_BRONSTEIN;
  }
  return v1::DELAY_KIND_UNSPECIFIED;
}

constexpr v1::Result Encode(Result value) {
  switch (value) {
    case Result::kOngoing: return v1::RESULT_ONGOING;
    case Result::kWhiteWins: return v1::RESULT_WHITE_WINS;
    case Result::kBlackWins: return v1::RESULT_BLACK_WINS;
    case Result::kDraw: return v1::RESULT_DRAW;
    case Result::kBothLose: return v1::RESULT_BOTH_LOSE;
    case Result::kCancelled: return v1::RESULT_CANCELLED;
    case Result::kHalfToWhite: return v1::RESULT_HALF_TO_WHITE;
    case Result::kHalfToBlack: return v1::RESULT_HALF_TO_BLACK;
  }
  return v1::RESULT_UNSPECIFIED;
}

constexpr v1::Termination Encode(Termination value) {
  switch (value) {
    case Termination::kNone: return v1::TERMINATION_UNSPECIFIED;
    case Termination::kCheckmate: return v1::TERMINATION_CHECKMATE;
    case Termination::kStalemate: return v1::TERMINATION_STALEMATE;
    case Termination::kInsufficientMaterial: return v1::TERMINATION_INSUFFICIENT_MATERIAL;
    case Termination::kDeadPosition: return v1::TERMINATION_DEAD_POSITION;
    case Termination::kThreefoldRepetition: return v1::TERMINATION_THREEFOLD_REPETITION;
    case Termination::kFivefoldRepetition: return v1::TERMINATION_FIVEFOLD_REPETITION;
    case Termination::kFiftyMoves: return v1::TERMINATION_FIFTY_MOVES;
    case Termination::kSeventyFiveMoves: return v1::TERMINATION_SEVENTY_FIVE_MOVES;
    case Termination::kTimeout: return v1::TERMINATION_TIMEOUT;
    case Termination::kBothFlags: return v1::TERMINATION_BOTH_FLAGS;
    case Termination::kResignation: return v1::TERMINATION_RESIGNATION;
    case Termination::kAgreement: return v1::TERMINATION_AGREEMENT;
    case Termination::kIllegalMoves: return v1::TERMINATION_ILLEGAL_MOVES;
    case Termination::kAborted: return v1::TERMINATION_ABORTED;
    case Termination::kAbandoned: return v1::TERMINATION_ABANDONED;
    case Termination::kAbsence: return v1::TERMINATION_ABSENCE;
    case Termination::kMisconduct: return v1::TERMINATION_MISCONDUCT;
    case Termination::kWrongSetup: return v1::TERMINATION_WRONG_SETUP;
    case Termination::kQuickplayClaim: return v1::TERMINATION_QUICKPLAY_CLAIM;
    case Termination::kIllegalPosition: return v1::TERMINATION_ILLEGAL_POSITION;
    case Termination::kDeclared: return v1::TERMINATION_DECLARED;
    case Termination::kVariantRule: return v1::TERMINATION_VARIANT_RULE;
    case Termination::kAdjudicated: return v1::TERMINATION_ADJUDICATED;
  }
  return v1::TERMINATION_UNSPECIFIED;
}

constexpr v1::Breach Encode(Irregularity::Kind value) {
  switch (value) {
    case Irregularity::Kind::kIllegalMove: return v1::BREACH_ILLEGAL_MOVE;
    case Irregularity::Kind::kKingTaken: return v1::BREACH_KING_TAKEN;
    case Irregularity::Kind::kUnreplacedPawn: return v1::BREACH_UNREPLACED_PAWN;
    case Irregularity::Kind::kPressWithoutMove: return v1::BREACH_PRESS_WITHOUT_MOVE;
    case Irregularity::Kind::kTwoHands: return v1::BREACH_TWO_HANDS;
    case Irregularity::Kind::kTouchMove: return v1::BREACH_TOUCH_MOVE;
  }
  return v1::BREACH_UNSPECIFIED;
}

constexpr v1::SetupFault Encode(event::ReportSetup::Fault value) {
  switch (value) {
    case event::ReportSetup::Fault::kPieces: return v1::SETUP_FAULT_PIECES;
    case event::ReportSetup::Fault::kBoardReversed: return v1::SETUP_FAULT_BOARD_REVERSED;
    case event::ReportSetup::Fault::kColorsReversed: return v1::SETUP_FAULT_COLORS_REVERSED;
  }
  return v1::SETUP_FAULT_UNSPECIFIED;
}

constexpr v1::Reason Encode(Reason value) {
  switch (value) {
    case Reason::kNoPiece: return v1::REASON_NO_PIECE;
    case Reason::kNotYourTurn: return v1::REASON_NOT_YOUR_TURN;
    case Reason::kOwnPieceOnTarget: return v1::REASON_OWN_PIECE_ON_TARGET;
    case Reason::kWrongMovement: return v1::REASON_WRONG_MOVEMENT;
    case Reason::kPathBlocked: return v1::REASON_PATH_BLOCKED;
    case Reason::kPinned: return v1::REASON_PINNED;
    case Reason::kLeavesKingInCheck: return v1::REASON_LEAVES_KING_IN_CHECK;
    case Reason::kKingIntoCheck: return v1::REASON_KING_INTO_CHECK;
    case Reason::kCastlingRightLost: return v1::REASON_CASTLING_RIGHT_LOST;
    case Reason::kCastlingPathBlocked: return v1::REASON_CASTLING_PATH_BLOCKED;
    case Reason::kCastlingOutOfCheck: return v1::REASON_CASTLING_OUT_OF_CHECK;
    case Reason::kCastlingThroughCheck: return v1::REASON_CASTLING_THROUGH_CHECK;
    case Reason::kCastlingIntoCheck: return v1::REASON_CASTLING_INTO_CHECK;
    case Reason::kEnPassantExpired: return v1::REASON_EN_PASSANT_EXPIRED;
    case Reason::kPromotionMissing: return v1::REASON_PROMOTION_MISSING;
    case Reason::kPromotionInvalid: return v1::REASON_PROMOTION_INVALID;
    case Reason::kAmbiguous: return v1::REASON_AMBIGUOUS;
    case Reason::kNothingToCapture: return v1::REASON_NOTHING_TO_CAPTURE;
    case Reason::kCapturesKing: return v1::REASON_CAPTURES_KING;
    case Reason::kCaptureCompulsory: return v1::REASON_CAPTURE_COMPULSORY;
    case Reason::kExplodesOwnKing: return v1::REASON_EXPLODES_OWN_KING;
    case Reason::kKingCannotCapture: return v1::REASON_KING_CANNOT_CAPTURE;
    case Reason::kGivesCheck: return v1::REASON_GIVES_CHECK;
    case Reason::kNotInHand: return v1::REASON_NOT_IN_HAND;
    case Reason::kDropOnOccupiedSquare: return v1::REASON_DROP_ON_OCCUPIED_SQUARE;
    case Reason::kPawnDropOnEndRank: return v1::REASON_PAWN_DROP_ON_END_RANK;
    case Reason::kNoCastling: return v1::REASON_NO_CASTLING;
    case Reason::kGameOver: return v1::REASON_GAME_OVER;
  }
  return v1::REASON_UNSPECIFIED;
}

constexpr v1::Verdict Encode(Verdict value) {
  switch (value) {
    case Verdict::kWinnable: return v1::VERDICT_WINNABLE;
    case Verdict::kUnwinnable: return v1::VERDICT_UNWINNABLE;
    case Verdict::kUndetermined: return v1::VERDICT_UNDETERMINED;
  }
  return v1::VERDICT_UNSPECIFIED;
}

constexpr v1::Stage Encode(Stage value) {
  switch (value) {
    case Stage::kNone: return v1::STAGE_UNSPECIFIED;
    case Stage::kMaterial: return v1::STAGE_MATERIAL;
    case Stage::kNarrowTree: return v1::STAGE_NARROW_TREE;
    case Stage::kBlockade: return v1::STAGE_BLOCKADE;
    case Stage::kClosure: return v1::STAGE_CLOSURE;
    case Stage::kSearch: return v1::STAGE_SEARCH;
  }
  return v1::STAGE_UNSPECIFIED;
}

constexpr v1::Answer Encode(Answer value) {
  switch (value) {
    case Answer::kDeclareDraw: return v1::ANSWER_DECLARE_DRAW;
    case Answer::kReject: return v1::ANSWER_REJECT;
    case Answer::kWatch: return v1::ANSWER_WATCH;
    case Answer::kReinstate: return v1::ANSWER_REINSTATE;
    case Answer::kLetStand: return v1::ANSWER_LET_STAND;
    case Answer::kUphold: return v1::ANSWER_UPHOLD;
  }
  return v1::ANSWER_UNSPECIFIED;
}

constexpr v1::Score Encode(Score value) {
  switch (value) {
    case Score::kPoint: return v1::SCORE_POINT;
    case Score::kHalfPoint: return v1::SCORE_HALF_POINT;
    case Score::kNothing: return v1::SCORE_NOTHING;
  }
  return v1::SCORE_UNSPECIFIED;
}

constexpr v1::StopPurpose Encode(event::StopClocks::Purpose value) {
  switch (value) {
    case event::StopClocks::Purpose::kOther: return v1::STOP_PURPOSE_UNSPECIFIED;
    case event::StopClocks::Purpose::kFetchArbiter: return v1::STOP_PURPOSE_FETCH_ARBITER;
    case event::StopClocks::Purpose::kFetchPiece: return v1::STOP_PURPOSE_FETCH_PIECE;
  }
  return v1::STOP_PURPOSE_UNSPECIFIED;
}

constexpr v1::Decision Encode(Decision value) {
  switch (value) {
    case Decision::kAccepted: return v1::DECISION_ACCEPTED;
    case Decision::kRefused: return v1::DECISION_REFUSED;
    case Decision::kIrregular: return v1::DECISION_IRREGULAR;
    case Decision::kReferred: return v1::DECISION_REFERRED;
  }
  return v1::DECISION_UNSPECIFIED;
}

constexpr v1::Question Encode(Question value) {
  switch (value) {
    case Question::kUnplayablePosition: return v1::QUESTION_UNPLAYABLE_POSITION;
    case Question::kIrregularEnding: return v1::QUESTION_IRREGULAR_ENDING;
    case Question::kQuickplayClaim: return v1::QUESTION_QUICKPLAY_CLAIM;
    case Question::kQuickplayWatch: return v1::QUESTION_QUICKPLAY_WATCH;
    case Question::kQuickplayFlag: return v1::QUESTION_QUICKPLAY_FLAG;
    case Question::kSetupComplaint: return v1::QUESTION_SETUP_COMPLAINT;
    case Question::kIncrementRequest: return v1::QUESTION_INCREMENT_REQUEST;
  }
  return v1::QUESTION_UNSPECIFIED;
}

constexpr v1::Phase Encode(Phase value) {
  switch (value) {
    case Phase::kPlaying: return v1::PHASE_PLAYING;
    case Phase::kIrregular: return v1::PHASE_IRREGULAR;
    case Phase::kStopped: return v1::PHASE_STOPPED;
    case Phase::kReferred: return v1::PHASE_REFERRED;
    case Phase::kOver: return v1::PHASE_OVER;
  }
  return v1::PHASE_UNSPECIFIED;
}

constexpr v1::RulingCode Encode(RulingCode value) {
  switch (value) {
#define ARBITER_RULING_CODE(name, api_name) case RulingCode::name: return v1::RULING_CODE_##api_name;
#include "core/wording/catalogue.inc"
  }
  return v1::RULING_CODE_UNSPECIFIED;
}

constexpr v1::Finding::Kind Encode(Finding::Kind value) {
  switch (value) {
    case Finding::Kind::kIllegalMove: return v1::Finding::KIND_ILLEGAL_MOVE;
    case Finding::Kind::kAmbiguousMove: return v1::Finding::KIND_AMBIGUOUS_MOVE;
    case Finding::Kind::kMovesAfterEnd: return v1::Finding::KIND_MOVES_AFTER_END;
    case Finding::Kind::kWrongResult: return v1::Finding::KIND_WRONG_RESULT;
    case Finding::Kind::kResultMismatch: return v1::Finding::KIND_RESULT_MISMATCH;
    case Finding::Kind::kImpossibleClock: return v1::Finding::KIND_IMPOSSIBLE_CLOCK;
    case Finding::Kind::kSyntax: return v1::Finding::KIND_SYNTAX;
    case Finding::Kind::kBadPosition: return v1::Finding::KIND_BAD_POSITION;
    case Finding::Kind::kUnsupportedVariant: return v1::Finding::KIND_UNSUPPORTED_VARIANT;
    case Finding::Kind::kOverLimit: return v1::Finding::KIND_OVER_LIMIT;
    case Finding::Kind::kFalseClaim: return v1::Finding::KIND_FALSE_CLAIM;
    case Finding::Kind::kResultSignal: return v1::Finding::KIND_RESULT_SIGNAL;
    case Finding::Kind::kUnreadableTag: return v1::Finding::KIND_UNREADABLE_TAG;
    case Finding::Kind::kEncoding: return v1::Finding::KIND_ENCODING;
    case Finding::Kind::kMoveNumber: return v1::Finding::KIND_MOVE_NUMBER;
  }
  return v1::Finding::KIND_UNSPECIFIED;
}

constexpr v1::Role Encode(Role value) {
  switch (value) {
    case Role::kPawn: return v1::ROLE_PAWN;
    case Role::kKnight: return v1::ROLE_KNIGHT;
    case Role::kBishop: return v1::ROLE_BISHOP;
    case Role::kRook: return v1::ROLE_ROOK;
    case Role::kQueen: return v1::ROLE_QUEEN;
    case Role::kKing: return v1::ROLE_KING;
  }
  return v1::ROLE_UNSPECIFIED;
}

constexpr v1::Incident::Kind Encode(Incident::Kind value) {
  switch (value) {
    case Incident::Kind::kIllegalMove: return v1::Incident::KIND_ILLEGAL_MOVE;
    case Incident::Kind::kWrongClaim: return v1::Incident::KIND_WRONG_CLAIM;
    case Incident::Kind::kMisconduct: return v1::Incident::KIND_MISCONDUCT;
    case Incident::Kind::kOtherHand: return v1::Incident::KIND_OTHER_HAND;
    case Incident::Kind::kGift: return v1::Incident::KIND_GIFT;
    case Incident::Kind::kClockCorrection: return v1::Incident::KIND_CLOCK_CORRECTION;
    case Incident::Kind::kPositionCorrection: return v1::Incident::KIND_POSITION_CORRECTION;
    case Incident::Kind::kMoveWithdrawn: return v1::Incident::KIND_MOVE_WITHDRAWN;
    case Incident::Kind::kBerserk: return v1::Incident::KIND_BERSERK;
    case Incident::Kind::kResumed: return v1::Incident::KIND_RESUMED;
    case Incident::Kind::kLateMove: return v1::Incident::KIND_LATE_MOVE;
    case Incident::Kind::kResultDeclared: return v1::Incident::KIND_RESULT_DECLARED;
    case Incident::Kind::kReopened: return v1::Incident::KIND_REOPENED;
    case Incident::Kind::kEntriesStruck: return v1::Incident::KIND_ENTRIES_STRUCK;
    case Incident::Kind::kIncrementGranted: return v1::Incident::KIND_INCREMENT_GRANTED;
  }
  return v1::Incident::KIND_UNSPECIFIED;
}

constexpr v1::Severity Encode(Finding::Severity value) {
  switch (value) {
    case Finding::Severity::kError: return v1::SEVERITY_ERROR;
    case Finding::Severity::kWarning: return v1::SEVERITY_WARNING;
  }
  return v1::SEVERITY_UNSPECIFIED;
}

// clang-format on

template <typename Enum>
constexpr auto Encode(std::optional<Enum> value) -> decltype(Encode(*value)) {
  return value ? Encode(*value) : decltype(Encode(*value)){};
}

template <typename Enum>
constexpr int WireNumber(Enum value) {
  return Encode(value) == 0 ? kNoNumber : static_cast<int>(Encode(value));
}

// The value of a required enum field.
template <typename Enum>
absl::StatusOr<Enum> DecodeEnum(int number, std::string_view field) {
  if (const std::optional<Enum> value = WithNumber<Enum, WireNumber<Enum>>(number)) return *value;
  return number == 0 ? Missing(field) : UnknownValue(field, number);
}

template <typename Enum>
absl::StatusOr<std::optional<Enum>> DecodeOptionalEnum(int number, std::string_view field) {
  const std::optional<Enum> value = WithNumber<Enum, WireNumber<Enum>>(number);
  if (!value && number != 0) return UnknownValue(field, number);
  return value;
}

}  // namespace arbiter

#endif  // SERVICE_API_ENUMS_H_
