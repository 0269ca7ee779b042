#ifndef CORE_GAME_STATE_HISTORY_H_
#define CORE_GAME_STATE_HISTORY_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "core/game/state/ply_marks.h"
#include "core/variants/line.h"

namespace arbiter {

// A position that no legal move produced.
struct Jump {
  int32_t ply = 0;               // The illegal move, or the last one before the set-up.
  bool by_illegal_move = false;  // Otherwise the arbiter set it up.
  Situation position;
  // What a set-up's move number adds to each side's count of moves. It is negative for an earlier
  // one.
  ByColor<int32_t> skipped_moves;
};

// From the ply after `ply` on, a side's clock readings include the time of `period`, even if its
// moves have not earned that: play went back, and too little was left to take the time away.
struct EarlyPeriod {
  friend bool operator==(const EarlyPeriod&, const EarlyPeriod&) = default;
  static auto Members(auto& self) { return std::tie(self.ply, self.color, self.period); }

  int32_t ply = 0;
  Color color = Color::kWhite;
  int32_t period = 0;
};

// The moves that each side has made in a game that reaches this position's move number.
ByColor<int32_t> MovesBefore(const Situation& position);

// Stands for the clock time of a ply from before the game was brought in, where none was given.
inline constexpr absl::Duration kNoReading = absl::InfiniteDuration();

// Everything played so far. Plies count from 1, and a position goes by the last ply played. Adding
// a move costs the same however long the game is; going back replays it once.
struct History {
  // One ply, as a replay meets it.
  struct Step {
    const Situation& before;
    Move move;  // For an illegal one, only its squares mean anything.
    bool legal;
    bool after_correction;  // The arbiter set up `before`.
    absl::Duration reading;
    bool queened = false;  // The pawn was left on the last rank, and became a queen (FIDE 7.5.2).
  };

  struct Comment {
    int32_t ply = 0;
    std::string text;
    bool is_long = false;  // Longer than an event's may be, as only a resumed game's can be.
  };
  static constexpr size_t kLongestComment = 1024;
  static constexpr size_t kMostCommentBytes = 256 << 10;

  // How things stood after a ply.
  struct Place {
    int32_t ply = 0;
    Situation position;
    int32_t repeatable_plies = 0;
    ByColor<int32_t> moves_made;
    ByColor<int32_t> last_ply;  // Each side's latest; 0 for none.
    ByColor<absl::Duration> last_reading;
    size_t reading_bytes = 0;  // How much of `readings` and `jumps` lies behind it.
    size_t jumps = 0;
  };

  const Situation& position() const { return line.position(); }
  int plies() const { return line.plies(); }
  // With those before `start`, and any that a set-up skipped.
  int moves_by(Color color) const {
    const int played = earlier_moves[color] + moves_made[color];
    return jumps.empty() ? played : std::max(played, moves_counted(color));
  }
  // What a time control counts. It differs in that a set-up with an earlier move number lowers it.
  int moves_counted(Color color) const { return MovesCounted(color, moves_made[color], plies()); }
  // The same for a side that has made `made` moves since `start`, by the set-ups up to `ply`.
  int MovesCounted(Color color, int made, int ply) const;
  int moves_by_both() const { return std::min(moves_by(Color::kWhite), moves_by(Color::kBlack)); }

  // `reading` is the mover's clock after the move, or zero in an untimed game.
  void Play(Move move, absl::Duration reading);
  void PlayIllegal(Square from, Square to, const Situation& after, absl::Duration reading);
  void AmendLastReading(absl::Duration reading);
  // `ply` must be one of the last two.
  void AmendReading(int ply, absl::Duration reading);
  // On the last ply. An empty text adds nothing.
  void AddComment(std::string_view text);
  size_t CommentBytes() const;
  void SetUp(const Situation& position);
  // From here on moves are counted by the move number of the position just set up.
  void Renumber();

  // Goes back to how things stood when ply `plies` + 1 was about to be played.
  void RewindTo(int plies);

  // Puts the legal `moves` in place of as many plies, those after `ply`. Each keeps its reading and
  // any draw offer.
  void Rewrite(int ply, std::span<const Move> moves);

  // `ply` must have been played, or be 0.
  Place PlaceAt(int ply);

  void Replay(absl::FunctionRef<void(const Step&)> visit) const;

  // The same for the last ply alone, if there is one. It replays nothing if that was just played.
  void ReplayLast(absl::FunctionRef<void(const Step&)> visit) const;
  // Gives `line` what it needs besides its moves, once they have been read from storage.
  void RecallPositions();
  // Whether the moves lead to the position and the counts. Only a forged history's do not.
  bool IsSound() const;

  Situation start;
  Line line;
  ByColor<int32_t> moves_made;
  std::string readings;            // One varint for each ply.
  std::vector<Jump> jumps;         // In order of ply.
  std::vector<Place> bookmarks;    // Where a replay can start; only a cache.
  ByColor<int32_t> earlier_moves;  // Made before `start`, in a game that was resumed from a FEN.
  std::vector<Comment> comments;   // In order of ply.
  std::optional<Situation> before_last;    // Set if the last ply is a legal one; only a cache.
  std::vector<EarlyPeriod> early_periods;  // In order of ply. Only a takeback needs them.
  PlyMarks assumed;      // An electronic board missed these, and others would have fitted too.
  PlyMarks draw_offers;  // Their makers offered a draw. It may mark the ply that is yet to come.
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_HISTORY_H_
