#include "core/board/position.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace arbiter {
namespace {

constexpr Board kStartingBoard({SquareSet::Rank(1) | SquareSet::Rank(6),
                                kBackRanks&(SquareSet::File(1) | SquareSet::File(6)),
                                kBackRanks&(SquareSet::File(2) | SquareSet::File(5)), kCorners,
                                kBackRanks& SquareSet::File(3), kBackRanks& SquareSet::File(4)},
                               SquareSet::Rank(0) | SquareSet::Rank(1));

bool HasOneKing(const Board& board, Color color) {
  return board.pieces(color, Role::kKing).size() == 1;
}

std::vector<std::string> Faults(const Setup& setup) {
  const Board& board = setup.board;
  std::vector<std::string> faults;
  for (const Color color : kColors) {
    const int kings = board.pieces(color, Role::kKing).size();
    if (kings == 0) faults.push_back(absl::StrCat(Name(color), " has no king"));
    if (kings > 1) faults.push_back(absl::StrCat(Name(color), " has ", kings, " kings"));
  }
  for (const Square square : board.pieces(Role::kPawn) & kBackRanks) {
    faults.push_back(
        absl::StrCat("a pawn stands on ", square.name(), ", on the first or last rank"));
  }
  const Color waiting = Opponent(setup.side_to_move);
  if (HasOneKing(board, waiting) && board.CheckersOf(waiting)) {
    faults.push_back(absl::StrCat(Name(waiting), " is in check but it is ",
                                  Name(setup.side_to_move), "'s move"));
  }
  return faults;
}

}  // namespace

SquareSet ValidCastlingRooks(const Setup& setup, Color color) {
  if (!(setup.board.pieces(color, Role::kKing) & HomeRank(color))) return {};
  const Square king = setup.board.king(color);
  const SquareSet rooks =
      setup.castling_rooks & setup.board.pieces(color, Role::kRook) & HomeRank(color);
  if (setup.variant == Variant::kStandard) return king.file() == 4 ? rooks & kCorners : SquareSet();
  SquareSet valid;
  if (rooks && rooks.first().file() < king.file()) valid |= rooks.first();
  if (rooks && rooks.last().file() > king.file()) valid |= rooks.last();
  return valid;
}

bool CouldHaveBeenPassed(const Setup& setup, Square square) {
  const Color mover = setup.side_to_move;
  return square.rank() == RelativeRank(mover, 5) &&
         setup.board.pieces(Opponent(mover), Role::kPawn).contains(square - Forward(mover)) &&
         !(setup.board.occupied() & (SquareSet(square) | (square + Forward(mover))));
}

Position::Position() : setup_{.board = kStartingBoard, .castling_rooks = kCorners} {}

absl::StatusOr<Position> Position::Create(const Setup& setup) {
  if (const std::vector<std::string> faults = Faults(setup); !faults.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("the position cannot be played: ", absl::StrJoin(faults, "; ")));
  }
  return *CreateIrregular(setup);
}

std::optional<Position> Position::CreateIrregular(const Setup& setup) {
  if (!HasOneKing(setup.board, Color::kWhite) || !HasOneKing(setup.board, Color::kBlack))
    return std::nullopt;
  Position position(setup);
  position.setup_.castling_rooks =
      ValidCastlingRooks(setup, Color::kWhite) | ValidCastlingRooks(setup, Color::kBlack);
  position.setup_.en_passant.reset();
  if (setup.en_passant && CouldHaveBeenPassed(setup, *setup.en_passant))
    position.OfferEnPassant(*setup.en_passant);
  return position;
}

SquareSet Position::EnPassantCapturers() const {
  if (!setup_.en_passant) return {};
  const Color mover = side_to_move();
  const Square target = *setup_.en_passant;
  const Square victim = target - Forward(mover);
  SquareSet capturers;
  for (const Square from :
       PawnAttacks(Opponent(mover), target) & board().pieces(mover, Role::kPawn)) {
    const SquareSet after = (board().occupied() - from - victim) | target;
    if (!(board().AttackersOf(board().king(mover), Opponent(mover), after) - victim))
      capturers |= from;
  }
  return capturers;
}

void Position::OfferEnPassant(Square passed) {
  setup_.en_passant = passed;
  if (!EnPassantCapturers()) setup_.en_passant.reset();
}

// The part of `Play` for castling, en passant and promotion; the turn has already passed.
void Position::PlaySpecial(Move move) {
  const Color mover = Opponent(setup_.side_to_move);
  Board& board = setup_.board;
  board.Clear(SquareSet(move.from()) | move.to());
  if (move.is_castling()) {
    board.Toggle({mover, Role::kKing}, move.king_target());
    board.Toggle({mover, Role::kRook}, move.rook_target());
    setup_.castling_rooks -= HomeRank(mover);
    ++setup_.halfmove_clock;
    return;
  }
  if (move.is_en_passant()) board.Clear(move.to() - Forward(mover));
  board.Toggle({mover, move.promotion().value_or(Role::kPawn)}, move.to());
  setup_.halfmove_clock = 0;
}

}  // namespace arbiter
