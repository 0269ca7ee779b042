#include "core/game/follower/revisions.h"

#include <algorithm>
#include <optional>
#include <span>

#include "core/board/legal_moves.h"
#include "core/game/follower/costs.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/gestures.h"

namespace arbiter {
namespace {

constexpr int kStepsForARevision = 12;

// The ply at `index` becomes `move`, if the plies after it are still legal.
std::optional<Account> Rerouted(Account account, const Position& before, int index, Move move) {
  account.line[index] = move;
  const std::optional<Position> position =
      PlayIfLegal(before, std::span(account.line).subspan(index));
  if (!position) return std::nullopt;
  account.position = *position;
  return account;
}

void AddReroutes(const Position& anchor, const Account& account, int index, const Board& frame,
                 Effort& effort, std::vector<Account>& revisions) {
  const Move shown = account.line[index];
  const SquareSet strays = Strays(account.position.board(), frame);
  const bool is_last = index + 1 == account.plies();
  const bool has_left = !(Differences(account.position.board(), frame) & Landing(shown)).empty();
  const bool may_castle = shown.role() == Role::kRook && strays & frame.pieces(Role::kKing);
  if (!has_left && !may_castle) return;
  const Position before = PositionAfter(anchor, account.line, index);
  const SquareSet own = frame.pieces(before.side_to_move());
  // It may have slid on to a square that does not detect it, which only the reply can suggest.
  const bool may_be_unseen = is_last && !frame.occupied().contains(shown.to()) && strays - own;
  if (!(strays & own) && !may_be_unseen) return;
  effort.SpendOnMovesOf(before);
  for (const Move move : LegalMoves(before)) {
    if (move == shown || !MovesSamePiece(shown, move)) continue;
    const bool continues = Continues(shown, move);
    const bool is_seen = !(Landing(move) & strays & own).empty();
    if (!is_seen && !(may_be_unseen && continues)) continue;
    effort.Spend(kStepsForARevision);
    std::optional<Account> revised = Rerouted(account, before, index, move);
    if (!revised) continue;
    const SquareSet left = Strays(revised->position.board(), frame);
    if (left - strays || (is_seen && left == strays)) continue;
    revised->cost += !is_seen    ? cost::kUnseenMove
                     : continues ? cost::kPassing
                                 : cost::kChangeOfMind;
    revised->cost += is_last ? 0 : cost::kAfterTheReply;
    revisions.push_back(*std::move(revised));
  }
}

void AddPutBacks(const Position& anchor, const Account& account, const Board& frame,
                 std::vector<Account>& revisions) {
  if (account.movable == 0) return;
  const Move last = account.line.back();
  if (!Strays(account.position.board(), frame).contains(last.from()) ||
      frame.PieceAt(last.from()) != Piece{Opponent(account.position.side_to_move()), last.role()})
    return;
  Account revised = account;
  TakeLastPly(revised, anchor);
  revised.cost += cost::kPassing;
  revisions.push_back(revised);
  AddPutBacks(anchor, revised, frame, revisions);
}

}  // namespace

std::vector<Account> Revisions(const Position& anchor, const Account& account, const Board& frame,
                               Effort& effort) {
  std::vector<Account> revisions;
  for (int index = account.plies() - account.movable; index < account.plies(); ++index)
    AddReroutes(anchor, account, index, frame, effort, revisions);
  AddPutBacks(anchor, account, frame, revisions);
  return revisions;
}

}  // namespace arbiter
