#include "core/board/legal_moves.h"

#include <algorithm>

namespace arbiter {
namespace {

// Every square that side `kBy` attacks with `occupied` in the way.
template <Color kBy>
SquareSet AttackedSquares(const Board& board, SquareSet occupied) {
  SquareSet attacked =
      PawnSteps(kBy, board.pieces(kBy, Role::kPawn)) | KingAttacks(board.king(kBy));
  for (const Square s : board.pieces(kBy, Role::kKnight)) attacked |= KnightAttacks(s);
  for (const Square s : board.pieces(kBy) & board.diagonal_sliders())
    attacked |= BishopAttacks(s, occupied);
  for (const Square s : board.pieces(kBy) & board.straight_sliders())
    attacked |= RookAttacks(s, occupied);
  return attacked;
}

// What check and pins allow the pieces other than the king.
struct Constraints {
  SquareSet checkers;
  SquareSet targets;
  // The lines from the king to each pinning piece, that piece included.
  SquareSet diagonal_pins;
  SquareSet straight_pins;
};

template <Color kUs>
Constraints FindConstraints(const Board& board, Square king) {
  const SquareSet theirs = board.pieces(Opponent(kUs));
  const SquareSet occupied = board.occupied();
  Constraints found;
  found.checkers = board.ContactAttackers(king, Opponent(kUs));
  const auto trace = [&](SquareSet sliders) {
    SquareSet pins;
    for (const Square slider : sliders& theirs) {
      const SquareSet path = Between(king, slider);
      const SquareSet blockers = path & occupied;
      if (!blockers) {
        found.checkers |= slider;
      } else if (!blockers.several()) {
        pins |= path | slider;
      }
    }
    return pins;
  };
  found.diagonal_pins = trace(Diagonals(king) & board.diagonal_sliders());
  found.straight_pins = trace(Straights(king) & board.straight_sliders());
  // Even after an illegal move left it attacked, a king is never captured (FIDE 1.4.1).
  found.targets = ~(board.pieces(kUs) | board.pieces(Role::kKing));
  if (found.checkers) {
    found.targets &= found.checkers.several()
                         ? SquareSet()
                         : Between(king, found.checkers.first()) | found.checkers;
  }
  return found;
}

template <Color kUs, typename Sink>
void GeneratePawnMoves(const Position& position, const Constraints& limits, Sink& sink) {
  constexpr int kUp = Forward(kUs);
  const Board& board = position.board();
  const SquareSet pawns = board.pieces(kUs, Role::kPawn);
  const SquareSet empty = ~board.occupied();

  const SquareSet pushers = pawns - limits.diagonal_pins -
                            (limits.straight_pins - SquareSet::File(board.king(kUs).file()));
  const SquareSet one = pushers.shifted(kUp) & empty;
  const SquareSet two = (one & SquareSet::Rank(RelativeRank(kUs, 2))).shifted(kUp) & empty;
  sink.Pawns(one & limits.targets, kUp);
  sink.Pawns(two & limits.targets, 2 * kUp);

  const SquareSet free = (pawns - limits.straight_pins - limits.diagonal_pins).shifted(kUp);
  const SquareSet pinned = (pawns & limits.diagonal_pins).shifted(kUp);
  const SquareSet victims = board.pieces(Opponent(kUs)) & limits.targets;
  sink.Pawns((free.east() | (pinned.east() & limits.diagonal_pins)) & victims, kUp + 1);
  sink.Pawns((free.west() | (pinned.west() & limits.diagonal_pins)) & victims, kUp - 1);

  if (const std::optional<Square> target = position.en_passant()) [[unlikely]] {
    for (const Square from : position.EnPassantCapturers())
      sink.One(Move::EnPassant(from, *target));
  }
}

template <Color kUs, typename Sink>
void GeneratePieceMoves(const Board& board, const Constraints& limits, Sink& sink) {
  const SquareSet occupied = board.occupied();
  for (const Square from :
       board.pieces(kUs, Role::kKnight) - limits.diagonal_pins - limits.straight_pins) {
    sink.Piece(Role::kKnight, from, KnightAttacks(from) & limits.targets);
  }
  const SquareSet queens = board.pieces(Role::kQueen);
  for (const Square from : (board.pieces(kUs) & board.diagonal_sliders()) - limits.straight_pins) {
    const SquareSet allowed = limits.diagonal_pins.contains(from)
                                  ? limits.targets & limits.diagonal_pins
                                  : limits.targets;
    sink.Piece(queens.contains(from) ? Role::kQueen : Role::kBishop, from,
               BishopAttacks(from, occupied) & allowed);
  }
  for (const Square from : (board.pieces(kUs) & board.straight_sliders()) - limits.diagonal_pins) {
    const SquareSet allowed = limits.straight_pins.contains(from)
                                  ? limits.targets & limits.straight_pins
                                  : limits.targets;
    sink.Piece(queens.contains(from) ? Role::kQueen : Role::kRook, from,
               RookAttacks(from, occupied) & allowed);
  }
}

template <Color kUs, typename Sink>
void GenerateKingMoves(const Position& position, Square king, bool in_check, Sink& sink) {
  const Board& board = position.board();
  const SquareSet occupied = board.occupied();
  const SquareSet steps = KingAttacks(king) - board.pieces(kUs) - board.pieces(Role::kKing);
  const SquareSet rooks = in_check ? SquareSet() : position.castling_rooks() & HomeRank(kUs);
  if (!steps && !rooks) return;
  const SquareSet attacked = AttackedSquares<Opponent(kUs)>(board, occupied - king);
  sink.Piece(Role::kKing, king, steps - attacked);
  for (const Square rook : rooks) {
    const Move castling = Move::Castling(king, rook);
    const Square target = castling.king_target();
    if (CastlingPath(castling) & occupied || (Between(king, target) | target) & attacked) continue;
    // In Chess960 the rook may have been shielding the king's target.
    if (position.variant() != Variant::kStandard &&
        board.AttackersOf(target, Opponent(kUs), occupied - rook))
      continue;
    sink.One(castling);
  }
}

// Hands the legal moves to `sink` a set at a time, stopping early once it is satisfied.
template <Color kUs, typename Sink>
[[gnu::flatten]] void GenerateFor(const Position& position, Sink& sink) {
  const Square king = position.board().king(kUs);
  const Constraints limits = FindConstraints<kUs>(position.board(), king);
  GeneratePawnMoves<kUs>(position, limits, sink);
  if (sink.satisfied()) return;
  GeneratePieceMoves<kUs>(position.board(), limits, sink);
  if (sink.satisfied()) return;
  GenerateKingMoves<kUs>(position, king, !limits.checkers.empty(), sink);
}

template <typename Sink>
void Generate(const Position& position, Sink& sink) {
  if (position.side_to_move() == Color::kWhite) {
    GenerateFor<Color::kWhite>(position, sink);
  } else {
    GenerateFor<Color::kBlack>(position, sink);
  }
}

struct ListSink {
  void One(Move move) { moves.push_back(move); }
  void Piece(Role role, Square from, SquareSet targets) {
    for (const Square to : targets) One(Move::Normal(role, from, to));
  }
  void Pawns(SquareSet targets, int offset) {
    for (const Square to : targets - kBackRanks) One(Move::Normal(Role::kPawn, to - offset, to));
    for (const Square to : targets& kBackRanks) {
      for (const Role role : kPromotionRoles) One(Move::Promotion(to - offset, to, role));
    }
  }
  static bool satisfied() { return false; }

  MoveList& moves;
};

template <bool kMayStop>
struct CountSink {
  void One(Move /*move*/) { ++count; }
  void Piece(Role /*role*/, Square /*from*/, SquareSet targets) { count += targets.size(); }
  void Pawns(SquareSet targets, int /*offset*/) {
    count += targets.size() + 3 * (targets & kBackRanks).size();
  }
  bool satisfied() const { return kMayStop && count >= enough; }

  int enough = 0;
  int count = 0;
};

}  // namespace

MoveList LegalMoves(const Position& position) {
  MoveList moves;
  ListSink sink{moves};
  Generate(position, sink);
  return moves;
}

int CountLegalMoves(const Position& position) {
  CountSink<false> sink;
  Generate(position, sink);
  return sink.count;
}

int CountLegalMovesUpTo(const Position& position, int most) {
  CountSink<true> sink{.enough = most};
  Generate(position, sink);
  return std::min(sink.count, most);
}

bool HasLegalMove(const Position& position) { return CountLegalMovesUpTo(position, 1) > 0; }

bool IsLegal(const Position& position, Move move) {
  if (!move.is_castling()) {
    const MoveList moves = LegalMoves(position);
    return std::ranges::find(moves, move) != moves.end();
  }
  const Board& board = position.board();
  const Color mover = position.side_to_move();
  const Square king = move.from();
  if (king != board.king(mover) ||
      !(position.castling_rooks() & HomeRank(mover)).contains(move.to()) ||
      CastlingPath(move) & board.occupied())
    return false;
  for (const Square crossed : Between(king, move.king_target()) | king) {
    if (board.AttackersOf(crossed, Opponent(mover), board.occupied())) return false;
  }
  return !board.AttackersOf(move.king_target(), Opponent(mover),
                            board.occupied() - king - move.to());
}

uint64_t Perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  if (depth == 1) return CountLegalMoves(position);
  uint64_t leaves = 0;
  for (const Move move : LegalMoves(position)) {
    const Position next = position.After(move);
    leaves += depth == 2 ? CountLegalMoves(next) : Perft(next, depth - 1);
  }
  return leaves;
}

}  // namespace arbiter
