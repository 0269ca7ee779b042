// Positions of chess and Chess960. `Create` is the way in for anything from outside; after that,
// playing only legal moves keeps a position valid, and nothing checks again.

#ifndef CORE_BOARD_POSITION_H_
#define CORE_BOARD_POSITION_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "core/board/board.h"
#include "core/board/move.h"

namespace arbiter {

// A `Position` plays the first two. For the others, see core/variants/situation.h.
enum class Variant : uint8_t {
  kStandard,
  kChess960,
  kThreeCheck,
  kKingOfTheHill,
  kRacingKings,
  kHorde,
  kAntichess,
  kAtomic,
  kCrazyhouse
};

// A position as somebody describes it, not yet checked.
struct Setup {
  friend bool operator==(const Setup&, const Setup&) = default;

  Board board;
  SquareSet castling_rooks;          // The rooks that may still castle.
  std::optional<Square> en_passant;  // The square a pawn has just passed over.
  Color side_to_move = Color::kWhite;
  Variant variant = Variant::kStandard;
  int32_t halfmove_clock = 0;
  int32_t fullmove_number = 1;
};

// The claimed rights of `color` whose king and rook are where castling needs them.
SquareSet ValidCastlingRooks(const Setup& setup, Color color);
// Whether an enemy pawn could just have passed over `square`.
bool CouldHaveBeenPassed(const Setup& setup, Square square);

// A position that can be played on: a small value, copied rather than undone. It holds a castling
// right only with king and rook in place, and an en passant square only if the capture is legal.
class Position {
 public:
  // The standard starting position.
  Position();

  // Fails, naming every fault, if the position cannot be played. Drops stale rights.
  static absl::StatusOr<Position> Create(const Setup& setup);

  // For boards that an illegal move produced: as `Create`, but the side not to move may be in
  // check and pawns may stand anywhere. Only a missing or doubled king fails.
  static std::optional<Position> CreateIrregular(const Setup& setup);

  // Checks nothing. `setup` must equal the `setup()` of some position, counters aside.
  static Position CreateUnchecked(const Setup& setup) { return Position(setup); }

  const Setup& setup() const { return setup_; }
  const Board& board() const { return setup_.board; }
  Color side_to_move() const { return setup_.side_to_move; }
  Variant variant() const { return setup_.variant; }
  SquareSet castling_rooks() const { return setup_.castling_rooks; }
  std::optional<Square> en_passant() const { return setup_.en_passant; }
  int halfmove_clock() const { return setup_.halfmove_clock; }
  int fullmove_number() const { return setup_.fullmove_number; }

  SquareSet Checkers() const { return board().CheckersOf(side_to_move()); }
  bool InCheck() const { return !Checkers().empty(); }
  bool IsCapture(Move move) const {
    return move.is_en_passant() || board().pieces(Opponent(side_to_move())).contains(move.to());
  }

  // The pawns that can legally capture en passant.
  SquareSet EnPassantCapturers() const;

  // `move` must be legal.
  void Play(Move move);
  // The same, and quicker where the position is not copied afterwards.
  [[gnu::always_inline]] void PlayInPlace(Move move) { Make</*kInPlace=*/true>(move); }
  Position After(Move move) const {
    Position next = *this;
    next.Play(move);
    return next;
  }

  friend bool operator==(const Position&, const Position&) = default;

 private:
  explicit Position(const Setup& setup) : setup_(setup) {}
  template <bool kInPlace>
  [[gnu::always_inline]] inline void Make(Move move);
  void PlaySpecial(Move move);
  void OfferEnPassant(Square passed);

  Setup setup_;
};

[[gnu::always_inline]] inline void Position::Play(Move move) { Make</*kInPlace=*/false>(move); }

template <bool kInPlace>
[[gnu::always_inline]] inline void Position::Make(Move move) {
  const Color mover = setup_.side_to_move;
  const SquareSet from = move.from();
  const SquareSet to = move.to();
  Board& board = setup_.board;
  setup_.en_passant.reset();
  setup_.side_to_move = Opponent(mover);
  setup_.fullmove_number += static_cast<int>(mover);
  setup_.castling_rooks -= from | to;
  if (!move.is_normal()) [[unlikely]] {
    PlaySpecial(move);
    return;
  }
  const Role role = move.role();
  // Masks rather than branches: in a real game the kind of the next move cannot be predicted.
  const SquareSet pawn = board.pieces(Role::kPawn) & from;
  const SquareSet leap = (pawn.shifted(16) | pawn.shifted(-16)) & to;
  setup_.halfmove_clock =
      (setup_.halfmove_clock + 1) * static_cast<int>((pawn | (board.occupied() & to)).empty());
  setup_.castling_rooks -=
      SquareSet(HomeRank(mover).bits() * static_cast<uint64_t>(role == Role::kKing));
  const SquareSet beside = (leap.east() | leap.west()) & board.pieces(Opponent(mover), Role::kPawn);
  if constexpr (kInPlace) {
    board.Shift({mover, role}, from, to);
  } else {
    board.Carry(from, to);
  }
  if (beside) OfferEnPassant(move.from() + Forward(mover));
}

}  // namespace arbiter

#endif  // CORE_BOARD_POSITION_H_
