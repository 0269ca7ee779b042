// An account is one story of what the frames so far have shown.

#ifndef CORE_GAME_FOLLOWER_ACCOUNT_H_
#define CORE_GAME_FOLLOWER_ACCOUNT_H_

#include <algorithm>
#include <bitset>
#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "core/variants/situation.h"

namespace arbiter {

// A line starts from the anchor, which is the position after the last ply that is final.
inline constexpr int kLongestLine = 96;
using Plies = absl::InlinedVector<Move, 12>;
using PlySet = std::bitset<kLongestLine>;  // By index in a line.

// The pieces that `position` has and the frame lacks are in a hand, or are not being detected.
// Those that the frame has and `position` lacks are on their way, or out of place.
struct Account {
  int plies() const { return static_cast<int>(line.size()); }

  Plies line;
  PlySet doubtful;    // An account as good, which led to the same position, made these otherwise.
  Position position;  // After `line`.
  int cost = 0;       // Of its oddities, less that of the best account; see costs.h.
  int movable = 0;    // Of the last plies, how many a hand may still be making.
  SquareSet excused;  // The pieces that were missing or out of place while a move was made.
  bool is_far_fetched = false;  // Its doubtful plies may never have been played at all.
};

inline int CommonPlies(const Plies& a, const Plies& b) {
  return static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
}

// Whether the account has the first `plies` of those `told`.
inline bool BeginsWith(const Account& account, const Plies& told, int plies) {
  return CommonPlies(account.line, told) >= plies;
}

// The plies of `line` that `other` lacks or makes differently.
inline PlySet WhereTheyDiffer(const Plies& line, const Plies& other) {
  PlySet differing;
  for (size_t i = 0; i < line.size(); ++i) differing[i] = i >= other.size() || line[i] != other[i];
  return differing;
}

inline Position PositionAfter(Position position, const Plies& line, int plies) {
  for (int i = 0; i < plies; ++i) position.Play(line[i]);
  return position;
}

inline void TakeLastPly(Account& account, const Position& anchor) {
  account.line.pop_back();
  account.doubtful[account.plies()] = false;
  account.position = PositionAfter(anchor, account.line, account.plies());
  account.movable = std::max(account.movable - 1, 0);
}

// The position after `moves`, unless one of them is not legal.
inline std::optional<Position> PlayIfLegal(Position position, std::span<const Move> moves) {
  for (const Move move : moves) {
    if (!Situation(position).Admits(move)) return std::nullopt;
    position.Play(move);
  }
  return position;
}

}  // namespace arbiter

#endif  // CORE_GAME_FOLLOWER_ACCOUNT_H_
