#include "core/game/follower/agreement.h"

#include <algorithm>
#include <span>

#include "core/game/follower/costs.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/gestures.h"

namespace arbiter {
namespace {

// For so many plies, a piece in the air may yet land and decide between rivals.
constexpr int kPatience = 2;

}  // namespace

std::span<const Account> Contenders(const Following& following) {
  const auto is_worse = [](const Account& account) { return account.cost > cost::kRivalry; };
  const std::vector<Account>& accounts = following.accounts;
  return {accounts.begin(), std::find_if(accounts.begin() + 1, accounts.end(), is_worse)};
}

const Account& Lead(const Following& following) {
  const int told = static_cast<int>(following.told.size());
  for (const Account& account : Contenders(following)) {
    if (BeginsWith(account, following.told, told)) return account;
  }
  return following.accounts[0];
}

Agreement Agree(const Following& following, bool assume) {
  const Account& lead = Lead(following);
  Agreement agreement{lead, following.told, lead.doubtful};
  for (const Account& rival : Contenders(following)) {
    if (&rival != &lead)
      agreement.unsure |= WhereTheyDiffer(lead.line, rival.line) | rival.doubtful;
  }
  const int common = CommonPlies(lead.line, following.told);
  const bool waits =
      common < lead.plies() && LastPlyMayGoOn(following.anchor, lead, following.frame);
  const int shown = lead.plies() - (waits ? 1 : 0);
  int sure = common;
  while (sure < shown && !agreement.unsure[sure]) ++sure;
  const bool is_stuck = sure < shown && (lead.doubtful[sure] || shown - sure > kPatience ||
                                         lead.position.board() == following.frame);
  agreement.is_stuck = is_stuck && !assume;
  if (Strays(lead.position.board(), following.frame) || (waits && shown == common))
    return agreement;
  agreement.line.assign(lead.line.begin(), lead.line.begin() + (is_stuck && assume ? shown : sure));
  return agreement;
}

int EndOfDoubt(const PlySet& doubtful, int after) {
  int end = 0;
  for (int i = std::max(after, 0); i < kLongestLine && i <= std::max(after, end) + 3; ++i) {
    if (doubtful[i]) end = i + 1;
  }
  return end;
}

std::vector<Move> Candidates(const Following& following, Effort& effort) {
  const int next = static_cast<int>(following.told.size());
  const Position from = PositionAfter(following.anchor, following.told, next);
  std::vector<Move> moves;
  const auto add = [&moves](Move move) {
    if (std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
  };
  for (const Account& account : Contenders(following)) {
    if (!BeginsWith(account, following.told, next) || account.plies() == next) continue;
    add(account.line[next]);
    if (!account.doubtful[next]) continue;
    const int end = std::min(EndOfDoubt(account.doubtful, next), next + kLongestGap);
    const Board goal = PositionAfter(following.anchor, account.line, end).board();
    for (const Plies& way : LinesTo(from, goal, {.plies = end - next}, effort)) add(way[0]);
  }
  return moves;
}

}  // namespace arbiter
