// What can happen in a game. Each action says who may do it and where.

#ifndef CORE_GAME_STATE_EVENT_H_
#define CORE_GAME_STATE_EVENT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "core/notation/language.h"
#include "core/rules/adjudication.h"
#include "core/rules/outcome.h"
#include "core/rules/ruleset.h"
#include "core/variants/situation.h"

namespace arbiter {

enum class Actor : uint8_t { kPlayer, kArbiter, kEither };
enum class Venue : uint8_t { kOnline, kOverTheBoard, kBoth };

struct Scope {
  Actor actor;
  Venue venue;
  bool after_the_end = false;   // It is heard in a finished game too.
  bool heard_late = false;      // It has a procedure of its own for a finished game.
  bool may_show_clock = false;  // It can bring a real clock's reading, which flags wait for.
  const Article* spectators_barred_by = &articles::kSpectator;
  bool needs_time_left = false;  // It could save its sender from a flag that is yet to be found.
  bool open_to_players = false;  // A backend may pass it on from a player, unread.
};

constexpr Scope OpenToPlayers(Scope scope) {
  scope.open_to_players = true;
  return scope;
}
constexpr Scope WithTimeLeft(Actor actor, Venue venue) {
  return {.actor = actor, .venue = venue, .needs_time_left = true};
}

// The arbiter's answers to what only a person can decide.
enum class Answer : uint8_t { kDeclareDraw = 1, kReject, kWatch, kReinstate, kLetStand, kUphold };

// What the opponent scores when the arbiter declares a game lost (FIDE 11.7, 12.9.6).
enum class Score : uint8_t { kPoint, kHalfPoint, kNothing };

namespace event {

struct Tick {
  static constexpr Scope kScope{.actor = Actor::kEither, .venue = Venue::kBoth, .heard_late = true};
};

// Online, a move sent. Over the board, a piece released.
struct MakeMove {
  static constexpr Scope kScope = OpenToPlayers(
      {.actor = Actor::kPlayer, .venue = Venue::kBoth, .heard_late = true, .may_show_clock = true});
  std::string text;
  Language language;
  std::optional<int> ply;  // The ply it is meant to be, counting from 1.
  absl::Duration lag;
  bool two_hands = false;
  std::string comment;  // For the PGN.
  // What the real clock shows once the move is completed. It prevails, and stands for the press.
  std::optional<absl::Duration> remaining;
  std::optional<EngineScore> score;
};
struct PressClock {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
  bool other_hand = false;
};
struct Touch {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
  Square square;
};
struct Adjust {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
  Square square;
};
// Taking back one's own illegal or touch-breaking move before completing it.
struct RetractMove {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
};
struct ClaimTouchMove {
  static constexpr Scope kScope = OpenToPlayers({Actor::kEither, Venue::kOverTheBoard});
};
struct ClaimIllegalMove {
  static constexpr Scope kScope = OpenToPlayers({Actor::kEither, Venue::kOverTheBoard});
};

struct OfferDraw {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kBoth));
};
struct AcceptDraw {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kBoth));
};
struct DeclineDraw {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kBoth});
};
struct ClaimDraw {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kBoth));
  std::string move;  // Declared but not yet played; may be empty.
  Language language;
};
struct ClaimQuickplayDraw {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
};
struct ClaimFlag {
  static constexpr Scope kScope = OpenToPlayers({.actor = Actor::kEither,
                                                 .venue = Venue::kBoth,
                                                 .heard_late = true,
                                                 .spectators_barred_by = &articles::kFlagCall});
  bool order_unknown = false;  // The arbiter's finding that nobody saw which flag fell first.
};
struct Resign {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kBoth});
};

struct OfferTakeback {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kOnline));
};
struct AcceptTakeback {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kOnline));
};
struct DeclineTakeback {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOnline});
};
struct GiveTime {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOnline});
  absl::Duration amount;
};
struct Abort {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kEither, Venue::kOnline));
};
struct Abandon {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kBoth));
};

struct StopClocks {
  static constexpr Scope kScope = OpenToPlayers({Actor::kEither, Venue::kBoth});
  enum class Purpose : uint8_t { kOther, kFetchArbiter, kFetchPiece } purpose = Purpose::kOther;
};
struct ResumeClocks {
  static constexpr Scope kScope = OpenToPlayers({Actor::kEither, Venue::kBoth});
};
// From a player it is only a complaint, for the arbiter to uphold or reject.
struct ReportSetup {
  static constexpr Scope kScope = OpenToPlayers({Actor::kEither, Venue::kBoth});
  enum class Fault : uint8_t { kPieces, kBoardReversed, kColorsReversed } fault = Fault::kPieces;
  std::optional<Situation> correct;  // To restart from; by default, the variant's own start.
};

struct Decide {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kOverTheBoard};
  Answer answer;
};
struct ReportConduct {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kBoth};
  Color offender;
  Misconduct kind;
  std::optional<Penalty> penalty;        // By default, the ruleset's for this kind.
  std::optional<absl::Duration> amount;  // Of a time penalty.
  Score opponent_score = Score::kPoint;  // With a loss.
};
struct ReportSpectator {
  static constexpr Scope kScope{Actor::kEither, Venue::kBoth};
};
struct ReportAbsence {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kBoth};
  ByColor<bool> absent;
};
struct CorrectClock {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kBoth};
  ByColor<std::optional<absl::Duration>> remaining;
};
struct CorrectPosition {
  static constexpr Scope kScope{
      .actor = Actor::kArbiter, .venue = Venue::kBoth, .heard_late = true};
  std::variant<int, Situation> target;  // The number of plies to go back to, or a new position.
  bool numbered = true;  // The new position's move number is the game's, and periods go by it.
};

struct DeclareResult {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kBoth, true};
  static constexpr size_t kLongestReason = 256;
  Result result = Result::kCancelled;  // Any but `kOngoing`.
  std::string reason;
};
struct Reopen {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kBoth, true};
};
struct Berserk {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOnline});
};
struct Premove {
  static constexpr Scope kScope =
      OpenToPlayers({.actor = Actor::kPlayer, .venue = Venue::kOnline, .heard_late = true});
  static constexpr size_t kMostMoves = 32;  // With `then`.
  std::string text;                         // Empty to cancel.
  Language language;
  std::vector<std::string> then;
  std::optional<int> ply;
  absl::Duration lag;
};
// What an electronic board sees.
struct SeeBoard {
  static constexpr Scope kScope{.actor = Actor::kArbiter,
                                .venue = Venue::kBoth,
                                .after_the_end = true,
                                .may_show_clock = true};
  Board placement;
  ByColor<std::optional<absl::Duration>> remaining;  // What the real clock shows.
  bool assume = false;  // Where more than one line of missed plies fits, take one.
};
// The next three are the findings of an arbiter who comes after the event.
struct ReportTouch {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kOverTheBoard};
  Color offender;
  std::vector<Square> squares;  // In the order touched.
};
struct ReportIllegalMove {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kOverTheBoard};
  Color offender;
  std::string text;  // May be empty.
  Language language;
};
struct ReportFlag {
  static constexpr Scope kScope{Actor::kArbiter, Venue::kOverTheBoard};
  ByColor<bool> down;
  std::optional<Color> first;  // Of two, if that is known.
};
// The backend's word about the event's player.
struct Disconnect {
  static constexpr Scope kScope{Actor::kPlayer, Venue::kOnline};
};
struct Reconnect {
  static constexpr Scope kScope{Actor::kPlayer, Venue::kOnline};
};
struct ClaimAbandonment {
  static constexpr Scope kScope = OpenToPlayers(WithTimeLeft(Actor::kPlayer, Venue::kOnline));
  bool draw = false;
};
// Conditional moves. Each line starts with the opponent's.
struct MakePlan {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOnline});
  static constexpr size_t kMostMoves = 256;  // In all lines.
  std::vector<std::vector<std::string>> lines;
  Language language;
};

// For five seconds a move, in the last two minutes.
struct RequestIncrement {
  static constexpr Scope kScope = OpenToPlayers({Actor::kPlayer, Venue::kOverTheBoard});
};

}  // namespace event

// In the order of the API's fields. Tokens rest on it too, so add at the end.
using Action =
    std::variant<event::Tick, event::MakeMove, event::PressClock, event::Touch, event::Adjust,
                 event::RetractMove, event::ClaimTouchMove, event::ClaimIllegalMove,
                 event::OfferDraw, event::AcceptDraw, event::DeclineDraw, event::ClaimDraw,
                 event::ClaimQuickplayDraw, event::ClaimFlag, event::Resign, event::OfferTakeback,
                 event::AcceptTakeback, event::DeclineTakeback, event::GiveTime, event::Abort,
                 event::Abandon, event::StopClocks, event::ResumeClocks, event::ReportSetup,
                 event::Decide, event::ReportConduct, event::ReportSpectator, event::ReportAbsence,
                 event::CorrectClock, event::CorrectPosition, event::DeclareResult, event::Reopen,
                 event::Berserk, event::Premove, event::SeeBoard, event::ReportTouch,
                 event::ReportIllegalMove, event::ReportFlag, event::Disconnect, event::Reconnect,
                 event::ClaimAbandonment, event::MakePlan, event::RequestIncrement>;

// By the action's index.
inline constexpr auto kScopes = []<typename... A>(const std::variant<A...>* /*type*/) {
  return std::array{A::kScope...};
}(static_cast<const Action*>(nullptr));

inline Scope ScopeOf(const Action& action) { return kScopes[action.index()]; }

// Why what a player sent is no action that can be heard.
struct Flaw {
  enum class Kind : uint8_t { kNotForPlayers, kNoMove, kNoSecretMove, kMalformed };

  Kind kind = Kind::kNotForPlayers;
  std::string text;  // That is no move, or that says what is malformed.
};

struct Event {
  absl::Time time;
  std::optional<Color> player;  // Unset for the arbiter, the backend or a spectator.
  Action action;
  bool by_spectator = false;
  bool only_if_ongoing = false;  // Refused in a finished game, even if it would be heard there.
  bool from_player = false;      // In the player's own words, so it must be `open_to_players`.
  std::optional<Flaw> flaw;      // With this it is refused, whatever the action.
  // It came this long before `time`, which is the earliest that the game still allowed. Online, a
  // move is not charged for that.
  absl::Duration overtaken_by;
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_EVENT_H_
