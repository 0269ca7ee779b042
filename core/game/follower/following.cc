#include "core/game/follower/following.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "core/game/follower/agreement.h"
#include "core/game/follower/costs.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/memory.h"

namespace arbiter {
namespace {

// Once the game has this many plies after one, that one is final, whatever some account says.
constexpr int kMostOpenPlies = 10;

// Reads the game's plies since the anchor. False if they do not lead from it to the position.
bool ReadTold(Following& following, History& history) {
  const std::span<const Move> moves = history.line.moves();
  const int told = history.plies() - following.final_plies;
  if (told < 0 || told > kLongestLine ||
      (!history.jumps.empty() && history.jumps.back().ply > following.final_plies) ||
      PlayIfLegal(following.anchor, moves.last(told)) != *history.position().chess())
    return false;
  following.told.assign(moves.end() - told, moves.end());
  // This spares whoever shows the last move a replay of the game.
  if (told > 0 && !history.before_last)
    history.before_last = PositionAfter(following.anchor, following.told, told - 1);
  return true;
}

// With nothing known but the game, whose last `movable` plies a board showed.
Following Begin(GameState& state, int movable, Effort& effort) {
  History& history = state.history;
  const Position& position = *state.position().chess();
  Following following{.final_plies = history.plies() - movable,
                      .anchor = position,
                      .frame = position.board(),
                      .landed_at = movable > 0 ? state.shown_at : state.time};
  if (movable > 0) {
    effort.Spend(2 * history.plies());
    following.anchor = *history.PlaceAt(following.final_plies).position.chess();
    if (Situation(following.anchor).IsIllegal() || !ReadTold(following, history))
      return Begin(state, 0, effort);
  }
  following.accounts = {{.line = following.told, .position = position, .movable = movable}};
  return following;
}

// The first `plies` of those told become final. Every account must begin with them.
void MakeFinal(Following& following, int plies) {
  if (plies == 0) return;
  following.final_plies += plies;
  following.anchor = PositionAfter(following.anchor, following.told, plies);
  following.told.erase(following.told.begin(), following.told.begin() + plies);
  for (Account& account : following.accounts) {
    account.line.erase(account.line.begin(), account.line.begin() + plies);
    account.doubtful >>= plies;
    account.movable = std::min(account.movable, account.plies());
    account.is_far_fetched &= account.doubtful.any();
  }
}

// The arbiter has named a ply that was in doubt. Finds the ways from there through the rest of it.
void Bridge(Account& account, const Plies& told, const Position& anchor, Effort& effort) {
  const int known = static_cast<int>(told.size());
  const int end = EndOfDoubt(account.doubtful, CommonPlies(account.line, told) - 1);
  if (end < known) return;
  const Position from = PositionAfter(anchor, told, known);
  const Board goal = PositionAfter(anchor, account.line, end).board();
  std::vector<Plies> ways = LinesTo(from, goal, {.plies = end - known}, effort);
  if (from.board() == goal && end == known) ways.emplace_back();
  std::optional<Account> bridged;
  for (const Plies& way : ways) {
    Plies line = told;
    line.insert(line.end(), way.begin(), way.end());
    line.insert(line.end(), account.line.begin() + end, account.line.end());
    effort.Spend(2 * account.plies());
    const std::optional<Position> position = PlayIfLegal(anchor, line);
    if (!position) continue;
    if (!bridged) {
      bridged = {.line = line,
                 .doubtful = account.doubtful >> end << end,
                 .position = *position,
                 .cost = account.cost,
                 .movable = std::min(account.movable, account.plies() - end),
                 .excused = account.excused};
    }
    bridged->doubtful |= WhereTheyDiffer(bridged->line, line);
  }
  if (bridged && !effort.exhausted()) account = *std::move(bridged);
}

// Keeps the accounts that begin with all that is told, which becomes final. False if there is none.
bool DeferToTheGame(Following& following) {
  const int told = static_cast<int>(following.told.size());
  std::erase_if(following.accounts,
                [&](const Account& account) { return !BeginsWith(account, following.told, told); });
  if (following.accounts.empty()) return false;
  const int least = following.accounts[0].cost;
  for (Account& account : following.accounts) account.cost -= least;
  MakeFinal(following, told);
  return true;
}

// Forgetting a rival settles nothing, so the plies that it disputed stay in doubt.
void ForgetFrom(std::vector<Account>& accounts, std::vector<Account>::iterator first) {
  for (auto kept = accounts.begin(); kept != first; ++kept) {
    for (auto lost = first; lost != accounts.end(); ++lost) {
      if (lost->cost <= kept->cost + cost::kRivalry && kept->cost <= cost::kRivalry)
        kept->doubtful |= WhereTheyDiffer(kept->line, lost->line);
    }
  }
  accounts.erase(first, accounts.end());
}

}  // namespace

Following Recall(GameState& state, Effort& effort) {
  // An irregular move is the arbiter's to change.
  const int anchor = state.board_memory ? state.board_memory->anchor.ply
                                        : state.history.plies() - state.revisable_plies;
  const bool is_irregular =
      !state.irregularities.empty() && state.irregularities.back().number() > anchor;
  const int movable = is_irregular ? 0 : state.revisable_plies;
  std::optional<Following> kept =
      state.board_memory ? Unpack(*state.board_memory, state.position().variant(), effort)
                         : std::nullopt;
  if (!kept) return Begin(state, movable, effort);
  const BoardMemory& memory = *state.board_memory;
  const bool went_on = ReadTold(*kept, state.history) && state.history.plies() >= memory.plies;
  // Whether the game's position was last set back or set up, rather than moved on.
  const std::vector<Jump>& jumps = state.history.jumps;
  const int plies = state.history.plies();
  const bool was_reset =
      !went_on && (plies <= memory.plies || (!jumps.empty() && jumps.back().ply == plies));
  if (went_on && state.followed) {
    if (movable > 0 || DeferToTheGame(*kept)) return *std::move(kept);
  } else if (!was_reset && (memory.in_step || kept->to_put_back)) {
    return Begin(state, 0, effort);
  } else if (went_on) {
    for (Account& account : kept->accounts) Bridge(account, kept->told, kept->anchor, effort);
    if (DeferToTheGame(*kept)) return *std::move(kept);
  }
  Following fresh = Begin(state, 0, effort);
  fresh.frame = kept->frame;
  fresh.to_put_back = Strays(fresh.anchor.board(), fresh.frame) &
                      (memory.in_step ? SquareSet::All() : kept->to_put_back);
  return fresh;
}

void Keep(Following following, GameState& state) {
  if (state.outcome.over()) return;
  std::vector<Account>& accounts = following.accounts;
  const std::span<const Move> moves = state.history.line.moves();
  following.told.assign(moves.begin() + following.final_plies, moves.end());
  const int told = static_cast<int>(following.told.size());
  if (const int old = told - kMostOpenPlies; old > 0) {
    const auto agrees = [&](const Account& account) {
      return BeginsWith(account, following.told, old);
    };
    const auto dissent = std::ranges::stable_partition(accounts, agrees).begin();
    if (dissent != accounts.begin()) ForgetFrom(accounts, dissent);
  }
  int agreed = told;
  for (const Account& account : accounts) {
    agreed = std::min(
        {agreed, CommonPlies(account.line, following.told), account.plies() - account.movable});
  }
  MakeFinal(following, agreed);
  // The doubts that forgetting adds take room too.
  for (int fit = 0; (fit = AccountsThatFit(following)) < std::ssize(accounts);)
    ForgetFrom(accounts, accounts.begin() + fit);
  const Account& lead = Lead(following);
  if (following.touched_at < following.final_plies) following.touched.clear();
  const SquareSet strays = Strays(lead.position.board(), following.frame);
  BoardMemory& memory = state.board_memory.emplace(Pack(following));
  memory.plies = state.history.plies();
  memory.in_step = lead.line == following.told && !strays;
  memory.is_exact = following.frame == state.position().board();
  memory.is_ahead =
      !following.to_put_back &&
      lead.plies() - std::ssize(following.told) + FewestPlies(lead.position, following.frame) > 1;
  state.followed = true;
}

}  // namespace arbiter
