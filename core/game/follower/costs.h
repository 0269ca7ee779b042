// What each oddity costs an account. The rarer it is at a real board, the more. Lifting a piece,
// putting it back and making a move in plain sight cost nothing.

#ifndef CORE_GAME_FOLLOWER_COSTS_H_
#define CORE_GAME_FOLLOWER_COSTS_H_

namespace arbiter::cost {

// An account that costs no more than this above the best is its rival: either may be the truth.
inline constexpr int kRivalry = 4;
// One that costs more than this above the best is forgotten.
inline constexpr int kHopeless = 30;
// Missed plies are looked for up to this much, and one unseen move, above an account that fits.
inline constexpr int kWorthSearching = 5;

// A piece shows on a square that it is only passing. It must be more than `kRivalry`, or no move
// that could go further would be told when it lands.
inline constexpr int kPassing = 5;
// A hand that had put a piece down takes it to a square off its line.
inline constexpr int kChangeOfMind = 12;
// The reply has landed too by then.
inline constexpr int kAfterTheReply = 10;

// A move is made while another piece is missing. Most of it comes back if that piece then moves or
// is taken, for it was in the opponent's hand.
inline constexpr int kMissing = 6;
inline constexpr int kWasInHand = 5;
// For each move, and each piece after the first that is missing then.
inline constexpr int kAlsoMissing = 3;
// For each piece after the first that vanishes in one frame, with no move to explain it.
inline constexpr int kVanishingTogether = 4;

// The next two are less and more after a jump: a frame with more changes than one hand makes.
// A move whose piece was never seen on its new square.
inline constexpr int kUnseenMove = 14;
inline constexpr int kUnseenMoveInJump = 7;
// A piece shows where no move takes it.
inline constexpr int kOutOfPlace = 18;
inline constexpr int kOutOfPlaceInJump = 26;
// A move is made while one stands so.
inline constexpr int kLeftOutOfPlace = 12;
// Plies that were seen, but never told, did not stand.
inline constexpr int kFreshStart = 12;

}  // namespace arbiter::cost

#endif  // CORE_GAME_FOLLOWER_COSTS_H_
