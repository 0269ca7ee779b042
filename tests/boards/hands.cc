#include "tests/boards/hands.h"

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <utility>

namespace arbiter {
namespace {

// The least that a hand does. With both squares, a piece is pushed from one to the other.
struct Gesture {
  SquareSet squares() const {
    return (lifts ? SquareSet(*lifts) : SquareSet()) | (puts ? SquareSet(*puts) : SquareSet());
  }

  std::optional<Square> lifts;
  std::optional<Square> puts;
  Piece piece{};
  int ply = 0;
};

// The standard's distributions differ between libraries, so these are worked out here.
class Chance {
 public:
  explicit Chance(uint32_t seed) : random_(seed) {}

  int Below(int bound) { return static_cast<int>(random_() % bound); }
  bool Of(double chance) { return Below(1'000'000) < chance * 1e6; }
  Square Among(SquareSet squares) {
    for (int skipped = Below(squares.size()); skipped > 0; --skipped) ++squares;
    return squares.first();
  }

 private:
  std::mt19937 random_;
};

// The gestures of one ply.
class Hand {
 public:
  Hand(const Board& board, int ply, const Habits& habits, Chance& chance)
      : board_(board), ply_(ply), habits_(habits), chance_(chance) {}

  std::vector<Gesture> Make(Move move) && {
    if (chance_.Of(habits_.fumbles / 2)) Fumble(chance_.Among(board_.occupied()));
    if (move.is_castling()) {
      Castle(move);
    } else {
      Play(move);
    }
    if (chance_.Of(habits_.fumbles / 2)) Fumble(move.to());
    return std::move(gestures_);
  }

  std::vector<Gesture> Signal(PgnResult result) && {
    const bool black_won = result == PgnResult::kBlackWins;
    std::array targets = {Square(black_won ? 3 : 4, 3),
                          Square(result == PgnResult::kWhiteWins ? 3 : 4, 4)};
    std::array kings = {board_.king(Color::kWhite), board_.king(Color::kBlack)};
    if (chance_.Of(0.5)) std::ranges::reverse(targets);
    if (chance_.Of(0.5)) std::ranges::reverse(kings);
    for (const Square target : targets) {
      if (board_.occupied().contains(target) && board_.RoleAt(target) != Role::kKing) Lift(target);
    }
    CarryBoth({{{kings[0], targets[0]}, {kings[1], targets[1]}}}, /*may_slide=*/false);
    return std::move(gestures_);
  }

 private:
  Piece Lift(Square square) {
    const Piece piece = *board_.PieceAt(square);
    Do({.lifts = square, .piece = piece});
    return piece;
  }
  void Put(Piece piece, Square square) { Do({.puts = square, .piece = piece}); }
  void Do(Gesture gesture) {
    if (gesture.lifts) board_.Clear(*gesture.lifts);
    if (gesture.puts) board_.Put(gesture.piece, *gesture.puts);
    gesture.ply = ply_;
    gestures_.push_back(gesture);
  }

  // A sliding piece misses some squares, and may or may not vanish between two.
  void Carry(Square from, Square to, bool may_slide = true) {
    const Piece piece = *board_.PieceAt(from);
    if (!may_slide || !chance_.Of(habits_.slides)) return Put(Lift(from), to);
    SquareSet path = Between(from, to) - board_.occupied();
    if (piece.role == Role::kKnight && chance_.Of(0.2))
      path = (KingAttacks(from) & KingAttacks(to)) - board_.occupied();
    const bool vanishes = chance_.Of(0.5);
    for (path |= to; path;) {
      const SquareSet before = path - to;
      const Square next = !before ? to : to.index() > from.index() ? before.first() : before.last();
      path -= next;
      if (next != to && chance_.Of(0.25)) continue;
      vanishes ? Put(Lift(from), next) : Do({from, next, piece});
      from = next;
    }
  }

  void CarryBoth(const std::array<std::pair<Square, Square>, 2>& ways, bool may_slide) {
    const auto& [first, second] = ways;
    if (first.second == second.first || chance_.Of(0.3)) {
      const Piece pieces[] = {Lift(first.first), Lift(second.first)};
      Put(pieces[0], first.second);
      Put(pieces[1], second.second);
      return;
    }
    for (const auto& [from, to] : ways) {
      if (from != to) Carry(from, to, may_slide);
    }
  }

  void Castle(Move move) {
    std::array ways = {std::pair(move.from(), move.king_target()),
                       std::pair(move.to(), move.rook_target())};
    if (chance_.Of(0.35)) std::ranges::reverse(ways);
    CarryBoth(ways, /*may_slide=*/true);
  }

  void Play(Move move) {
    const Color mover = board_.PieceAt(move.from())->color;
    const bool captures = board_.occupied().contains(move.victim());
    const bool takes_late = move.is_en_passant() && chance_.Of(0.5);
    const bool capturer_first = captures && !takes_late && chance_.Of(0.5);
    if (capturer_first) Lift(move.from());
    if (captures && !takes_late) Lift(move.victim());
    const bool pawn_lands = !move.promotion() || chance_.Of(0.7);
    if (pawn_lands)
      capturer_first ? Put({mover, move.role()}, move.to()) : Carry(move.from(), move.to());
    if (takes_late) Lift(move.victim());
    if (!move.promotion()) return;
    if (pawn_lands || !capturer_first) Lift(pawn_lands ? move.to() : move.from());
    Put({mover, *move.promotion()}, move.to());
  }

  // Near `centre`, pieces leave their squares and come back. One may show next door meanwhile.
  void Fumble(Square centre) {
    SquareSet near = (KingAttacks(centre) | centre) & board_.occupied();
    std::vector<std::pair<Piece, Square>> fallen;
    for (int count = chance_.Of(0.6) ? 1 : 2 + chance_.Below(2); count > 0 && near; --count) {
      const Square square = chance_.Among(near);
      near -= square;
      fallen.emplace_back(Lift(square), square);
    }
    if (fallen.empty()) return;
    if (const SquareSet free = KingAttacks(fallen[0].second) - board_.occupied();
        free && chance_.Of(0.2)) {
      const Square astray = chance_.Among(free);
      Put(fallen[0].first, astray);
      Lift(astray);
    }
    if (chance_.Of(0.5)) std::ranges::reverse(fallen);
    for (const auto& [piece, square] : fallen) Put(piece, square);
  }

  Board board_;
  int ply_;
  const Habits& habits_;
  Chance& chance_;
  std::vector<Gesture> gestures_;
};

// Lets the first gestures of `reply` overtake the last of the move before it, as far as they keep
// off its squares.
void Overlap(std::vector<Gesture>& all, const std::vector<Gesture>& reply, const Habits& habits,
             Chance& chance) {
  const int ply = reply.front().ply;
  auto place = all.end() - 1;
  if (place != all.begin() && (place - 1)->ply == ply - 1 && chance.Of(0.4)) --place;
  SquareSet busy;
  for (auto late = place; late != all.end(); ++late) busy |= late->squares();
  const bool began = place != all.begin() && (place - 1)->ply == ply - 1;
  const bool may_land = chance.Of(habits.early_replies);
  const auto most = reply.begin() + std::min<int>(chance.Of(0.7) ? 1 : 2, std::ssize(reply));
  const auto rest = std::find_if(reply.begin(), most, [&](const Gesture& early) {
    return !began || early.squares() & busy || (early.puts && !may_land);
  });
  all.insert(place, reply.begin(), rest);
  all.insert(all.end(), rest, reply.end());
}

std::vector<Gesture> AllGestures(const PlayedGame& game, const Habits& habits, Chance& chance) {
  std::vector<Gesture> all;
  Position position = game.start;
  int ply = 0;
  for (const Move move : game.moves) {
    const std::vector<Gesture> made = Hand(position.board(), ply++, habits, chance).Make(move);
    if (!all.empty() && chance.Of(habits.overlaps)) {
      Overlap(all, made, habits, chance);
    } else {
      all.insert(all.end(), made.begin(), made.end());
    }
    position.Play(move);
  }
  if (game.result == PgnResult::kUnknown) return all;
  const std::vector<Gesture> signal =
      Hand(position.board(), ply, habits, chance).Signal(game.result);
  all.insert(all.end(), signal.begin(), signal.end());
  return all;
}

// Reports the pieces, but for those that it does not detect and the plies that it misses.
class Sensors {
 public:
  Sensors(const PlayedGame& game, const Habits& habits, Chance& chance)
      : game_(game), habits_(habits), chance_(chance), board_(game.start.board()) {}

  std::vector<Frame> Watch(const std::vector<Gesture>& gestures) && {
    for (int i = 0; i < std::ssize(gestures); ++i) {
      const Gesture& gesture = gestures[i];
      if (gesture.ply > ply_) {
        const auto other =
            std::find_if(gestures.begin() + i, gestures.end(),
                         [&](const Gesture& later) { return later.ply != gesture.ply; });
        BeginPly(/*overlaps=*/other != gestures.end() && other->ply < gesture.ply);
      }
      Feel(gesture);
    }
    silent_until_ = 0;
    Report();
    return std::move(frames_);
  }

 private:
  void BeginPly(bool overlaps) {
    const bool was_silent = ply_++ < silent_until_;
    if (was_silent && chance_.Of(0.5)) Report();
    // Half the moves come at once. Before the signal there is at least a handshake.
    const bool is_signal = ply_ == std::ssize(game_.moves);
    const int longest = !is_signal && chance_.Of(0.5) ? 4'000 : 120'000;
    if (!overlaps) time_ += absl::Milliseconds((is_signal ? 3'000 : 300) + chance_.Below(longest));
    for (const Square square : hidden_) {
      if (hidden_until_[square.index()] > ply_) continue;
      hidden_ -= square;
      if (chance_.Of(0.5)) Report();
    }
    if (is_signal) return;
    if (!was_silent && chance_.Of(habits_.dropouts)) silent_until_ = ply_ + 1 + chance_.Below(4);
    lands_unseen_.reset();
    if (!chance_.Of(habits_.undetected)) return;
    if (chance_.Of(habits_.unseen_landings)) {
      lands_unseen_ = game_.moves[ply_].to();
    } else {
      Hide(chance_.Among(board_.occupied()));
      if (chance_.Of(0.5)) Report();
    }
  }

  void Hide(Square square) {
    hidden_ |= square;
    hidden_until_[square.index()] = ply_ + 1 + chance_.Below(8);
  }

  void Feel(const Gesture& gesture) {
    time_ += absl::Milliseconds(50 + chance_.Below(600));
    if (gesture.lifts) board_.Clear(*gesture.lifts);
    if (gesture.puts) board_.Put(gesture.piece, *gesture.puts);
    hidden_ -= gesture.squares();
    if (gesture.puts && gesture.puts == lands_unseen_) Hide(*gesture.puts);
    do {
      Report();
    } while (chance_.Of(0.05));
  }

  void Report() {
    if (ply_ < silent_until_) return;
    Board seen = board_;
    seen.Clear(hidden_);
    frames_.push_back({seen, time_});
  }

  const PlayedGame& game_;
  const Habits& habits_;
  Chance& chance_;
  Board board_;
  int ply_ = -1;
  absl::Duration time_;
  SquareSet hidden_;
  std::array<int, 64> hidden_until_{};  // A ply, by square.
  std::optional<Square> lands_unseen_;
  int silent_until_ = -1;
  std::vector<Frame> frames_;
};

}  // namespace

std::vector<Frame> PlayOnBoard(const PlayedGame& game, const Habits& habits, uint32_t seed) {
  Chance chance(seed);
  const std::vector<Gesture> gestures = AllGestures(game, habits, chance);
  return Sensors(game, habits, chance).Watch(gestures);
}

}  // namespace arbiter
