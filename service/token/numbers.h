// The numbers that tokens store for enums. Once released, a number never changes.

#ifndef SERVICE_TOKEN_NUMBERS_H_
#define SERVICE_TOKEN_NUMBERS_H_

#include "core/base/numbering.h"
#include "core/game/state/state.h"

namespace arbiter {

// clang-format off
constexpr int TokenNumber(Rulebook value) {
  switch (value) {
    case Rulebook::kFide: return 0;
    case Rulebook::kClub: return 1;
    case Rulebook::kUsChess: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Completion value) {
  switch (value) {
    case Completion::kOnReceipt: return 0;
    case Completion::kOnRelease: return 1;
    case Completion::kOnPress: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(CategoryScheme value) {
  switch (value) {
    case CategoryScheme::kFide: return 0;
    case CategoryScheme::kClub: return 1;
    case CategoryScheme::kLichess: return 2;
    case CategoryScheme::kUsChess: return 3;
    case CategoryScheme::kChessCom: return 4;
  }
  return kNoNumber;
}

constexpr int TokenNumber(DrawRule value) {
  switch (value) {
    case DrawRule::kOff: return 0;
    case DrawRule::kClaim: return 1;
    case DrawRule::kClaimOrDeclare: return 2;
    case DrawRule::kAutomatic: return 3;
    case DrawRule::kAutomaticOrDeclare: return 4;
  }
  return kNoNumber;
}

constexpr int TokenNumber(MateTest value) {
  switch (value) {
    case MateTest::kExact: return 0;
    case MateTest::kMaterial: return 1;
    case MateTest::kUsChess: return 2;
    case MateTest::kChessCom: return 3;
  }
  return kNoNumber;
}

constexpr int TokenNumber(MoveNotation value) {
  switch (value) {
    case MoveNotation::kAny: return 0;
    case MoveNotation::kSanOrUci: return 1;
    case MoveNotation::kUci: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(FlagCaller value) {
  switch (value) {
    case FlagCaller::kAutomatic: return 0;
    case FlagCaller::kPlayerOrArbiter: return 1;
    case FlagCaller::kPlayer: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(BothFlags value) {
  switch (value) {
    case BothFlags::kFirstLosesElseDraw: return 0;
    case BothFlags::kDraw: return 1;
    case BothFlags::kFirstLosesElsePlayOn: return 2;
    case BothFlags::kPlayOnUntilLastPeriod: return 3;
  }
  return kNoNumber;
}

constexpr int TokenNumber(WrongSetup value) {
  switch (value) {
    case WrongSetup::kNotApplicable: return 0;
    case WrongSetup::kCancel: return 1;
    case WrongSetup::kRestart: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Scorekeeping value) {
  switch (value) {
    case Scorekeeping::kNone: return 0;
    case Scorekeeping::kUnlessShortOfTime: return 1;
    case Scorekeeping::kUnlessShortInThisPeriod: return 2;
    case Scorekeeping::kUnlessEitherIsShort: return 3;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Misconduct value) {
  switch (value) {
    case Misconduct::kOutsideHelp: return 0;
    case Misconduct::kDevice: return 1;
    case Misconduct::kNotes: return 2;
    case Misconduct::kDistraction: return 3;
    case Misconduct::kClockHandling: return 4;
    case Misconduct::kScoresheet: return 5;
    case Misconduct::kAnalysisBoard: return 6;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Penalty value) {
  switch (value) {
    case Penalty::kWarning: return 0;
    case Penalty::kAddTime: return 1;
    case Penalty::kReduceTime: return 2;
    case Penalty::kLoss: return 3;
    case Penalty::kBothLose: return 4;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Category value) {
  switch (value) {
    case Category::kUntimed: return 0;
    case Category::kUltraBullet: return 1;
    case Category::kBullet: return 2;
    case Category::kBlitz: return 3;
    case Category::kRapid: return 4;
    case Category::kClassical: return 5;
    case Category::kCorrespondence: return 6;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Color value) {
  switch (value) {
    case Color::kWhite: return 0;
    case Color::kBlack: return 1;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Variant value) {
  switch (value) {
    case Variant::kStandard: return 0;
    case Variant::kChess960: return 1;
    case Variant::kThreeCheck: return 2;
    case Variant::kKingOfTheHill: return 3;
    case Variant::kRacingKings: return 4;
    case Variant::kHorde: return 5;
    case Variant::kAntichess: return 6;
    case Variant::kAtomic: return 7;
    case Variant::kCrazyhouse: return 8;
  }
  return kNoNumber;
}

constexpr int TokenNumber(DelayKind value) {
  switch (value) {
    case DelayKind::kSimple: return 0;
    case DelayKind::kBronstein: return 1;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Result value) {
  switch (value) {
    case Result::kOngoing: return 1;
    case Result::kWhiteWins: return 2;
    case Result::kBlackWins: return 3;
    case Result::kDraw: return 4;
    case Result::kBothLose: return 5;
    case Result::kCancelled: return 6;
    case Result::kHalfToWhite: return 7;
    case Result::kHalfToBlack: return 8;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Termination value) {
  switch (value) {
    case Termination::kNone: return 0;
    case Termination::kCheckmate: return 1;
    case Termination::kStalemate: return 2;
    case Termination::kInsufficientMaterial: return 3;
    case Termination::kDeadPosition: return 4;
    case Termination::kThreefoldRepetition: return 5;
    case Termination::kFivefoldRepetition: return 6;
    case Termination::kFiftyMoves: return 7;
    case Termination::kSeventyFiveMoves: return 8;
    case Termination::kTimeout: return 9;
    case Termination::kBothFlags: return 10;
    case Termination::kResignation: return 11;
    case Termination::kAgreement: return 12;
    case Termination::kIllegalMoves: return 13;
    case Termination::kAborted: return 14;
    case Termination::kAbandoned: return 15;
    case Termination::kAbsence: return 16;
    case Termination::kMisconduct: return 17;
    case Termination::kWrongSetup: return 18;
    case Termination::kQuickplayClaim: return 19;
    case Termination::kIllegalPosition: return 20;
    case Termination::kDeclared: return 21;
    case Termination::kVariantRule: return 22;
    case Termination::kAdjudicated: return 23;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Irregularity::Kind value) {
  switch (value) {
    case Irregularity::Kind::kIllegalMove: return 0;
    case Irregularity::Kind::kKingTaken: return 1;
    case Irregularity::Kind::kUnreplacedPawn: return 2;
    case Irregularity::Kind::kPressWithoutMove: return 3;
    case Irregularity::Kind::kTwoHands: return 4;
    case Irregularity::Kind::kTouchMove: return 5;
  }
  return kNoNumber;
}

constexpr int TokenNumber(event::ReportSetup::Fault value) {
  switch (value) {
    case event::ReportSetup::Fault::kPieces: return 0;
    case event::ReportSetup::Fault::kBoardReversed: return 1;
    case event::ReportSetup::Fault::kColorsReversed: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(QuickplayClaim::Stage value) {
  switch (value) {
    case QuickplayClaim::Stage::kMade: return 0;
    case QuickplayClaim::Stage::kWatched: return 1;
    case QuickplayClaim::Stage::kFlagCalled: return 2;
  }
  return kNoNumber;
}

constexpr int TokenNumber(Incident::Kind value) {
  switch (value) {
    case Incident::Kind::kIllegalMove: return 0;
    case Incident::Kind::kWrongClaim: return 1;
    case Incident::Kind::kMisconduct: return 2;
    case Incident::Kind::kOtherHand: return 3;
    case Incident::Kind::kGift: return 4;
    case Incident::Kind::kClockCorrection: return 5;
    case Incident::Kind::kPositionCorrection: return 6;
    case Incident::Kind::kMoveWithdrawn: return 7;
    case Incident::Kind::kBerserk: return 8;
    case Incident::Kind::kResumed: return 9;
    case Incident::Kind::kLateMove: return 10;
    case Incident::Kind::kResultDeclared: return 11;
    case Incident::Kind::kReopened: return 12;
    case Incident::Kind::kEntriesStruck: return 13;
    case Incident::Kind::kIncrementGranted: return 14;
  }
  return kNoNumber;
}

// clang-format on

}  // namespace arbiter

#endif  // SERVICE_TOKEN_NUMBERS_H_
