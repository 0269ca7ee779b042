#include "core/variants/recollection.h"

#include <algorithm>
#include <array>

namespace arbiter {
namespace {

// One move changes no more, but for castling and explosions, which no position outlasts.
constexpr int kMostSquaresOfAMove = 3;

// The rights that `moves` leave, but for any lost in an explosion.
SquareSet RightsAfter(const Situation& start, std::span<const Move> moves) {
  SquareSet rights = start.castling_rooks();
  Color mover = start.side_to_move();
  for (const Move move : moves) {
    if (!rights) break;
    rights -= SquareSet(move.from()) | move.to();
    if (move.role() == Role::kKing) rights -= HomeRank(mover);
    mover = Opponent(mover);
  }
  return rights;
}

}  // namespace

Recollection Recollection::OfStartAlone(const Situation& start) {
  Recollection recollection({start});
  recollection.has_start_alone_ = true;
  return recollection;
}

void Recollection::Add(const Situation& before_move) {
  likenesses_.reset();
  if (!has_start_alone_) earlier_.push_back(before_move);
}

void Recollection::Truncate(int plies) {
  likenesses_.reset();
  if (!has_start_alone_ && std::ssize(earlier_) > plies) earlier_.resize(plies);
}

void Recollection::Complete(std::span<const Move> moves) const {
  if (!std::exchange(has_start_alone_, false)) return;
  Situation position = earlier_[0];
  earlier_.clear();
  for (const Move move : moves) {
    earlier_.push_back(position);
    if (position.Admits(move)) position.Play(move);  // A forged token's may not be legal.
  }
}

// Before a move, its origin held its piece, and its target none of the mover's. Going back, each
// square is as the earliest move to touch it says.
std::vector<Recollection::Likeness> Recollection::FindLikenesses(const Past& past) {
  const Board& board = past.position.board();
  const std::array movers = {past.position.side_to_move(), Opponent(past.position.side_to_move())};
  const std::array own = {board.pieces(movers[0]), board.pieces(movers[1])};
  std::array<std::array<SquareSet, kRoles.size()>, 2> lacking;
  for (const Role role : kRoles) {
    for (const int side : {0, 1})
      lacking[side][static_cast<int>(role)] = ~(own[side] & board.pieces(role));
  }
  std::vector<Likeness> found;
  SquareSet differing;
  const auto moves = past.moves.last(past.repeatable_plies);
  for (size_t ago = 1; ago <= moves.size(); ++ago) {
    const Move move = moves[moves.size() - ago];
    if (!move.is_normal()) [[unlikely]] {
      if (move.is_castling()) break;
      differing -= move.victim();
    }
    // The target comes last, as a drop's is its origin too.
    const SquareSet origin = move.from();
    const SquareSet target = move.to();
    differing ^= (differing ^ lacking[ago % 2][static_cast<int>(move.role())]) & origin;
    differing ^= (differing ^ own[ago % 2]) & target;
    if (differing.size() <= kMostSquaresOfAMove) [[unlikely]]
      found.push_back({static_cast<int>(ago), differing});
  }
  return found;
}

int Recollection::FarthestCandidate(const Past& past, std::optional<Move> next, int times) const {
  if (!likenesses_) likenesses_ = FindLikenesses(past);
  const SquareSet changed =
      next ? SquareSet(next->from()) | next->to() | next->victim() : SquareSet();
  for (const auto [ago, differing] : *likenesses_) {
    // It takes four plies to come back.
    const int distance = ago + (next ? 1 : 0);
    if (distance % 2 == 0 && distance >= 4 && !(differing - changed) && --times == 0) return ago;
  }
  return 0;
}

// Without captures the moves tell the board exactly. If the castling rights were the same too, and
// the same moves played from here come back here, then that is what they did.
bool Recollection::IsSureCycle(const Past& past, std::optional<Move> next, int ago,
                               int times) const {
  const Situation target = next ? past.position.After(*next) : past.position;
  const size_t before = past.moves.size() - ago;
  if (before == 0 || ago + (next ? 1 : 0) >= target.halfmove_clock() ||
      RightsAfter(earlier_[0], past.moves.first(before)) != target.castling_rooks())
    return false;
  Situation position = target;
  for (const Move move : past.moves.last(ago)) {
    if (!position.Admits(move) || position.IsCapture(move)) return false;
    times -= position.Repeats(target) ? 1 : 0;
    position.Play(move);
  }
  return times <= 0 && position.Repeats(past.position);
}

bool Recollection::StoodBefore(const Past& past, std::optional<Move> next, int times) const {
  if (times <= 0) return true;
  if (has_start_alone_) {
    const int ago = FarthestCandidate(past, next, times);
    if (ago == 0) return false;
    if (IsSureCycle(past, next, ago, times)) return true;
    Complete(past.moves);
  }
  const Situation target = next ? past.position.After(*next) : past.position;
  const int farthest = std::min<int>(past.repeatable_plies, std::ssize(earlier_));
  for (int ago = next ? 1 : 2; ago <= farthest && times > 0; ago += 2)
    times -= earlier_[earlier_.size() - ago].Repeats(target) ? 1 : 0;
  return times == 0;
}

}  // namespace arbiter
