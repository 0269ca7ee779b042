#ifndef CORE_RULES_ARTICLE_H_
#define CORE_RULES_ARTICLE_H_

#include <cstdint>
#include <string_view>

namespace arbiter {

// Whose numbering a ruling cites.
enum class Rulebook : uint8_t { kFide, kClub, kUsChess };

// Where one rule stands in each rulebook. FIDE's Laws fill the gaps.
struct Article {
  constexpr std::string_view In(Rulebook rulebook) const {
    const std::string_view own = rulebook == Rulebook::kClub ? club : us_chess;
    return rulebook == Rulebook::kFide || own.empty() ? fide : own;
  }

  std::string_view fide;
  std::string_view club;
  std::string_view us_chess;
};

namespace articles {

// The end of the game.
inline constexpr Article kCheckmate{"FIDE 5.1.1", "Club, End 1", "US Chess 13A"};
inline constexpr Article kResignation{"FIDE 5.1.2", "Club, End 1", "US Chess 13B"};
inline constexpr Article kStalemate{"FIDE 5.2.1", "Club, End 2", "US Chess 14A"};
inline constexpr Article kDeadPosition{"FIDE 5.2.2", "Club, End 3", "US Chess 14D"};
inline constexpr Article kAgreement{"FIDE 5.2.3", "Club, End 5", "US Chess 14B"};
inline constexpr Article kThreefold{"FIDE 9.2", "Club, End 6", "US Chess 14C"};
inline constexpr Article kFiftyMoves{"FIDE 9.3", "Club, End 4", "US Chess 14F"};
inline constexpr Article kFivefold{"FIDE 9.6.1", "", "US Chess 14K"};
inline constexpr Article kSeventyFiveMoves{"FIDE 9.6.2", "", "US Chess 14K"};

// Offers and claims.
inline constexpr Article kDrawOffer{"FIDE 9.1.2.1", "Club, End 5", "US Chess 14B"};
inline constexpr Article kEarlyAgreement{"FIDE 9.1.1"};
inline constexpr Article kClaimAfterTouch{"FIDE 9.4", "", "US Chess 14C"};
inline constexpr Article kQuickplayInBlitz{"FIDE III.2.2"};
inline constexpr Article kIncrementRequest{"FIDE III.4"};
inline constexpr Article kWrongClaim{"FIDE 9.5.3", "", "US Chess 14C6"};
inline constexpr Article kQuickplay{"FIDE III.5", "Club, Clocks 7"};

// Clocks.
inline constexpr Article kPress{"FIDE 6.2.1", "Club, Moving 4", "US Chess 9G"};
inline constexpr Article kLatePress{"FIDE 6.2.2", "Club, Moving 4", "US Chess 9G"};
inline constexpr Article kOtherHand{"FIDE 6.2.3", "Club, Moving 3", "US Chess 16C1"};
inline constexpr Article kPeriods{"FIDE 6.4", "", "US Chess 13C"};
inline constexpr Article kAbsence{"FIDE 6.7", "", "US Chess 13D"};
inline constexpr Article kFlagCall{"FIDE 6.8", "Club, Clocks 3", "US Chess 13C1"};
inline constexpr Article kFlagLoses{"FIDE 6.9", "Club, Clocks 3", "US Chess 13C"};
inline constexpr Article kFlagDraws{"FIDE 6.9", "Club, Clocks 5", "US Chess 14E"};
inline constexpr Article kFlagDrawsByPlay{"FIDE 6.9", "Club, Clocks 5", "US Chess 14D4"};
inline constexpr Article kBlitzMaterial{"FIDE 6.9", "Club, Clocks 5", "US Chess, Chapter 11, 8d"};
inline constexpr Article kBothFlags{"FIDE III.3.1", "Club, Clocks 6", "US Chess 14G"};
inline constexpr Article kClockCorrection{"FIDE 6.10", "Club, Clocks 2", "US Chess 16P"};
inline constexpr Article kStoppingClocks{"FIDE 6.11", "Club, Clocks 4", "US Chess 5I"};

// Moving.
inline constexpr Article kFirstMove{"FIDE 1.2", "Club, Start 1", "US Chess 6A"};
inline constexpr Article kTurn{"FIDE 1.2", "", "US Chess 6B"};
inline constexpr Article kAdjusting{"FIDE 4.2", "Club, Moving 1", "US Chess 10A"};
inline constexpr Article kTouchMove{"FIDE 4.3", "Club, Moving 2", "US Chess 10B"};
inline constexpr Article kTouchCastling{"FIDE 4.4", "Club, Moving 2", "US Chess 10I"};
inline constexpr Article kNoDuty{"FIDE 4.5", "Club, Moving 2", "US Chess 10D"};
inline constexpr Article kRelease{"FIDE 4.7", "Club, Moving 4", "US Chess 9A"};
inline constexpr Article kLateTouchClaim{"FIDE 4.8", "Club, Moving 2", "US Chess 10J"};

// Irregularities.
inline constexpr Article kCorrection{"FIDE 7.6", "Club, Rapidplay 3", "US Chess 11"};
inline constexpr Article kWrongSetup{"FIDE 7.2.1", "Club, Mistakes", "US Chess 11F"};
inline constexpr Article kWrongSetupInRapid{"FIDE A.5.1", "Club, Rapidplay 2", "US Chess 11F"};
inline constexpr Article kBoardReversed{"FIDE 7.2.2", "Club, Mistakes", "US Chess 11G"};
inline constexpr Article kColorsReversed{"FIDE 7.3", "", "US Chess 11F"};
inline constexpr Article kIllegalMove{"FIDE 7.5.1", "Club, Rapidplay 3", "US Chess 11A"};
inline constexpr Article kUnreplacedPawn{"FIDE 7.5.2"};
inline constexpr Article kChoiceOfPiece{"FIDE 3.7.3.3", "", "US Chess 8F7"};
inline constexpr Article kPressWithoutMove{"FIDE 7.5.3"};
inline constexpr Article kTwoHands{"FIDE 7.5.4", "Club, Moving 3"};
inline constexpr Article kIllegalMovePenalty{"FIDE 7.5.5", "Club, General 2", "US Chess 11D"};
inline constexpr Article kIllegalMoveInBlitz{"FIDE 7.5.5", "Club, General 2",
                                             "US Chess, Chapter 11"};
inline constexpr Article kIllegalMoveStands{"FIDE A.5.2", "Club, Rapidplay 3", "US Chess 11A"};
inline constexpr Article kIllegalPosition{"FIDE A.5.4", "Club, Rapidplay 3"};

// Conduct.
inline constexpr Article kOutsideHelp{"FIDE 11.3.1", "", "US Chess 20E"};
inline constexpr Article kDevice{"FIDE 11.3.2.2", "", "US Chess 20N"};
inline constexpr Article kNotes{"FIDE 11.3.1", "Club, Scoresheets 2", "US Chess 20C"};
inline constexpr Article kDistraction{"FIDE 11.5", "Club, General 3", "US Chess 20G"};
inline constexpr Article kClockHandling{"FIDE 6.2.4", "Club, Clocks 2", "US Chess 16C"};
inline constexpr Article kScoresheet{"FIDE 8.1", "Club, Scoresheets 3", "US Chess 15A"};
inline constexpr Article kAnalysisBoard{"FIDE 11.3.1", "Club, General 4", "US Chess 20D"};
inline constexpr Article kSpectator{"FIDE 12.7", "Club, General 1", "US Chess 20M"};
inline constexpr Article kDeclaredResult{"FIDE 12.3"};
inline constexpr Article kLeaving{"FIDE 12.9.6"};

// Takebacks, gifts of time, aborts and leaving are customs of online play that no rulebook numbers.
inline constexpr Article kCustom{"Online custom"};
// Nor does any number the ending of an engine's game by its scores or its length.
inline constexpr Article kAdjudication{"Match rules"};

// How the pieces move. A `Violation` gives FIDE's number.
inline constexpr Article kMovement[] = {
    kTurn,
    {"FIDE 3.1", "", "US Chess 7"},
    {"FIDE 3.2", "", "US Chess 8D"},
    {"FIDE 3.3", "", "US Chess 8C"},
    {"FIDE 3.4", "", "US Chess 8B"},
    {"FIDE 3.5", "", "US Chess 7"},
    {"FIDE 3.6", "", "US Chess 8E"},
    {"FIDE 3.7", "", "US Chess 8F"},
    {"FIDE 3.7.3", "", "US Chess 8F"},
    {"FIDE 3.7.3.2", "", "US Chess 8F5"},
    {"FIDE 3.7.3.3", "", "US Chess 8F6"},
    {"FIDE 3.8.1", "", "US Chess 8A1"},
    {"FIDE 3.8.2.1", "", "US Chess 8A3"},
    {"FIDE 3.8.2.2", "", "US Chess 8A4"},
    {"FIDE 3.9.2", "", "US Chess 12"},
    {"FIDE 3.10.2", "", "US Chess 7"},
};

// The rule that FIDE numbers so, or that a variant names so.
constexpr Article OfViolation(std::string_view number) {
  for (const Article& article : kMovement) {
    if (article.fide == number) return article;
  }
  return {number};
}

}  // namespace articles
}  // namespace arbiter

#endif  // CORE_RULES_ARTICLE_H_
